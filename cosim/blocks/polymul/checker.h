#pragma once

#include "base/parameters.h"
#include "cosim/check/checker.h"
#include "cosim/golden/common/packing.h"
#include "models/regs/polymul_regs.h"

namespace pqvp::cosim {

/// Keeps the block's memory, and multiplies over the integers with NTL.
class PolymulChecker final : public Checker {
public:
    explicit PolymulChecker(const Parameters& parameters) : memory_(parameters.get("capacity")) {}

    Expected expect(const Command& command, InputStream& input) override;

private:
    using Arguments = regs::polymul::Arguments;

    [[nodiscard]] regs::polymul::Error misplacement(const Arguments& a) const;
    [[nodiscard]] golden::Coefficients at(std::size_t address, std::size_t count) const;
    [[nodiscard]] golden::Coefficients result(const Arguments& a, InputStream& input) const;
    [[nodiscard]] golden::Coefficients sum_of_products(const Arguments& a) const;
    void scatter(const Arguments& a, InputStream& input);

    golden::Coefficients memory_;
    bool begun_ = false;
};

}  // namespace pqvp::cosim
