#include "models/common/peripheral.h"

#include <algorithm>
#include <utility>

namespace pqvp::models {

void Peripheral::add_register(std::uint32_t offset, Register definition) {
    if (!definition.value) {
        definition.value = [](Cycle) { return 0U; };
    }
    const auto index = std::ranges::lower_bound(offsets_, offset) - offsets_.begin();
    offsets_.insert(offsets_.begin() + index, offset);
    registers_.insert(registers_.begin() + index, std::move(definition));
}

Peripheral::Register Peripheral::storage(std::uint32_t& variable, std::uint32_t writable) {
    return {.value = [&variable](Cycle) { return variable; },
            .write = [&variable, writable](std::uint32_t value,
                                           Cycle) { variable = value & writable; }};
}

inline const Peripheral::Register* Peripheral::find(const RegisterAccess& access) const {
    const std::uint32_t offset = width_ == Width::byte ? access.offset : access.word_offset();
    std::uint32_t& index = guesses_[offset / 4 % guesses_.size()];
    if (index >= offsets_.size() || offsets_[index] != offset) [[unlikely]] {
        const auto found = std::ranges::lower_bound(offsets_, offset);
        if (found == offsets_.end() || *found != offset) {
            return nullptr;
        }
        index = static_cast<std::uint32_t>(found - offsets_.begin());
    }
    return &registers_[index];
}

RegisterReply Peripheral::transfer(const RegisterAccess& access, Cycle& now) {
    const Cycle arrival = std::exchange(now, now + latency);
    const Register* target = find(access);
    if (target == nullptr) {
        return {.ok = false};
    }
    Agenda& agenda = clock().agenda();
    const unsigned shift = lane_shift(access);

    if (!access.is_write) {
        agenda.run_before(arrival);
        const std::uint32_t value = target->value(arrival);
        if (target->after_read) {
            agenda.run_before(arrival + 1);
            target->after_read(arrival);
        }
        return {.data = value << shift};
    }

    agenda.run_before(arrival + 1);
    if (target->write) {
        const std::uint32_t value = width_ == Width::byte ? (access.data >> shift) & 0xff
                                    : access.strobe == 0xf
                                        ? access.data
                                        : access.merged_into(target->value(arrival));
        target->write(value, arrival);
    }
    return {};
}

RegisterReply Peripheral::peek(const RegisterAccess& access, Cycle now) {
    const Register* target = find(access);
    if (target == nullptr) {
        return {.ok = false};
    }
    return {.data = target->value(now) << lane_shift(access)};
}

unsigned Peripheral::lane_shift(const RegisterAccess& access) const {
    return width_ == Width::byte ? 8 * (access.offset % 4) : 0;
}

}  // namespace pqvp::models
