#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "models/common/cycle.h"
#include "models/cpu/instruction.h"

namespace pqvp::models {

// clang-format off
/// The instructions that a core takes equally long for.
enum class InstructionKind {
    alu, shift, bit_manipulation, crypto, multiply, multiply_high, divide, load, store, atomic,
    branch, branch_taken, jump, jump_register, csr, fence_i, mret, system, trap
};

inline constexpr auto instruction_kind_names = std::to_array<std::string_view>({
    "alu", "shift", "bit_manipulation", "crypto", "multiply", "multiply_high", "divide", "load",
    "store", "atomic", "branch", "branch_taken", "jump", "jump_register", "csr", "fence_i", "mret",
    "system", "trap"});
// clang-format on

/// A branch counts as not taken.
InstructionKind kind_of(Op op);

/// The timing of an in-order core, as docs/cpu.md defines it. The defaults are those of rtl/cpu.
struct CoreDescription {
    static constexpr std::string_view own_name = "pqvp";
    static constexpr unsigned most_prefetch_words = 8;

    CoreDescription();

    Cycles& operator[](InstructionKind kind) { return cycles[static_cast<unsigned>(kind)]; }
    Cycles operator[](InstructionKind kind) const { return cycles[static_cast<unsigned>(kind)]; }

    std::string name{own_name};

    /// From the issue of one instruction to that of the next, with memory that does not wait.
    std::array<Cycles, instruction_kind_names.size()> cycles{};
    std::map<Op, Cycles> exceptions;
    Cycles divide_by_zero = 0;  ///< 0 if it takes as long as any division.

    // These come on top.
    Cycles load_use = 0;    ///< Before an instruction that reads what the one before it loaded.
    Cycles misaligned = 1;  ///< For the second half of an access.
    Cycles device = 2;      ///< For the registers on its way to a device and back.
    Cycles csr_flush = 0;   ///< After a write to mstatus, mie or the PMP.
    Cycles wake = 1;        ///< From an interrupt that ends a `wfi` to the next issue.
    Cycles reset = 1;

    /// The aligned words that it fetches ahead. With 0, it fetches each instruction whole, at any
    /// even address, once the one before is done.
    unsigned prefetch_words = 0;
};

}  // namespace pqvp::models
