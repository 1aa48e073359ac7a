#pragma once

#include <array>
#include <functional>
#include <vector>

#include "models/common/target.h"

namespace pqvp::models {

/// A device that is a bank of registers. An offset with no register gives a bus error.
///
/// A request in cycle t is answered in cycle t + 1. A read sees the device as it is in cycle t,
/// and a write is the last thing to happen at that cycle's edge.
class Peripheral : public Target {
public:
    static constexpr Cycles latency = 2;

protected:
    enum class Width : unsigned { byte = 1, word = 4 };

    struct Register {
        /// The content, with no side effect. Without it the register reads as 0.
        std::function<std::uint32_t(Cycle now)> value;
        /// Without it, writes are ignored. Lanes that a write leaves out come from `value`.
        std::function<void(std::uint32_t value, Cycle now)> write;
        /// The side effect of a read, such as emptying a FIFO.
        std::function<void(Cycle now)> after_read;
    };

    Peripheral(const sc_core::sc_module_name& name, Clock& clock, Width width = Width::word)
        : Target{name, clock}, width_{width} {}

    void add_register(std::uint32_t offset, Register definition);

    /// A register that only holds what was written to the bits of `writable`.
    static Register storage(std::uint32_t& variable, std::uint32_t writable = ~0U);

private:
    RegisterReply transfer(const RegisterAccess& access, Cycle& now) final;
    RegisterReply peek(const RegisterAccess& access, Cycle now) final;

    [[nodiscard]] const Register* find(const RegisterAccess& access) const;
    [[nodiscard]] unsigned lane_shift(const RegisterAccess& access) const;

    Width width_;
    std::vector<std::uint32_t> offsets_;  ///< Sorted, and parallel to registers_.
    std::vector<Register> registers_;
    /// By the offset's word. Each is the index that was last found there, which is likely again.
    mutable std::array<std::uint32_t, 32> guesses_{};
};

}  // namespace pqvp::models
