#pragma once

#include <gmpxx.h>

#include <optional>
#include <vector>

#include "models/accelerator/model.h"
#include "models/regs/bignum_regs.h"

namespace pqvp::models {

inline std::vector<Parameter> bignum_parameters() {
    return {{"registers", 32, 8, 32, "numbers held inside the block", true}};
}

/// An RSA co-processor: word-serial sums and Montgomery products.
class Bignum final : public AcceleratorModel {
public:
    explicit Bignum(const Parameters& parameters);

private:
    using Arguments = regs::bignum::Arguments;
    using Error = regs::bignum::Error;

    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    [[nodiscard]] Error check(const Arguments& arguments) const;
    Task<mpz_class> take_number(unsigned words);
    Task<> give_number(mpz_class number);
    Error set_modulus(const mpz_class& modulus, unsigned words);
    void compute(const Arguments& arguments);

    unsigned words_ = 0;  ///< Of the modulus; 0 while there is none.
    mpz_class modulus_;
    mpz_class inverse_radix_;
    std::vector<std::optional<mpz_class>> registers_;
};

}  // namespace pqvp::models
