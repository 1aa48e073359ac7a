#pragma once

#include <memory>

#include "cosim/check/bench.h"
#include "cosim/check/block_type.h"
#include "cosim/check/operation.h"

namespace pqvp::cosim {

/// Seeded requests for one block: its generator's commands, with stalls, aborts, zeroizes and
/// resets among them. Half of the commands never stall.
///
/// A beat that is offered may not be taken back. So each command is first rehearsed on the model,
/// and gets just the input that it took there.
class Fuzzer {
public:
    Fuzzer(const BlockType& type, Parameters parameters, std::uint64_t seed);

    Request next();

    /// A command that runs to its end.
    Request whole_command();

    /// A command with an abort, or a reset, at a random time.
    Request cut_command(bool by_reset);

    /// Tells how the request went, since an abort may come too late to clear the block.
    void follow(const Operation& operation);

private:
    Request draw_command();
    std::vector<Stall> stalls();
    Request rehearsed(Request request);

    const BlockType& type_;
    Parameters parameters_;
    Random random_;
    std::unique_ptr<Generator> generator_;
    std::unique_ptr<models::BlockCore> model_;  ///< Null if the block has none.
    std::optional<Bench> rehearsal_;
    bool owes_reset_ = false;
};

}  // namespace pqvp::cosim
