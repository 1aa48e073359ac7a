#pragma once

#include <cstdint>
#include <vector>

#include "models/cpu/jit/block.h"
#include "models/cpu/jit/code_buffer.h"
#include "models/cpu/jit/runtime.h"

namespace pqvp::models::jit {

/// A jump to another block. It leaves translated code until it is connected.
struct Link {
    Origin target;
    std::uint8_t* jump_end;

    void connect(Code code) const;
};

/// What a block keeps up to date under Hooks::count_executions.
struct Counters {
    std::uint64_t* entries;
    std::uint64_t* left_before;  ///< For each instruction, the exits just before it.
    std::uint32_t* lowest_sp;
};

struct Translation {
    Code code;
    std::vector<Link> links;
};

Gates emit_gates(CodeBuffer& buffer);

/// `counters` may be null.
Translation emit_block(CodeBuffer& buffer, const Block& block, const Gates& gates,
                       const JumpTable& jump_table, const Counters* counters);

}  // namespace pqvp::models::jit
