// The part of Operations for the bit-manipulation and scalar crypto extensions. It uses only what
// every x86-64 host has, and calls bit_operation() for the rest.

#include "models/cpu/bit_operations.h"
#include "models/cpu/jit/x86_operations.h"

namespace pqvp::models::jit {
namespace {

namespace x86 = asmjit::x86;
using x86::CondCode;
using x86::eax;
using x86::ecx;
namespace Inst = x86::Inst;

std::int64_t compute_bits(std::uint64_t a, std::uint64_t b, std::uint64_t imm_and_op) noexcept {
    return bit_operation(static_cast<Op>(imm_and_op & 0xff), static_cast<std::uint32_t>(a),
                         static_cast<std::uint32_t>(b),
                         static_cast<std::uint32_t>(imm_and_op >> 8));
}

}  // namespace

void Operations::emit_bit_operation(const Instruction& instruction) {
    const unsigned rd = instruction.rd;
    const unsigned rs1 = instruction.rs1;
    const asmjit::Imm place = asmjit::imm(instruction.imm);
    switch (instruction.op) {
        case Op::sh1add: return add_scaled(instruction, 1);
        case Op::sh2add: return add_scaled(instruction, 2);
        case Op::sh3add: return add_scaled(instruction, 3);
        case Op::andn: return with_inverse(Inst::kIdAnd, instruction);
        case Op::orn: return with_inverse(Inst::kIdOr, instruction);
        case Op::xnor: return with_inverse(Inst::kIdXor, instruction);
        case Op::min: return second_if(CondCode::kG, instruction);
        case Op::max: return second_if(CondCode::kL, instruction);
        case Op::minu: return second_if(CondCode::kA, instruction);
        case Op::maxu: return second_if(CondCode::kB, instruction);

        case Op::rol: return shift(Inst::kIdRol, instruction);
        case Op::ror: return shift(Inst::kIdRor, instruction);
        case Op::rori: return binary(Inst::kIdRor, rd, rs1, place);
        case Op::bclr: return binary(Inst::kIdBtr, rd, rs1, in_register(instruction.rs2, ecx));
        case Op::binv: return binary(Inst::kIdBtc, rd, rs1, in_register(instruction.rs2, ecx));
        case Op::bset: return binary(Inst::kIdBts, rd, rs1, in_register(instruction.rs2, ecx));
        case Op::bclri: return binary(Inst::kIdBtr, rd, rs1, place);
        case Op::binvi: return binary(Inst::kIdBtc, rd, rs1, place);
        case Op::bseti: return binary(Inst::kIdBts, rd, rs1, place);
        case Op::bext: return extract_bit(instruction, in_register(instruction.rs2, ecx));
        case Op::bexti: return extract_bit(instruction, place);

        case Op::sext_b: a_.movsx(eax, in_register(rs1, eax).r8()); break;
        case Op::sext_h: a_.movsx(eax, in_register(rs1, eax).r16()); break;
        case Op::zext_h: a_.movzx(eax, in_register(rs1, eax).r16()); break;
        case Op::pack:
            a_.movzx(eax, in_register(rs1, eax).r16());
            sum_into(ecx, instruction.rs2, 0);
            a_.shl(ecx, 16);
            a_.or_(eax, ecx);
            break;
        case Op::rev8:
            sum_into(eax, rs1, 0);
            a_.bswap(eax);
            break;

        case Op::sha256sig0: return sha256_mix(instruction, {7, 18, 3}, Inst::kIdShr);
        case Op::sha256sig1: return sha256_mix(instruction, {17, 19, 10}, Inst::kIdShr);
        case Op::sha256sum0: return sha256_mix(instruction, {2, 13, 22}, Inst::kIdRor);
        case Op::sha256sum1: return sha256_mix(instruction, {6, 11, 25}, Inst::kIdRor);
        default:
            prepare_call(compute_bits);
            a_.mov(host::third_argument(),
                   instruction.imm << 8 | static_cast<unsigned>(instruction.op));
            sum_into(eax, rs1, 0);
            sum_into(ecx, instruction.rs2, 0);
            a_.call(asmjit::imm(call_helper_));
    }
    write(rd, eax);
}

void Operations::prepare_call(Helper helper) {
    a_.mov(x86::rax, asmjit::imm(helper));
    a_.mov(x86::qword_ptr(x86::rsp, host::spill_offset), x86::rax);
}

void Operations::add_scaled(const Instruction& instruction, unsigned shift_count) {
    const x86::Gpd scaled = in_register(instruction.rs1, eax);
    const x86::Gpd base = in_register(instruction.rs2, ecx);
    a_.lea(workplace(instruction.rd), x86::ptr(base.r64(), scaled.r64(), shift_count));
    write(instruction.rd, workplace(instruction.rd));
}

void Operations::with_inverse(InstId id, const Instruction& instruction) {
    sum_into(eax, instruction.rs2, 0);
    a_.not_(eax);
    a_.emit(id, eax, place_of(instruction.rs1));
    write(instruction.rd, eax);
}

void Operations::second_if(CondCode condition, const Instruction& instruction) {
    sum_into(eax, instruction.rs1, 0);
    a_.emit(Inst::kIdCmp, eax, place_of(instruction.rs2));
    a_.emit(Inst::cmovccFromCond(condition), eax, place_of(instruction.rs2));
    write(instruction.rd, eax);
}

void Operations::extract_bit(const Instruction& instruction, const Operand& place) {
    a_.emit(Inst::kIdBt, in_register(instruction.rs1, eax), place);
    a_.setc(x86::al);
    a_.movzx(eax, x86::al);
    write(instruction.rd, eax);
}

void Operations::sha256_mix(const Instruction& instruction, const std::array<unsigned, 3>& counts,
                            InstId last) {
    sum_into(eax, instruction.rs1, 0);
    a_.emit(last, eax, counts[2]);
    for (const unsigned count : {counts[0], counts[1]}) {
        sum_into(ecx, instruction.rs1, 0);
        a_.ror(ecx, count);
        a_.xor_(eax, ecx);
    }
    write(instruction.rd, eax);
}

}  // namespace pqvp::models::jit
