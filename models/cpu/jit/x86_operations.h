#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/instruction.h"
#include "models/cpu/jit/runtime.h"
#include "models/cpu/jit/x86_places.h"

namespace pqvp::models::jit {

/// Emits what an instruction does to registers and memory. Time and control flow are not its job.
class Operations {
public:
    Operations(asmjit::x86::Assembler& assembler, const Places& places, const Gates& gates)
        : a_{assembler}, places_{places}, call_helper_{gates.call_helper} {}

    /// A load or a store must have passed its check. A jump only sets its link register.
    void emit(const Instruction& instruction, std::uint32_t pc);

    /// Compares the operands of a branch, and gives the condition under which it is taken.
    asmjit::x86::CondCode compare_for_branch(const Instruction& branch);

    /// target = guest + offset
    void sum_into(const asmjit::x86::Gpd& target, unsigned guest, std::uint32_t offset);

    /// The guest register's own host register, or else `scratch` with a copy.
    asmjit::x86::Gpd in_register(unsigned guest, const asmjit::x86::Gpd& scratch);

    /// Comes before the arguments for Gates::call_helper.
    void prepare_call(Helper helper);

private:
    using InstId = asmjit::InstId;
    using Operand = asmjit::Operand;

    [[nodiscard]] Operand place_of(unsigned guest) const;
    [[nodiscard]] asmjit::x86::Gpd workplace(unsigned rd) const;

    void load(const Instruction& instruction, InstId move);
    void store(const Instruction& instruction);
    asmjit::x86::Mem address(const Instruction& instruction);

    void add(const Instruction& instruction);
    void add_immediate(const Instruction& instruction);
    void binary(InstId id, unsigned rd, unsigned left, const Operand& right);
    void commutative(InstId id, const Instruction& instruction);
    void shift(InstId id, const Instruction& instruction);
    void compare(unsigned left, const Operand& right);
    void set_if(asmjit::x86::CondCode condition, const Instruction& instruction,
                const Operand& right);
    void widen(const asmjit::x86::Gpq& target, unsigned guest, bool is_signed);
    void multiply_high(const Instruction& instruction);
    void divide(const Instruction& instruction);
    void write(unsigned rd, const Operand& value);

    void emit_bit_operation(const Instruction& instruction);
    void add_scaled(const Instruction& instruction, unsigned shift_count);
    void with_inverse(InstId id, const Instruction& instruction);
    void second_if(asmjit::x86::CondCode condition, const Instruction& instruction);
    void extract_bit(const Instruction& instruction, const Operand& place);
    void sha256_mix(const Instruction& instruction, const std::array<unsigned, 3>& counts,
                    InstId last);

    asmjit::x86::Assembler& a_;
    const Places& places_;
    Code call_helper_;
};

}  // namespace pqvp::models::jit
