#include "models/cpu/pmp.h"

#include <algorithm>

namespace pqvp::models {
namespace {

constexpr std::uint8_t lock_bit = 0x80;
constexpr std::uint8_t reserved_config_bits = 0x60;
constexpr std::uint8_t all_rights = Pmp::read | Pmp::write | Pmp::execute;

}  // namespace

Pmp::Matching Pmp::matching(unsigned entry) const {
    return Matching{configs_[entry] >> 3 & 3};
}

bool Pmp::is_locked(unsigned entry) const {
    return entry < entries_ && (configs_[entry] & lock_bit) != 0;
}

std::uint32_t Pmp::read_csr(unsigned number) const {
    if (number >= first_address) {
        return addresses_[number - first_address];
    }
    std::uint32_t value = 0;
    for (unsigned lane = 0; lane < 4; ++lane) {
        value |= std::uint32_t{configs_[4 * (number - first_config) + lane]} << 8 * lane;
    }
    return value;
}

void Pmp::write_csr(unsigned number, std::uint32_t value) {
    if (number < first_address) {
        for (unsigned lane = 0; lane < 4; ++lane) {
            configure(4 * (number - first_config) + lane,
                      static_cast<std::uint8_t>(value >> 8 * lane));
        }
        return;
    }
    const unsigned entry = number - first_address;
    const bool bounds_a_lock =
        is_locked(entry + 1) && matching(entry + 1) == Matching::top_of_range;
    if (entry < entries_ && !is_locked(entry) && !bounds_a_lock) {
        addresses_[entry] = value;
    }
}

void Pmp::configure(unsigned entry, std::uint8_t config) {
    if (entry < entries_ && !is_locked(entry)) {
        // To write what cannot be read is a reserved combination.
        configs_[entry] = config & ~reserved_config_bits & ~((config & read) != 0 ? 0 : write);
        has_lock_ = has_lock_ || is_locked(entry);
    }
}

std::array<std::uint64_t, 2> Pmp::bounds_of(unsigned entry) const {
    const std::uint64_t word = addresses_[entry];
    switch (matching(entry)) {
        case Matching::top_of_range:
            return {entry == 0 ? 0 : 4 * std::uint64_t{addresses_[entry - 1]}, 4 * word};
        case Matching::four_bytes: return {4 * word, 4 * (word + 1)};
        case Matching::power_of_two: {
            const std::uint64_t within = word ^ (word + 1);
            return {4 * (word & ~within), 4 * ((word | within) + 1)};
        }
        default: return {};
    }
}

Pmp::Span Pmp::span_at(std::uint32_t address, Mode mode) const {
    std::uint64_t low = 0;
    std::uint64_t high = std::uint64_t{1} << 32;
    std::uint8_t rights = mode == Mode::machine || entries_ == 0 ? all_rights : 0;
    for (unsigned entry = 0; entry < entries_ && restricts(mode); ++entry) {
        const auto [first, end] = bounds_of(entry);
        if (first >= end) {
            continue;
        }
        low = std::max(low, end <= address ? end : first <= address ? first : 0);
        high = std::min(high, first > address ? first : end > address ? end : high);
        if (first <= address && address < end) {
            rights = mode == Mode::user || is_locked(entry) ? configs_[entry] & all_rights : rights;
            break;
        }
    }
    return {{static_cast<std::uint32_t>(low), high - low}, rights};
}

bool Pmp::allows(AddressRange bytes, std::uint8_t rights, Mode mode) const {
    for (std::uint64_t next = bytes.base; next < bytes.base + bytes.size;) {
        const Span span = span_at(static_cast<std::uint32_t>(next), mode);
        if ((rights & ~span.rights) != 0) {
            return false;
        }
        next += span.range.base + span.range.size - static_cast<std::uint32_t>(next);
    }
    return true;
}

}  // namespace pqvp::models
