#pragma once

#include <map>
#include <optional>

#include "models/common/mapped_register.h"
#include "models/common/target.h"

namespace pqvp::models {

/// A device that is a bank of registers. An offset with no register gives a bus error.
///
/// A request in cycle t is answered in cycle t + 1. A read sees the device as it is in cycle t,
/// and a write is the last thing to happen at that cycle's edge.
class Peripheral : public Target {
public:
    static constexpr Cycles latency = MappedRegister::latency;

protected:
    using Width = MappedRegister::Width;
    using Register = MappedRegister::Behaviour;

    Peripheral(const sc_core::sc_module_name& name, Clock& clock, Width width = Width::word)
        : Target{name, clock}, width_{width} {}

    void add_register(std::uint32_t offset, Register definition);

    /// An offset with no register then reads as 0 and ignores writes, with no bus error.
    void ignore_other_offsets();

    /// A register that only holds what was written to the bits of `writable`.
    static Register storage(std::uint32_t& variable, std::uint32_t writable = ~0U);

private:
    MappedRegister* register_at(std::uint32_t offset) final;
    RegisterReply transfer(const RegisterAccess& access, Cycle& now) final;
    RegisterReply peek(const RegisterAccess& access, Cycle now) final;

    Width width_;
    std::map<std::uint32_t, MappedRegister> registers_;
    std::optional<MappedRegister> at_other_offsets_;
};

}  // namespace pqvp::models
