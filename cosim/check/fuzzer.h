#pragma once

#include <memory>

#include "cosim/check/block_type.h"
#include "cosim/check/operation.h"

namespace pqvp::cosim {

/// Seeded requests for one block: its generator's commands, with stalls, aborts, zeroizes and
/// resets among them. Half of the commands never stall.
class Fuzzer {
public:
    Fuzzer(const BlockType& type, Parameters parameters, std::uint64_t seed);

    Request next();

    /// Tells how the request went, since an abort may come too late to clear the block.
    void follow(const Operation& operation);

private:
    std::vector<Stall> stalls();

    const BlockType& type_;
    Parameters parameters_;
    Random random_;
    std::unique_ptr<Generator> generator_;
};

}  // namespace pqvp::cosim
