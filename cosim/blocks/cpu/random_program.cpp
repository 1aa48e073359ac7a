#include "cosim/blocks/cpu/random_program.h"

#include <map>
#include <utility>
#include <vector>

#include "cosim/blocks/cpu/assembler.h"
#include "cosim/blocks/cpu/test_board.h"
#include "cosim/check/stimulus.h"

namespace pqvp::cosim {
namespace {

using models::Instruction;
using models::Op;
using models::Pmp;
using Word = Assembler::Word;
using A = Assembler;
namespace csr = models::csr;

constexpr Word zero = 0, ra = 1, gp = 3, t0 = 5, t1 = 6, t2 = 7;

// The data, by offset from gp.
constexpr Word saved_t0 = 0, saved_t1 = 4, trap_digest = 8, rounds_left = 12, final_registers = 16;
constexpr Word scratch_middle = 1024, data_size = 1792;

constexpr Word mstatus_mie = 8, mstatus_mpp = 0x1800;
constexpr Word all_interrupts = 0x888;
constexpr Word ram_end = TestBoard::ram_base + TestBoard::ram_size;

// The PMP: entry 0 guards a word of code, these a part of the scratch data, and the last opens all.
constexpr Word first_data_entry = 4, last_data_entry = 11;

/// For each bit operation its encodings, without rd and rs1.
const std::vector<std::vector<Word>>& bit_operation_encodings() {
    static const auto all = [] {
        std::map<Op, std::vector<Word>> by_op;
        for (Word fields = 0; fields < 1U << 16; ++fields) {
            const Word bits =
                fields >> 4 << 20 | (fields & 14) << 11 | (fields % 2 == 0 ? A::op_imm : A::op_reg);
            if (const Op op = models::decode(bits).op; is_bit_operation(op)) {
                by_op[op].push_back(bits);
            }
        }
        std::vector<std::vector<Word>> lists;
        for (auto& [op, encodings] : by_op) {
            lists.push_back(std::move(encodings));
        }
        return lists;
    }();
    return all;
}

class ProgramWriter {
public:
    ProgramWriter(std::uint64_t seed, Portability portability, const Parameters& cpu)
        : random_{seed},
          portable_{portability == Portability::qemu},
          compresses_{models::Isa{cpu.get("isa")}.has(models::Extension::c)},
          pmp_entries_{cpu.get("pmp_entries")} {}

    Bytes write() {
        const Word to_start = a_.jal(zero);
        const Word vectors = trap_handler();
        a_.aim(to_start, a_.here());
        const Word to_setup = a_.jal(zero);

        const Word body = a_.here();
        for (unsigned i = 0; i < 250; ++i) {
            item();
        }
        repeat_from(body);
        print_and_exit();

        // Stores this near to code take another way through the translator.
        constexpr Word setup_size = 400;
        const Word data = (a_.here() + setup_size + random_.pick({0U, 0x1000U})) & ~7U;
        a_.aim(to_setup, a_.here());
        set_up(data, vectors);
        a_.aim(a_.jal(zero), body);

        Bytes image = a_.code();
        image.resize(data - TestBoard::ram_base);
        return concat(image, random_.bytes(data_size));
    }

private:
    Word word() { return static_cast<Word>(random_.word()); }
    Word source() { return random_.one_in(3) ? last_written_ : random_.between(0, 31); }

