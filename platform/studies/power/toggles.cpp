#include "platform/studies/power/toggles.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <utility>

#include "base/host_clones.h"

namespace pqvp::platform::attack {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint64_t);

/// Whether a register changes is as good as random, so there is no branch on it.
[[gnu::always_inline]] inline unsigned follow_word(const std::uint8_t* place, std::uint64_t mask,
                                                   std::uint64_t& last) {
    std::uint64_t now = 0;
    std::memcpy(&now, place, sizeof now);
    const std::uint64_t changed = (std::exchange(last, now) ^ now) & mask;
    return std::popcount(changed) + std::popcount(changed & now);
}

/// Without the instruction, std::popcount is a library call.
PQVP_HOST_CLONES unsigned follow(std::span<Toggles::Word> words,
                                 std::span<Toggles::Stretch> stretches) {
    unsigned cost = 0;
    for (auto& [place, mask, last] : words) {
        cost += follow_word(place, mask, last);
    }
    for (auto& [start, last] : stretches) {
        if (std::memcmp(start, last.data(), word_bytes * last.size()) != 0) {
            for (const std::uint8_t* place = start; std::uint64_t & word : last) {
                cost += follow_word(std::exchange(place, place + word_bytes), ~0ULL, word);
            }
        }
    }
    return cost;
}

}  // namespace

Toggles::Toggles(std::span<const ByteView> signals) {
    constexpr std::size_t shortest_stretch = 16;  // In words.
    constexpr std::size_t longest_stretch = 64;
    std::map<const std::uint8_t*, std::uint64_t> masks;
    for (ByteView bytes : signals) {
        while (bytes.size() >= shortest_stretch * word_bytes) {
            const std::size_t words = std::min(bytes.size() / word_bytes, longest_stretch);
            stretches_.push_back({bytes.data(), std::vector<std::uint64_t>(words)});
            bytes = bytes.subspan(words * word_bytes);
        }
        for (const std::uint8_t& byte : bytes) {
            const std::size_t lane = std::bit_cast<std::uintptr_t>(&byte) % word_bytes;
            masks[&byte - lane] |= std::uint64_t{0xff} << 8 * lane;
        }
    }
    for (const auto& [place, mask] : masks) {
        words_.push_back({place, mask, 0});
    }
}

unsigned Toggles::take() {
    return follow(words_, stretches_);
}

}  // namespace pqvp::platform::attack
