#include "models/cpu/instruction_cache.h"

#include <algorithm>
#include <bit>
#include <span>

#include "base/error.h"

namespace pqvp::models {

InstructionCache::InstructionCache(const Parameters& cpu)
    : line_bytes_{cpu.get("icache_line_bytes")},
      line_bits_{static_cast<unsigned>(std::countr_zero(line_bytes_))},
      ways_{cpu.get("icache_ways")} {
    const unsigned bytes = cpu.get("icache_bytes");
    if (bytes == 0) {
        return;
    }
    // With two sets or more, the two lines of one fetch cannot displace each other.
    const unsigned least = 2 * ways_ * line_bytes_;
    if (!std::has_single_bit(bytes) || bytes < least) {
        throw InputError{
            "cpu.icache_bytes must be 0, or a power of two from {} (two sets of {} lines of {} "
            "bytes), not {}",
            least, ways_, line_bytes_, bytes};
    }
    tags_.assign(bytes / line_bytes_, no_line);
    oldest_.assign(tags_.size() / ways_, 0);
    hints_.assign(hint_count, no_line);
    set_mask_ = oldest_.size() - 1;
}

bool InstructionCache::search(std::uint32_t line) {
    for (const std::uint32_t tag : std::span{tags_}.subspan(set_of(line) * ways_, ways_)) {
        if (tag == line) {
            hints_[hint_index(line)] = line;
            return true;
        }
    }
    return false;
}

bool InstructionCache::holds_any_of(AddressRange bytes) const {
    return std::ranges::any_of(tags_, [&](std::uint32_t tag) {
        return tag != no_line && bytes.overlaps(tag, line_bytes_);
    });
}

void InstructionCache::fill(std::uint32_t line) {
    std::uint32_t& way = oldest_[set_of(line)];
    std::uint32_t& tag = tags_[set_of(line) * ways_ + way];
    evict(tag);
    tag = hints_[hint_index(line)] = line;
    way = (way + 1) & (ways_ - 1);
}

void InstructionCache::invalidate() {
    for (std::uint32_t& tag : tags_) {
        evict(tag);
    }
    std::ranges::fill(oldest_, 0);
}

void InstructionCache::evict(std::uint32_t& tag) {
    if (std::uint32_t& hint = hints_[hint_index(tag)]; hint == tag) {
        hint = no_line;
    }
    tag = no_line;
}

}  // namespace pqvp::models
