#pragma once

#include <memory>
#include <optional>

#include "cosim/check/bench.h"
#include "cosim/check/block_setup.h"

namespace pqvp::cosim {

/// Checks one block's operations, in order, against the golden reference. Those of RTL are also
/// run on the model, with the same stalls, which must agree in values and in busy cycles.
class Scoreboard {
public:
    Scoreboard(const BlockSetup& setup, bool against_model);

    std::optional<Finding> check(const Operation& operation);

    /// Brings the shadow state past a request that has been checked before.
    void skip(const Request& request);

    /// For an operation that is stuck in a stall: whether the block should have ended by now.
    /// It spoils the shadow state.
    std::optional<std::string> check_unfinished(const Operation& operation, bool wants_input);

    /// Compares the registers that say what the idle block is with the model's.
    std::optional<std::string> check_identity(models::BlockCore& core);

    /// The model's busy cycles, over all operations so far.
    [[nodiscard]] Cycles predicted_cycles() const { return predicted_cycles_; }

private:
    struct Expectation {
        Expected expected;
        std::optional<std::size_t> unread;  ///< Input bytes; empty if there were too few.
    };

    Expectation expect(const Command& command, ByteView input);
    std::optional<Finding> check_aborted(const Operation& operation);
    std::optional<Finding> check_model(const Operation& operation, const Expected& expected);

    const BlockType* type_;
    Parameters parameters_;
    double tolerance_;
    std::unique_ptr<Checker> checker_;
    std::unique_ptr<models::BlockCore> model_;
    std::unique_ptr<Bench> model_bench_;
    Cycles predicted_cycles_ = 0;
};

}  // namespace pqvp::cosim
