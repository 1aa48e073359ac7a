#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>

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

    /// An offset with no register then reads as 0 and ignores writes, with no bus error.
    void ignore_other_offsets();

    /// A register that only holds what was written to the bits of `writable`.
    static Register storage(std::uint32_t& variable, std::uint32_t writable = ~0U);

private:
    /// A register with the rules of access, so that a route can lead straight to it.
    class Entry final : public RegisterTarget {
    public:
        Entry(Register definition, Agenda& agenda, Width width, std::uint32_t offset)
            : register_{std::move(definition)},
              agenda_{agenda},
              width_{width},
              shift_{8 * (offset % 4)} {}

        RegisterReply transfer(const RegisterAccess& access, Cycle& now) override;
        [[nodiscard]] std::uint32_t peek(Cycle now) const { return register_.value(now) << shift_; }

    private:
        RegisterReply read_among_edges(Cycle arrival);
        RegisterReply write(const RegisterAccess& access, Cycle arrival);

        Register register_;
        Agenda& agenda_;
        Width width_;
        unsigned shift_;  ///< To its lane.
    };

    RegisterTarget& target_at(std::uint32_t offset) final;
    RegisterReply transfer(const RegisterAccess& access, Cycle& now) final;
    RegisterReply peek(const RegisterAccess& access, Cycle now) final;
    Entry* find(std::uint32_t offset);

    Width width_;
    std::map<std::uint32_t, Entry> registers_;
    std::optional<Entry> at_other_offsets_;
};

}  // namespace pqvp::models
