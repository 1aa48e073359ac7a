#pragma once

#include <optional>
#include <vector>

#include "models/accelerator/model.h"
#include "models/ntt/coding.h"

namespace pqvp::models {

inline std::vector<Parameter> ntt_parameters() {
    return {{"butterflies", 4, 1, 16, "butterfly units", true},
            {"slots", 32, 16, 64, "polynomials held inside the block", true}};
}

/// Polynomial operations for ML-KEM and ML-DSA, over slots inside the block.
class Ntt final : public AcceleratorModel {
public:
    explicit Ntt(const Parameters& parameters);

private:
    using Arguments = regs::ntt::Arguments;

    struct Slot {
        const ntt::Ring* ring = nullptr;  ///< Null unless it holds a whole polynomial.
        ntt::Polynomial polynomial{};
    };

    /// Where a rejection sampler ran out of input.
    struct Starvation {
        regs::ntt::Ring ring;
        std::uint32_t slot;
        unsigned count;
    };

    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    [[nodiscard]] regs::ntt::Error check(const Arguments& arguments,
                                         const ntt::Coding& coding) const;
    [[nodiscard]] ntt::Polynomial compute(const Arguments& arguments) const;
    [[nodiscard]] Steps computing_steps(const Arguments& arguments) const;
    Task<> load(Arguments arguments, ntt::Coding coding);
    Task<> store(Arguments arguments, ntt::Coding coding);
    Task<> check_norm(Arguments arguments, ntt::Coding coding);

    /// The steps in which the butterflies pass over a polynomial once.
    Steps groups_;
    std::vector<Slot> slots_;
    std::optional<Starvation> starved_;
};

}  // namespace pqvp::models
