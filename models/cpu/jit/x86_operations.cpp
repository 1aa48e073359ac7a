#include "models/cpu/jit/x86_operations.h"

#include <utility>

namespace pqvp::models::jit {
namespace {

namespace x86 = asmjit::x86;
using x86::CondCode;
using x86::eax;
using x86::ecx;
namespace Inst = x86::Inst;

asmjit::Imm immediate(std::uint32_t value) {
    return asmjit::imm(static_cast<std::int32_t>(value));
}

/// `imul` cannot, and with a word in memory, `bts` and its kin would reach past it.
bool works_on_a_slot(asmjit::InstId id) {
    return id != Inst::kIdImul && id != Inst::kIdBtc && id != Inst::kIdBtr && id != Inst::kIdBts;
}

}  // namespace

/// x0 has a slot too, which holds 0.
asmjit::Operand Operations::place_of(unsigned guest) const {
    if (const auto held = places_.register_of(guest)) {
        return *held;
    }
    return host::slot_of(guest);
}

/// Where to compute a result for `rd`.
x86::Gpd Operations::workplace(unsigned rd) const {
    return places_.register_of(rd).value_or(eax);
}

void Operations::emit(const Instruction& instruction, std::uint32_t pc) {
    const unsigned rd = instruction.rd;
    const unsigned rs1 = instruction.rs1;
    const Operand rs2 = place_of(instruction.rs2);
    const asmjit::Imm imm = immediate(instruction.imm);
    if (is_store(instruction.op)) {
        store(instruction);
    }
    if (rd == reg::zero) {
        return;
    }

    switch (instruction.op) {
        case Op::lui: write(rd, imm); break;
        case Op::auipc: write(rd, immediate(pc + instruction.imm)); break;
        case Op::jal:
        case Op::jalr: write(rd, immediate(pc + instruction.length)); break;

        case Op::lb:
        case Op::lh: load(instruction, Inst::kIdMovsx); break;
        case Op::lbu:
        case Op::lhu: load(instruction, Inst::kIdMovzx); break;
        case Op::lw: load(instruction, Inst::kIdMov); break;

        case Op::addi: add_immediate(instruction); break;
        case Op::slti: set_if(CondCode::kL, instruction, imm); break;
        case Op::sltiu: set_if(CondCode::kB, instruction, imm); break;
        case Op::xori: binary(Inst::kIdXor, rd, rs1, imm); break;
        case Op::ori: binary(Inst::kIdOr, rd, rs1, imm); break;
        case Op::andi: binary(Inst::kIdAnd, rd, rs1, imm); break;
        case Op::slli: binary(Inst::kIdShl, rd, rs1, imm); break;
        case Op::srli: binary(Inst::kIdShr, rd, rs1, imm); break;
        case Op::srai: binary(Inst::kIdSar, rd, rs1, imm); break;

        case Op::add: add(instruction); break;
        case Op::sub: binary(Inst::kIdSub, rd, rs1, rs2); break;
        case Op::slt: set_if(CondCode::kL, instruction, rs2); break;
        case Op::sltu: set_if(CondCode::kB, instruction, rs2); break;
        case Op::xor_: commutative(Inst::kIdXor, instruction); break;
        case Op::or_: commutative(Inst::kIdOr, instruction); break;
        case Op::and_: commutative(Inst::kIdAnd, instruction); break;
        case Op::sll: shift(Inst::kIdShl, instruction); break;
        case Op::srl: shift(Inst::kIdShr, instruction); break;
        case Op::sra: shift(Inst::kIdSar, instruction); break;

        case Op::mul: commutative(Inst::kIdImul, instruction); break;
        case Op::mulh:
        case Op::mulhsu:
        case Op::mulhu: multiply_high(instruction); break;
        case Op::div:
        case Op::divu:
        case Op::rem:
        case Op::remu: divide(instruction); break;
        default: emit_bit_operation(instruction);
    }
}

CondCode Operations::compare_for_branch(const Instruction& branch) {
    compare(branch.rs1, branch.rs2 == reg::zero ? immediate(0) : place_of(branch.rs2));
    switch (branch.op) {
        case Op::beq: return CondCode::kE;
        case Op::bne: return CondCode::kNE;
        case Op::blt: return CondCode::kL;
        case Op::bge: return CondCode::kGE;
        case Op::bltu: return CondCode::kB;
        default: return CondCode::kAE;
    }
}

void Operations::sum_into(const x86::Gpd& target, unsigned guest, std::uint32_t offset) {
    const x86::Gpd base = in_register(guest, target);
    if (offset != 0) {
        a_.lea(target, x86::ptr(base.r64(), static_cast<std::int32_t>(offset)));
    } else if (base != target) {
        a_.mov(target, base);
    }
}

x86::Gpd Operations::in_register(unsigned guest, const x86::Gpd& scratch) {
    if (const auto held = places_.register_of(guest)) {
        return *held;
    }
    a_.mov(scratch, host::slot_of(guest));
    return scratch;
}

x86::Mem Operations::address(const Instruction& instruction) {
    return x86::ptr(host::memory, in_register(instruction.rs1, eax).r64(), 0,
                    static_cast<std::int32_t>(instruction.imm), access_size(instruction.op));
}

void Operations::load(const Instruction& instruction, InstId move) {
    const x86::Gpd result = workplace(instruction.rd);
    a_.emit(move, result, address(instruction));
    write(instruction.rd, result);
}

void Operations::store(const Instruction& instruction) {
    const x86::Mem target = address(instruction);
    const x86::Gpd value = in_register(instruction.rs2, ecx);
    switch (instruction.op) {
        case Op::sb: a_.mov(target, value.r8()); break;
        case Op::sh: a_.mov(target, value.r16()); break;
        default: a_.mov(target, value);
    }
}

void Operations::add(const Instruction& instruction) {
    const auto left = places_.register_of(instruction.rs1);
    const auto right = places_.register_of(instruction.rs2);
    const x86::Gpd result = workplace(instruction.rd);
    if (instruction.rs1 == reg::zero) {
        write(instruction.rd, in_register(instruction.rs2, result));
    } else if (left && right && instruction.rd != instruction.rs1) {
        a_.lea(result, x86::ptr(left->r64(), right->r64()));
        write(instruction.rd, result);
    } else {
        commutative(Inst::kIdAdd, instruction);
    }
}

void Operations::add_immediate(const Instruction& instruction) {
    if (instruction.rs1 == reg::zero) {
        write(instruction.rd, immediate(instruction.imm));
    } else if (instruction.rd == instruction.rs1) {
        a_.emit(Inst::kIdAdd, place_of(instruction.rd), immediate(instruction.imm));
    } else {
        sum_into(workplace(instruction.rd), instruction.rs1, instruction.imm);
        write(instruction.rd, workplace(instruction.rd));
    }
}

void Operations::binary(InstId id, unsigned rd, unsigned left, const Operand& right) {
    if (rd == left && !right.isMem() && works_on_a_slot(id)) {
        a_.emit(id, place_of(rd), right);
        return;
    }
    // The right operand must survive the copy of the left one.
    const x86::Gpd result = rd != left && place_of(rd) == right ? eax : workplace(rd);
    sum_into(result, left, 0);
    a_.emit(id, result, right);
    write(rd, result);
}

void Operations::commutative(InstId id, const Instruction& instruction) {
    unsigned left = instruction.rs1;
    unsigned right = instruction.rs2;
    if (right == instruction.rd) {
        std::swap(left, right);
    }
    binary(id, instruction.rd, left, place_of(right));
}

void Operations::shift(InstId id, const Instruction& instruction) {
    sum_into(ecx, instruction.rs2, 0);
    binary(id, instruction.rd, instruction.rs1, x86::cl);
}

void Operations::compare(unsigned left, const Operand& right) {
    a_.emit(Inst::kIdCmp, right.isMem() ? in_register(left, ecx) : place_of(left), right);
}

void Operations::set_if(CondCode condition, const Instruction& instruction, const Operand& right) {
    const bool is_operand = instruction.rd == instruction.rs1 || instruction.rd == instruction.rs2;
    const x86::Gpd result = is_operand ? eax : workplace(instruction.rd);
    a_.xor_(result, result);
    compare(instruction.rs1, right);
    a_.set(condition, result.r8());
    write(instruction.rd, result);
}

void Operations::widen(const x86::Gpq& target, unsigned guest, bool is_signed) {
    if (is_signed) {
        a_.emit(Inst::kIdMovsxd, target, place_of(guest));
    } else {
        sum_into(target.r32(), guest, 0);
    }
}

void Operations::multiply_high(const Instruction& instruction) {
    unsigned left = instruction.rs1;
    unsigned right = instruction.rs2;
    if (instruction.op != Op::mulhsu && (right == instruction.rd || !places_.register_of(right))) {
        std::swap(left, right);
    }
    // A host register holds its word zero-extended already.
    const bool is_in_place = instruction.op != Op::mulh && right != instruction.rd;
    const x86::Gpd factor = is_in_place ? in_register(right, ecx) : ecx;
    if (!is_in_place) {
        widen(x86::rcx, right, instruction.op == Op::mulh);
    }
    const x86::Gpq product = workplace(instruction.rd).r64();
    widen(product, left, instruction.op != Op::mulhu);
    a_.imul(product, factor.r64());
    a_.shr(product, 32);
    write(instruction.rd, product.r32());
}

/// Divides in 64 bits, where the most negative word by -1 does not overflow.
void Operations::divide(const Instruction& instruction) {
    const bool is_signed = instruction.op == Op::div || instruction.op == Op::rem;
    const bool wants_remainder = instruction.op == Op::rem || instruction.op == Op::remu;
    const x86::Mem saved_rdx = x86::qword_ptr(x86::rsp, host::spill_offset);
    const asmjit::Label by_zero = a_.newLabel();
    const asmjit::Label done = a_.newLabel();

    widen(x86::rax, instruction.rs1, is_signed);
    widen(x86::rcx, instruction.rs2, is_signed);
    a_.test(ecx, ecx);
    a_.jz(by_zero);
    a_.mov(saved_rdx, x86::rdx);
    a_.cqo();
    a_.idiv(x86::rcx);
    a_.mov(eax, wants_remainder ? x86::edx : eax);
    a_.mov(x86::rdx, saved_rdx);
    a_.jmp(done);

    a_.bind(by_zero);
    if (!wants_remainder) {
        a_.mov(eax, -1);
    }
    a_.bind(done);
    write(instruction.rd, eax);
}

void Operations::write(unsigned rd, const Operand& value) {
    if (place_of(rd) != value) {
        a_.emit(Inst::kIdMov, place_of(rd), value);
    }
}

}  // namespace pqvp::models::jit
