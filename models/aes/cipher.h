#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace pqvp::models {

/// The cipher of FIPS 197 under one key of 16 or 32 bytes.
class AesCipher {
public:
    static constexpr unsigned block_size = 16;

    explicit AesCipher(ByteView key);

    [[nodiscard]] std::size_t rounds() const { return schedule_.size() / 4 - 1; }
    [[nodiscard]] Bytes encrypt(ByteView block) const;

private:
    std::vector<std::uint32_t> schedule_;  ///< A word has its first byte lowest.
};

}  // namespace pqvp::models
