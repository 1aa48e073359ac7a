#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/cpu/jit/block.h"
#include "models/cpu/jit/runtime.h"

/// Translated code for any host. Time is paid for by the block, and all is decoded, so it runs
/// several times as fast as the Interpreter.
namespace pqvp::models::jit::portable {

/// A register beside the guest's. It also takes what is loaded into x0.
inline constexpr std::uint8_t scratch = 32;

/// Looks for an entry's lines in the instruction cache. No block has an illegal instruction.
inline constexpr Op fetch_lines = Op::illegal;

/// A way out of a routine.
struct Departure {
    Code code = nullptr;  ///< That of `next`, once it is connected.
    std::int64_t refund = 0;
    Origin next;
    Exit exit = Exit::no_code;
    const Block::Entry* entry = nullptr;  ///< If it has new lines or a second try.
};

class Runner;
struct Operation;

/// Performs operations from this one on, and gives the first that departs.
using Perform = const Operation* (*)(const Operation*, Runner&);

/// An instruction with no pc. A branch that is taken, a jump and an access that cannot be made
/// all take their departure. No jump links.
struct Operation {
    Op op;
    std::uint8_t rd = scratch;
    std::uint8_t rs1 = reg::zero;
    std::uint8_t rs2 = reg::zero;
    std::uint32_t imm = 0;
    const Departure* departure = nullptr;
    Perform perform = nullptr;
};

void choose_performers(std::span<Operation> operations);

/// The Code of a block. Its last operation is a jump.
struct Routine {
    std::int64_t cost = 0;
    Origin origin;
    std::vector<Operation> operations;
    const JumpTable* jump_table = nullptr;
};

inline const Routine untranslated;

void run(Machine& machine, Visit& visit, const Routine& first);

}  // namespace pqvp::models::jit::portable
