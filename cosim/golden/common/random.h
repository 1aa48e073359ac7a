#pragma once

#include <cstddef>
#include <utility>

#include "base/bytes.h"

namespace pqvp::golden {

/// What stands behind `randombytes`.
class Random {
public:
    virtual ~Random() = default;

    /// One call of `randombytes`. Two calls need not equal one longer call.
    virtual Bytes draw(std::size_t length) = 0;
};

/// The generator of NIST's known-answer tests: CTR_DRBG with AES-256 and no derivation function.
class Drbg final : public Random {
public:
    static constexpr std::size_t seed_size = 48;

    explicit Drbg(ByteView seed);

    /// The generator that gives the seeds of the standard records.
    static Drbg of_standard_seeds();

    Bytes draw(std::size_t length) override;

private:
    Bytes next_blocks(std::size_t length);
    void update(ByteView data);

    Bytes key_ = Bytes(32);
    Bytes counter_ = Bytes(16);
};

/// Hands out given bytes in order, for tests that fix a scheme's coins. Drawing more is an error.
class FixedRandom final : public Random {
public:
    explicit FixedRandom(Bytes bytes = {}) : bytes_{std::move(bytes)} {}

    Bytes draw(std::size_t length) override;

private:
    Bytes bytes_;
    std::size_t used_ = 0;
};

}  // namespace pqvp::golden