    Word corner() {
        return random_.one_in(2) ? word()
                                 : random_.pick({0U, 1U, 31U, 32U, 0x7ffU, 0x8000U, 0x7fff'ffffU,
                                                 0x8000'0000U, ~0U, ~1U});
    }

    [[nodiscard]] bool is_free(Word reg) const { return (reserved_ >> reg) % 2 == 0; }

    Word destination() {
        do {
            last_written_ = random_.between(0, 31);
        } while (!is_free(last_written_));
        return last_written_;
    }

    Word temporary() {
        while (destination() == zero) {
        }
        return last_written_;
    }

    /// Keeps random instructions from writing `reg` during `emit`.
    template <typename Emit>
    void reserving(Word reg, Emit emit) {
        const Word before = std::exchange(reserved_, reserved_ | 1U << reg);
        emit();
        reserved_ = before;
    }

    /// A random encoding for which `accept` holds.
    template <typename Accept>
    Instruction draw(bool compressed, Accept accept) {
        while (true) {
            const Instruction instruction = models::decode(compressed ? word() : word() | 3);
            if ((instruction.length == 2) == compressed && is_free(instruction.rd) &&
                accept(instruction)) {
                return instruction;
            }
        }
    }

    void compressed_arithmetic() {
        if (!compresses_) {
            return bit_operation();
        }
        a_.emit(draw(true, [](const Instruction& i) {
                    return i.op == Op::lui || is_arithmetic(i.op);
                }).bits);
    }

    void bit_operation() {
        const auto& encodings =
            bit_operation_encodings()[word() % bit_operation_encodings().size()];
        const Word bits = encodings[word() % encodings.size()] | source() << 15;
        a_.emit(bits | destination() << 7);
    }

    void arithmetic() {
        const Word rs1 = source();
        const Word rs2 = source();
        const Word funct3 = random_.between(0, 7);
        const Word alternate = (funct3 == 0 || funct3 == 5) && random_.one_in(2) ? 0x20 : 0;
        const Word value = corner();
        switch (random_.between(0, 12)) {
            case 0: a_.li(destination(), value); break;
            case 1:
                a_.u_type(value % 2 == 0 ? A::op_lui : A::op_auipc, destination(), value);
                break;
            case 2:
            case 3: a_.r_type(A::op_reg, funct3, alternate, destination(), rs1, rs2); break;
            case 4: a_.r_type(A::op_reg, funct3, 1, destination(), rs1, rs2); break;
            case 5:
            case 6:
                a_.i_type(A::op_imm, funct3, destination(), rs1,
                          funct3 % 4 == 1 ? alternate << 5 | value % 32 : value);
                break;
            case 7:
            case 8:
            case 9: bit_operation(); break;
            default: compressed_arithmetic();
        }
    }

    void some_arithmetic() {
        for (Word count = random_.between(0, 4); count > 0; --count) {
            arithmetic();
        }
    }

    void load_or_store(Word base, Word offset, bool aligned) {
        const Word size_code = random_.between(0, 2);
        offset &= aligned ? ~0U << size_code : ~0U;
        if (random_.one_in(2)) {
            a_.store(size_code, source(), base, offset);
        } else {
            const Word funct3 = size_code < 2 && random_.one_in(2) ? size_code + 4 : size_code;
            a_.load(funct3, destination(), base, offset);
        }
    }

    void memory_accesses() {
        const Word base = temporary();
        const bool aligned = !random_.one_in(6);
        a_.addi(base, gp, scratch_middle + random_.between(0, 63) * (aligned ? 4 : 1));
        if (!portable_ && random_.one_in(8)) {
            a_.li(base, TestBoard::rom_base + scratch_middle);
        }
        reserving(base, [&] {
            for (Word count = random_.between(0, 5); count > 0; --count) {
                load_or_store(base, random_.between(0, 511) - 256, !random_.one_in(12));
                some_arithmetic();
            }
        });
        load_or_store(base, 0, true);
    }

    void compressed_access() {
        const Instruction access = draw(true, [this](const Instruction& i) {
            return (i.op == Op::lw || i.op == Op::sw) && is_free(i.rs1);
        });
        a_.addi(access.rs1, gp, scratch_middle);
        a_.emit(access.bits);
    }

    /// QEMU reports other causes for an atomic instruction that faults.
    void atomic() {
        const Word base = temporary();
        a_.addi(base, gp, scratch_middle + (!portable_ && random_.one_in(6) ? 2 : 4));
        if (!portable_ && random_.one_in(6)) {
            a_.li(base, TestBoard::provoker);
        }
        const Word operand = source();
        Word funct5 = random_.pick({0U, 1U, 3U, 4U, 8U, 12U, 16U, 20U, 24U, 28U});
        if (random_.one_in(3)) {
            reserving(base, [&] { a_.r_type(A::op_amo, 2, 2 << 2, destination(), base, zero); });
            funct5 = 3;  // sc.w
        }
        const Word funct7 = funct5 << 2 | random_.between(0, 3);
        a_.r_type(A::op_amo, 2, funct7, destination(), base, operand);
    }

    void forward_jump() {
        const Word rs1 = source();
        const Word rs2 = source();
        const Word jump = random_.one_in(4)
                              ? a_.jal(destination())
                              : a_.branch(random_.pick({0U, 1U, 4U, 5U, 6U, 7U}), rs1, rs2);
        some_arithmetic();
        if (random_.one_in(3)) {
            memory_accesses();
        }
        a_.aim(jump, a_.here());
    }

    void compressed_jump() {
        const Instruction jump = draw(true, [](const Instruction& i) {
            return (i.op == Op::jal || is_branch(i.op)) && i.imm - 2 < 80;
        });
        a_.emit(jump.bits);
        for (Word offset = 2; offset < jump.imm; offset += 2) {
            compressed_arithmetic();
        }
    }

    /// It skips an instruction, or without C may trap, by a target whose lowest bit may be set.
    void indirect_jump() {
        const Word base = temporary();
        const Word odd = random_.between(0, 1);
        if (!compresses_ || random_.one_in(2)) {
            a_.u_type(A::op_auipc, base, 0);
            const Word offset = compresses_ || random_.one_in(2) ? 10 : 12;
            a_.jalr(random_.one_in(2) ? base : destination(), base, offset + odd);
        } else {
            constexpr Word c_jr = 0x8002, c_jalr = 0x9002;
            a_.li(base, a_.here() + 12 + odd);
            a_.emit((is_free(ra) && random_.one_in(2) ? c_jalr : c_jr) | base << 7);
        }
        compressed_arithmetic();
    }

    void loop() {
        const Word counter = temporary();
        a_.li(counter, random_.between(1, 6));
        const Word top = a_.here();
        reserving(counter, [this] { random_.one_in(2) ? memory_accesses() : forward_jump(); });
        a_.addi(counter, counter, -1);
        a_.aim(a_.branch(A::bne, counter, zero), top);
    }

    /// A loop that walks through the scratch data.
    void walk() {
        const Word counter = temporary();
        const Word stride = random_.pick({1U, 2U, 4U, 4U, 12U, 24U, -2U, -4U, -20U});
        const bool aligned = !random_.one_in(8);
        a_.li(counter, random_.between(1, 20));
        reserving(counter, [&] {
            const Word base = temporary();
            a_.addi(base, gp, scratch_middle + random_.between(0, 15) * (aligned ? 4 : 1));
            const Word top = a_.here();
            reserving(base, [&] {
                load_or_store(base, random_.between(0, 31) - 16, aligned);
                a_.addi(base, base, stride);
                some_arithmetic();
                load_or_store(base, random_.between(0, 31) - 16, aligned);
            });
            a_.addi(counter, counter, -1);
            a_.aim(a_.branch(A::bne, counter, zero), top);
        });
    }

    /// A call of a function that may return past the instruction behind the call.
    void call() {
        const Word around = a_.jal(zero);
        const Word function = a_.here();
        reserving(ra, [this] { random_.one_in(3) ? memory_accesses() : some_arithmetic(); });
        const Word offset = random_.pick({0U, 0U, 4U});
        a_.addi(ra, ra, random_.pick({0U, 0U, 4U}) - offset);
        a_.jalr(zero, ra, offset);
        a_.aim(around, a_.here());
        a_.aim(a_.jal(ra), function);
        bit_operation();
    }

    /// Changes the immediate of an instruction just ahead.
    void self_modification() {
        const Word site = temporary();
        a_.li(site, a_.here() + 16 + 2);
        a_.store(1, source(), site, 0);
        a_.emit(A::fence_i);
        // The store also reaches the upper four bits of rs1.
        a_.addi(destination(), zero, 0);
    }

    void csr_access() {
        const Word number =
            portable_ ? csr::mscratch
            : random_.one_in(4)
                ? random_.pick({0x300U, 0x320U, 0x340U, 0x7a0U, 0xb00U, 0xb80U, 0xc00U, 0xf10U}) +
                      random_.between(6, 32) - 5 * random_.between(0, 1)
                : csr::names()[word() % csr::names().size()].number;
        const Word funct3 = random_.pick({1U, 2U, 3U, 5U, 6U, 7U});
        const Word operand = random_.one_in(3) ? zero : source();
        if (number == csr::mtvec || Pmp::has_csr(number)) {
            a_.csr(A::csrrs, destination(), number, zero);
        } else {
            a_.csr(funct3, destination(), number, operand);
        }
    }

    void trap() {
        const Word base = temporary();
        const Word nowhere = !portable_ && random_.one_in(2) ? ram_end - 2 : TestBoard::unmapped;
        switch (random_.between(0, 4)) {
            case 0:
                a_.emit(compresses_ && random_.one_in(3)
                            ? random_.pick({Word{0x9002}, Word{0}})
                            : random_.pick({A::ecall, A::ebreak, ~Word{0}}));
                break;
            case 1:
                a_.li(base, nowhere);
                a_.load(2, destination(), base, 0);
                a_.store(2, source(), base, 0);
                break;
            case 2:  // The last halfword of RAM begins a 32-bit instruction.
                a_.li(base, nowhere);
                a_.jalr(ra, base, 0);
                break;
            default:
                a_.emit(draw(compresses_ && random_.one_in(2), [](const Instruction& i) {
                            return i.op == Op::illegal;
                        }).bits);
        }
    }

    void raise_later(Word line, Word delay) {
        const Word base = temporary();
        reserving(base, [&] {
            const Word value = temporary();
            a_.li(base, TestBoard::provoker);
            a_.li(value, line + 4 * delay);
            a_.sw(value, base, TestBoard::raise_offset);
        });
    }

    void device_access() {
        const Word base = temporary();
        a_.li(base, TestBoard::provoker);
        load_or_store(base, random_.between(8, 15), !random_.one_in(6));
    }

    void enable_interrupts() {
        const Word mask = temporary();
        a_.li(mask, all_interrupts);
        a_.csr(A::csrrs, zero, csr::mie, mask);
    }

    void sleep() {
        a_.csr(A::csrrci, zero, csr::mstatus, mstatus_mie);
        enable_interrupts();
        const Word line = random_.between(0, 2);
        raise_later(line, random_.between(0, 20));
        a_.emit(A::wfi);
        a_.csr(A::csrrsi, zero, csr::mstatus, mstatus_mie);
    }

    void provocation() {
        const Word line = random_.between(0, 3);
        switch (random_.between(0, 3)) {
            case 0: device_access(); break;
            case 1: sleep(); break;
            default: raise_later(line, random_.between(0, 200));
        }
    }

    /// An address in the scratch data, with at most four trailing ones.
    void load_pmp_address(Word reg) {
        a_.addi(reg, gp, scratch_middle - 256 + random_.between(0, 767));
        a_.srli(reg, reg, 2);
        a_.andi(reg, reg, ~Word{16});
    }

    void protect_data() {
        const Word value = temporary();
        const Word entry = random_.between(first_data_entry, last_data_entry);
        if (random_.one_in(2)) {
            load_pmp_address(value);
            a_.csr(A::csrrw, destination(), Pmp::first_address + entry, value);
        } else {
            a_.li(value, word() & (locks_ && random_.one_in(4) ? ~0U : 0x7f7f'7f7f));
            a_.csr(A::csrrw, destination(), Pmp::first_config + entry / 4, value);
        }
    }

    /// A function with a word whose rights follow a register. Gives its address.
    Word guarded_function() {
        const Word around = a_.jal(zero);
        const Word function = a_.here();
        reserving(ra, [this] {
            some_arithmetic();
            bit_operation();
        });
        const Word guarded = a_.here();
        a_.jalr(zero, ra, 0);
        a_.aim(around, a_.here());
        if (!portable_ && pmp_entries_ == Pmp::most_entries) {
            constexpr Word four_bytes = 0x10;
            a_.li(t0, (guarded - 2) / 4 + random_.between(0, guarded % 4 == 0 ? 1 : 0));
            a_.csr(A::csrrw, zero, Pmp::first_address, t0);
            a_.andi(t0, source(), 7);
            a_.ori(t0, t0, four_bytes);
            a_.csr(A::csrrw, zero, Pmp::first_config, t0);
        }
        return function;
    }

    /// The handler of its `ecall` returns to machine mode.
    void visit_user_mode() {
        const Word function = guarded_function();
        a_.csr(A::csrrci, zero, csr::mstatus, mstatus_mie);
        a_.li(t0, mstatus_mpp);
        a_.csr(A::csrrc, zero, csr::mstatus, t0);
        a_.li(t0, a_.here() + 16);
        a_.csr(A::csrrw, zero, csr::mepc, t0);
        a_.emit(A::mret);
        for (Word count = random_.between(1, 4); count > 0; --count) {
            switch (random_.between(0, 6)) {
                case 0: csr_access(); break;
                case 1: atomic(); break;
                case 2: portable_ ? a_.emit(A::mret) : device_access(); break;
                case 3: loop(); break;
                case 4: memory_accesses(); break;
                default: a_.aim(a_.jal(ra), function);
            }
        }
        a_.emit(A::ecall);
    }

    void item() {
        switch (random_.between(0, 27)) {
            case 0:
            case 1:
            case 2: memory_accesses(); break;
            case 3: compresses_ ? compressed_access() : arithmetic(); break;
            case 4: atomic(); break;
            case 5:
            case 6: forward_jump(); break;
            case 7: compresses_ ? compressed_jump() : arithmetic(); break;
            case 8: indirect_jump(); break;
            case 9: loop(); break;
            case 10: csr_access(); break;
            case 11: trap(); break;
            case 12: modifies_itself_ ? self_modification() : arithmetic(); break;
            case 13: portable_ ? arithmetic() : provocation(); break;
            case 14: a_.i_type(A::op_misc_mem, 0, zero, zero, word()); break;
            case 15: visit_user_mode(); break;
            case 16:
                !portable_&& pmp_entries_ == Pmp::most_entries ? protect_data() : arithmetic();
                break;
            case 17: walk(); break;
            case 18: call(); break;
            default: some_arithmetic();
        }
    }

    /// It may be 0 or the address, and QEMU has had both.
    void clear_value_of_breakpoint() {
        a_.csr(A::csrrs, t0, csr::mcause, zero);
        a_.addi(t0, t0, -static_cast<Word>(models::Cause::breakpoint));
        const Word on_other_cause = a_.branch(A::bne, t0, zero);
        a_.csr(A::csrrw, zero, csr::mtval, zero);
        a_.aim(on_other_cause, a_.here());
    }

    /// Adds the trap to the digest, and goes on behind the instruction, or at ra after a fetch
    /// fault. Gives the address of the vectors.
    Word trap_handler() {
        const Word handler = a_.here();
        a_.sw(t0, gp, saved_t0);
        a_.sw(t1, gp, saved_t1);
        if (portable_) {
            clear_value_of_breakpoint();
        }
        a_.lw(t1, gp, trap_digest);
        for (const Word number :
             {portable_ ? csr::mscratch : csr::mstatus, csr::mtval, csr::mepc, csr::mcause}) {
            a_.slli(t0, t1, 5);
            a_.add(t1, t1, t0);
            a_.csr(A::csrrs, t0, number, zero);
            a_.add(t1, t1, t0);
        }
        a_.sw(t1, gp, trap_digest);

        const Word on_interrupt = a_.branch(A::blt, t0, zero);
        a_.addi(t1, t0, -static_cast<Word>(models::Cause::user_environment_call));
        const Word on_other_cause = a_.branch(A::bne, t1, zero);
        a_.li(t1, mstatus_mpp);
        a_.csr(A::csrrs, zero, csr::mstatus, t1);
        a_.aim(on_other_cause, a_.here());
        a_.addi(t1, t0, -1);
        a_.addi(t0, ra, 0);
        const Word on_fetch_fault = a_.branch(A::beq, t1, zero);
        a_.csr(A::csrrs, t0, csr::mepc, zero);
        a_.load(4, t1, t0, 0);
        a_.addi(t0, t0, 2);
        a_.addi(t1, t1, 1);
        a_.slli(t1, t1, 30);
        const Word on_compressed = a_.branch(A::bne, t1, zero);
        a_.addi(t0, t0, 2);
        a_.aim(on_fetch_fault, a_.here());
        a_.aim(on_compressed, a_.here());
        a_.csr(A::csrrw, zero, csr::mepc, t0);
        const Word restore = a_.here();
        a_.lw(t0, gp, saved_t0);
        a_.lw(t1, gp, saved_t1);
        a_.emit(A::mret);

        a_.aim(on_interrupt, a_.here());
        a_.li(t0, TestBoard::provoker);
        a_.sw(zero, t0, TestBoard::lower_all_offset);
        a_.aim(a_.jal(zero), restore);

        const Word vectors = a_.here();
        for (Word cause = 0; cause < 12; ++cause) {
            a_.aim(a_.jal(zero), handler);
        }
        return vectors;
    }

    void set_up_pmp() {
        constexpr Word open_to_all = 0x1f;
        const Word last = (pmp_entries_ - 1) % Pmp::most_entries;
        load_pmp_address(t0);
        for (Word entry = first_data_entry - 1; entry <= last_data_entry; ++entry) {
            a_.csr(A::csrrw, zero, Pmp::first_address + entry, t0);
        }
        a_.addi(t0, zero, ~Word{0});
        a_.csr(A::csrrw, zero, Pmp::first_address + last, t0);
        a_.li(t0, open_to_all << 8 * (last % 4));
        a_.csr(A::csrrw, zero, Pmp::first_config + last / 4, t0);
    }

    void set_up(Word data, Word vectors) {
        a_.li(t0, vectors + random_.between(0, 1));
        a_.csr(A::csrrw, zero, csr::mtvec, t0);
        a_.li(gp, data);
        set_up_pmp();
        a_.addi(t0, zero, 8);
        a_.sw(t0, gp, rounds_left);
        a_.li(t0, ram_end);
        a_.addi(t1, zero, A::op_imm);
        a_.store(1, t1, t0, -2);
        for (Word reg = 1; reg < 32; ++reg) {
            if (reg != gp) {
                a_.li(reg, corner());
            }
        }
    }

    void repeat_from(Word body) {
        a_.csr(A::csrrci, zero, csr::mstatus, mstatus_mie);
        a_.sw(t0, gp, saved_t0);
        a_.lw(t0, gp, rounds_left);
        a_.addi(t0, t0, -1);
        a_.sw(t0, gp, rounds_left);
        const Word on_last = a_.branch(A::beq, t0, zero);
        a_.lw(t0, gp, saved_t0);
        a_.aim(a_.jal(zero), body);
        a_.aim(on_last, a_.here());
    }

    void print_and_exit() {
        for (Word reg = 0; reg < 32; ++reg) {
            a_.sw(reg, gp, final_registers + 4 * reg);
        }
        a_.li(t0, TestBoard::uart);
        a_.addi(ra, gp, data_size);
        a_.addi(t2, gp, 0);  // The handler needs gp, for data that is locked away.
        const Word top = a_.here();
        a_.load(4, t1, t2, 0);
        a_.store(0, t1, t0, 0);
        a_.addi(t2, t2, 1);
        a_.aim(a_.branch(A::bne, t2, ra), top);
        a_.li(t0, TestBoard::finisher);
        a_.li(t1, 0x5555);
        a_.sw(t1, t0, 0);
        a_.jal(zero);
    }

    Random random_;
    bool portable_;
    bool compresses_;
    Word pmp_entries_;
    bool locks_ = random_.one_in(3);
    /// Most programs do not, so that their translations last.
    bool modifies_itself_ = random_.one_in(4);
    Assembler a_{TestBoard::ram_base};
    Word reserved_ = 1U << gp;
    Word last_written_ = zero;
};

}  // namespace

Bytes random_program(std::uint64_t seed, Portability portability, const Parameters& cpu) {
    return ProgramWriter{seed, portability, cpu}.write();
}

}  // namespace pqvp::cosim
