#pragma once

#include <cstdint>
#include <string>

#include "platform/report/run_result.h"
#include "platform/soc/board.h"
#include "platform/soc/run_options.h"

namespace pqvp::cli {

/// What `pqvp fuzz` hands to the fuzzer of a block.
struct FuzzJob {
    std::string block;
    platform::Board board;
    platform::RunOptions options;  ///< With the seed.
    std::uint64_t count;
};

void fuzz_cpu(const FuzzJob& job, platform::RunResult& result);
void fuzz_bus(const FuzzJob& job, platform::RunResult& result);
void fuzz_dma(const FuzzJob& job, platform::RunResult& result);

}  // namespace pqvp::cli
