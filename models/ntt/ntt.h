#pragma once

#include <optional>
#include <span>
#include <vector>

#include "models/accelerator/model.h"
#include "models/ntt/coding.h"

namespace pqvp::models {

inline std::vector<Parameter> ntt_parameters() {
    return {{"butterflies", 8, 1, 16, "butterfly units; the streams' lanes follow from them", true},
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

    /// What a command that streams has done.
    struct Streamed {
        Steps steps = 0;
        Steps row_accesses = 0;  ///< The steps that it has taken from the arithmetic.
        bool verdict = false;
    };

    /// A command on its own ends its output. One in a batch leaves that to the batch.
    enum class Place { alone, queued };

    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    Task<regs::ntt::Error> run_batch(Arguments batch);
    [[nodiscard]] regs::ntt::Error check(const Arguments& arguments,
                                         const ntt::Coding& coding) const;

    /// Gives the steps that the butterflies then take.
    Steps compute(const Arguments& arguments);
    [[nodiscard]] ntt::Polynomial result_of(const Arguments& arguments) const;

    Task<Streamed> stream(Arguments arguments, ntt::Coding coding, Place place);

    /// These two leave the last step of a check to stream().
    Task<Streamed> load(Arguments arguments, ntt::Coding coding);
    Task<Streamed> store(Arguments arguments, ntt::Coding coding, Place place);

    /// For a command that both takes and gives, or whose groups are wider than a beat.
    Task<Streamed> store_step_by_step(Arguments arguments, ntt::Coding coding, Place place);
    Streamed fill_slot(const Arguments& arguments, const ntt::Coding& coding,
                       std::span<const std::uint64_t> beats);

    /// The steps in which the butterflies pass over a polynomial once, and its rows.
    Steps groups_;
    unsigned lanes_;
    std::vector<Slot> slots_;
    std::optional<Starvation> starved_;
};

}  // namespace pqvp::models
