#include "models/common/peripheral.h"

#include <utility>

namespace pqvp::models {

void Peripheral::add_register(std::uint32_t offset, Register definition) {
    registers_.try_emplace(offset, std::move(definition), clock().agenda(), width_, offset);
}

void Peripheral::ignore_other_offsets() {
    at_other_offsets_.emplace(Register{}, clock().agenda(), width_, 0);
}

Peripheral::Register Peripheral::storage(std::uint32_t& variable, std::uint32_t writable) {
    return {.value = [&variable](Cycle) { return variable; },
            .write = [&variable, writable](std::uint32_t value,
                                           Cycle) { variable = value & writable; }};
}

MappedRegister* Peripheral::register_at(std::uint32_t offset) {
    const auto found = registers_.find(width_ == Width::byte ? offset : offset & ~3U);
    if (found != registers_.end()) {
        return &found->second;
    }
    return at_other_offsets_ ? &*at_other_offsets_ : nullptr;
}

RegisterReply Peripheral::transfer(const RegisterAccess& access, Cycle& now) {
    const Cycle arrival = std::exchange(now, now + latency);
    MappedRegister* found = register_at(access.offset);
    if (found == nullptr) {
        return {.ok = false};
    }
    if (!access.is_write) {
        return {.data = found->read(arrival)};
    }
    found->write(access, arrival);
    return {};
}

RegisterReply Peripheral::peek(const RegisterAccess& access, Cycle now) {
    const MappedRegister* found = register_at(access.offset);
    return found != nullptr ? RegisterReply{.data = found->peek(now)} : RegisterReply{.ok = false};
}

}  // namespace pqvp::models
