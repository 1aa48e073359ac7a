#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pqvp {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Upper case, as in NIST's files.
std::string to_hex(ByteView bytes);

/// Takes either case. Gives nothing for an odd length or a character that is no digit.
std::optional<Bytes> from_hex(std::string_view text);

Bytes to_bytes(std::string_view text);

template <typename... Parts>
Bytes concat(const Parts&... parts) {
    Bytes whole;
    (whole.insert(whole.end(), parts.begin(), parts.end()), ...);
    return whole;
}

/// Reads up to eight bytes as a little-endian number.
inline std::uint64_t load_little_endian(ByteView bytes) {
    std::uint64_t word = 0;
#pragma GCC unroll 8  // A constant size then makes it one load.
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        word |= std::uint64_t{bytes[i]} << (8 * i);
    }
    return word;
}

inline void store_little_endian(std::span<std::uint8_t> bytes, std::uint64_t word) {
#pragma GCC unroll 8
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(word);
        word >>= 8;
    }
}

}  // namespace pqvp
