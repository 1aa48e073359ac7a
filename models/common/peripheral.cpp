#include "models/common/peripheral.h"

#include <utility>

namespace pqvp::models {

void Peripheral::add_register(std::uint32_t offset, Register definition) {
    if (!definition.value) {
        definition.value = [](Cycle) { return 0U; };
    }
    registers_.try_emplace(offset, std::move(definition), clock().agenda(), width_, offset);
}

void Peripheral::ignore_other_offsets() {
    at_other_offsets_.emplace(Register{.value = [](Cycle) { return 0U; }}, clock().agenda(), width_,
                              0);
}

Peripheral::Register Peripheral::storage(std::uint32_t& variable, std::uint32_t writable) {
    return {.value = [&variable](Cycle) { return variable; },
            .write = [&variable, writable](std::uint32_t value,
                                           Cycle) { variable = value & writable; }};
}

Peripheral::Entry* Peripheral::find(std::uint32_t offset) {
    const auto found = registers_.find(width_ == Width::byte ? offset : offset & ~3U);
    if (found != registers_.end()) {
        return &found->second;
    }
    return at_other_offsets_ ? &*at_other_offsets_ : nullptr;
}

RegisterTarget& Peripheral::target_at(std::uint32_t offset) {
    RegisterTarget* entry = find(offset);
    return entry != nullptr ? *entry : *this;
}

RegisterReply Peripheral::transfer(const RegisterAccess& access, Cycle& now) {
    if (Entry* entry = find(access.offset)) {
        return entry->transfer(access, now);
    }
    now += latency;
    return {.ok = false};
}

RegisterReply Peripheral::peek(const RegisterAccess& access, Cycle now) {
    const Entry* entry = find(access.offset);
    return entry != nullptr ? RegisterReply{.data = entry->peek(now)} : RegisterReply{.ok = false};
}

RegisterReply Peripheral::Entry::transfer(const RegisterAccess& access, Cycle& now) {
    const Cycle arrival = std::exchange(now, now + latency);
    if (access.is_write) {
        return write(access, arrival);
    }
    if (agenda_.next_due() < arrival || register_.after_read) {
        return read_among_edges(arrival);
    }
    return {.data = peek(arrival)};
}

[[gnu::noinline]] RegisterReply Peripheral::Entry::read_among_edges(Cycle arrival) {
    agenda_.run_before(arrival);
    const std::uint32_t data = peek(arrival);
    if (register_.after_read) {
        agenda_.run_before(arrival + 1);
        register_.after_read(arrival);
    }
    return {.data = data};
}

[[gnu::noinline]] RegisterReply Peripheral::Entry::write(const RegisterAccess& access,
                                                         Cycle arrival) {
    agenda_.run_before(arrival + 1);
    if (register_.write) {
        const std::uint32_t value = width_ == Width::byte ? (access.data >> shift_) & 0xff
                                    : access.strobe == 0xf
                                        ? access.data
                                        : access.merged_into(register_.value(arrival));
        register_.write(value, arrival);
    }
    return {};
}

}  // namespace pqvp::models
