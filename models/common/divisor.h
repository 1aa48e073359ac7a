#pragma once

#include <cstdint>

namespace pqvp::models {

/// Divides by a product with the reciprocal, which takes a fraction of the time of the host's
/// division. Each device access converts time several times.
class Divisor {
public:
    explicit constexpr Divisor(std::uint64_t value)
        : value_{value}, reciprocal_{~std::uint64_t{0} / value} {}

    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }

    friend constexpr std::uint64_t operator/(std::uint64_t dividend, const Divisor& divisor) {
        // The reciprocal is rounded down, so the estimate is right or one short.
        const auto estimate =
            static_cast<std::uint64_t>((__uint128_t{dividend} * divisor.reciprocal_) >> 64);
        return estimate + (dividend - estimate * divisor.value_ >= divisor.value_ ? 1 : 0);
    }

private:
    std::uint64_t value_;
    std::uint64_t reciprocal_;
};

}  // namespace pqvp::models
