#pragma once

#include <optional>

#include "base/parameters.h"
#include "cosim/check/stimulus.h"
#include "models/regs/polymul_regs.h"

namespace pqvp::cosim {

/// Fills both ends of the memory, works there, and reads back most results.
class PolymulGenerator final : public Generator {
public:
    explicit PolymulGenerator(const Parameters& parameters)
        : multipliers_{parameters.get("multipliers")}, capacity_{parameters.get("capacity")} {}

    Stimulus next(Random& random) override;

private:
    using Arguments = regs::polymul::Arguments;

    [[nodiscard]] Arguments any_command(Random& random) const;
    [[nodiscard]] std::uint32_t length(Random& random) const;
    [[nodiscard]] std::uint32_t address(Random& random, std::uint32_t size) const;

    std::uint32_t multipliers_;
    std::uint32_t capacity_;
    unsigned ends_filled_ = 0;
    std::optional<Arguments> read_back_;
};

}  // namespace pqvp::cosim
