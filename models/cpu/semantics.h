#pragma once

#include <algorithm>
#include <cstdint>

#include "models/cpu/bit_operations.h"
#include "models/cpu/instruction.h"
#include "models/cpu/machine.h"

/// What each instruction does to the hart.
namespace pqvp::models::semantics {

using Word = std::uint32_t;

constexpr std::int64_t signed_value(Word word) {
    return static_cast<std::int32_t>(word);
}
constexpr Word high_half(std::uint64_t product) {
    return static_cast<Word>(product >> 32);
}
constexpr Word less(Word a, Word b) {
    return signed_value(a) < signed_value(b) ? 1 : 0;
}
constexpr Word less_unsigned(Word a, Word b) {
    return a < b ? 1 : 0;
}
constexpr Word shift_arithmetic(Word a, Word b) {
    return static_cast<Word>(signed_value(a) >> (b % 32));
}

// In 64 bits, the most negative number by -1 does not overflow, and truncates to what RISC-V asks.
constexpr Word quotient(std::int64_t a, std::int64_t b) {
    return static_cast<Word>(b == 0 ? -1 : a / b);
}
constexpr Word remainder(std::int64_t a, std::int64_t b) {
    return static_cast<Word>(b == 0 ? a : a % b);
}

constexpr Word amo_result(Op op, Word old, Word operand) {
    switch (op) {
        case Op::amoadd: return old + operand;
        case Op::amoxor: return old ^ operand;
        case Op::amoand: return old & operand;
        case Op::amoor: return old | operand;
        case Op::amomin: return less(old, operand) != 0 ? old : operand;
        case Op::amomax: return less(old, operand) != 0 ? operand : old;
        case Op::amominu: return std::min(old, operand);
        case Op::amomaxu: return std::max(old, operand);
        default: return operand;
    }
}

enum class Reply { ok, fault, paused };

enum class Outcome {
    next,    ///< It retired, and the one behind it follows.
    jumped,  ///< It retired, and the hart is elsewhere or asleep.
    trapped,
    paused  ///< A watch stopped it, and nothing has changed.
};

/// Executes one instruction. `Outside` is the world beyond the hart:
///
///     Reply load(Word address, unsigned size, Word& value);     // These three add
///     Reply store(Word address, unsigned size, Word value);     // any wait to the
///     Reply modify(Op amo, Word address, Word operand, Word& old);  // hart's cycle.
///     std::optional<Word> read_csr(unsigned number);
///     std::optional<Word> serve_ebreak();
///     void trap(const Trap&);
///
/// All of it is inlined, so that its members stay in the host's registers.
template <typename Outside>
class Execution {
public:
    Execution(Machine& machine, Outside& outside, const Instruction& instruction)
        : machine_{machine}, hart_{machine.hart}, outside_{outside}, instruction_{instruction} {}

    [[gnu::always_inline]] Outcome run() {
        const Word a = hart_.x[instruction_.rs1];
        const Word b = hart_.x[instruction_.rs2];
        const Word imm = instruction_.imm;
        switch (instruction_.op) {
            case Op::illegal: return illegal();
            case Op::lui: return retire(imm);
            case Op::auipc: return retire(hart_.pc + imm);
            case Op::jal: return jump(hart_.pc + imm);
            case Op::jalr: return jump((a + imm) & ~1U);

            case Op::beq: return branch(a == b);
            case Op::bne: return branch(a != b);
            case Op::blt: return branch(less(a, b) != 0);
            case Op::bge: return branch(less(a, b) == 0);
            case Op::bltu: return branch(a < b);
            case Op::bgeu: return branch(a >= b);

            case Op::lb: return load<std::int8_t>(a + imm);
            case Op::lh: return load<std::int16_t>(a + imm);
            case Op::lw: return load<Word>(a + imm);
            case Op::lbu: return load<std::uint8_t>(a + imm);
            case Op::lhu: return load<std::uint16_t>(a + imm);
            case Op::sb: return store<std::uint8_t>(a + imm, b);
            case Op::sh: return store<std::uint16_t>(a + imm, b);
            case Op::sw: return store<Word>(a + imm, b);

            case Op::addi: return retire(a + imm);
            case Op::slti: return retire(less(a, imm));
            case Op::sltiu: return retire(less_unsigned(a, imm));
            case Op::xori: return retire(a ^ imm);
            case Op::ori: return retire(a | imm);
            case Op::andi: return retire(a & imm);
            case Op::slli: return retire(a << imm);
            case Op::srli: return retire(a >> imm);
            case Op::srai: return retire(shift_arithmetic(a, imm));

            case Op::add: return retire(a + b);
            case Op::sub: return retire(a - b);
            case Op::sll: return retire(a << (b % 32));
            case Op::slt: return retire(less(a, b));
            case Op::sltu: return retire(less_unsigned(a, b));
            case Op::xor_: return retire(a ^ b);
            case Op::srl: return retire(a >> (b % 32));
            case Op::sra: return retire(shift_arithmetic(a, b));
            case Op::or_: return retire(a | b);
            case Op::and_: return retire(a & b);

            case Op::mul: return retire(a * b);
            case Op::mulh: return retire(high_half(signed_value(a) * signed_value(b)));
            case Op::mulhsu: return retire(high_half(signed_value(a) * b));
            case Op::mulhu: return retire(high_half(std::uint64_t{a} * b));
            case Op::div: return divide(quotient(signed_value(a), signed_value(b)), b);
            case Op::divu: return divide(quotient(a, b), b);
            case Op::rem: return divide(remainder(signed_value(a), signed_value(b)), b);
            case Op::remu: return divide(remainder(a, b), b);

            case Op::csrrw:
            case Op::csrrs:
            case Op::csrrc: return access_csr(a);
            case Op::csrrwi:
            case Op::csrrsi:
            case Op::csrrci: return access_csr(instruction_.csr_source());

            case Op::fence: return retire(0);
            case Op::fence_i: return fence_i();
            case Op::ecall:
                return trap(in_user_mode() ? Cause::user_environment_call : Cause::environment_call,
                            0);
            case Op::ebreak: return ebreak();
            case Op::mret: return mret();
            case Op::wfi: return wfi();
            case Op::mark: return mark(a);
            default:
                return is_bit_operation(instruction_.op)
                           ? retire(bit_operation(instruction_.op, a, b, imm))
                           : atomic(a, b);
        }
    }

private:
    [[nodiscard]] bool in_user_mode() const { return hart_.mode == Mode::user; }

    [[gnu::always_inline]] Outcome retire(Word result) {
        hart_.x[instruction_.rd] = result;
        hart_.x[0] = 0;
        if (instruction_.switches_stack()) [[unlikely]] {
            hart_.stack_origin = result;
            if (result != 0) {
                hart_.lowest_stack_origin = std::min(hart_.lowest_stack_origin, result);
                hart_.highest_stack_origin = std::max(hart_.highest_stack_origin, result);
            }
        }
        hart_.pc += instruction_.length;
        hart_.cycle += machine_.timing.of(instruction_.op);
        ++hart_.retired;
        return Outcome::next;
    }

    [[gnu::always_inline]] Outcome divide(Word result, Word divisor) {
        if (const Cycles early = machine_.timing.core.divide_by_zero; divisor == 0 && early != 0) {
            hart_.cycle += early - machine_.timing.of(instruction_.op);
        }
        return retire(result);
    }

    [[gnu::always_inline]] Outcome jump(Word target, Cycles longer = 0) {
        if (!hart_.is_aligned(target)) [[unlikely]] {
            return trap(Cause::fetch_misaligned, target);
        }
        retire(hart_.pc + instruction_.length);
        hart_.pc = target;
        hart_.cycle += longer;
        hart_.pipeline = {};
        return Outcome::jumped;
    }

    [[gnu::always_inline]] Outcome branch(bool taken) {
        return taken ? jump(hart_.pc + instruction_.imm, machine_.timing.taken) : retire(0);
    }

    [[gnu::always_inline]] Outcome trap(Cause cause, Word value) {
        outside_.trap({.cause = cause, .pc = hart_.pc, .value = value});
        return Outcome::trapped;
    }

    [[gnu::always_inline]] Outcome illegal() {
        return trap(Cause::illegal_instruction, instruction_.bits);
    }

    [[gnu::always_inline]] Outcome finish_access(Reply reply, Word result, Cause fault,
                                                 Word address) {
        if (reply == Reply::ok) [[likely]] {
            return retire(result);
        }
        return reply == Reply::paused ? Outcome::paused : trap(fault, address);
    }

    template <typename T>
    [[gnu::always_inline]] Outcome load(Word address) {
        Word value = 0;
        const Reply reply = machine_.memory.permits(address, sizeof(T), Pmp::read)
                                ? outside_.load(address, sizeof(T), value)
                                : Reply::fault;
        const auto extended = static_cast<Word>(std::int64_t{static_cast<T>(value)});
        return finish_access(reply, extended, Cause::load_fault, address);
    }

    template <typename T>
    [[gnu::always_inline]] Outcome store(Word address, Word value) {
        const Reply reply = machine_.memory.permits(address, sizeof(T), Pmp::write)
                                ? outside_.store(address, sizeof(T), static_cast<T>(value))
                                : Reply::fault;
        return finish_access(reply, 0, Cause::store_fault, address);
    }

    /// Atomic instructions work on aligned words of memory alone.
    [[gnu::always_inline]] Outcome atomic(Word address, Word operand) {
        const Op op = instruction_.op;
        const Cause fault = op == Op::lr ? Cause::load_fault : Cause::store_fault;
        if (address % 4 != 0) {
            return trap(op == Op::lr ? Cause::load_misaligned : Cause::store_misaligned, address);
        }
        if (!machine_.memory.is_memory(address, 4) ||
            !machine_.memory.permits(address, 4, op == Op::lr ? Pmp::read : Pmp::write)) {
            return trap(fault, address);
        }

        Word result = 0;
        Reply reply = Reply::ok;
        if (is_amo(op)) {
            reply = outside_.modify(op, address, operand, result);
        } else if (op == Op::lr) {
            reply = outside_.load(address, 4, result);
        } else if (hart_.reserved && hart_.reserved_address == address) {
            reply = outside_.store(address, 4, operand);
        } else {
            result = 1;
        }
        if (reply == Reply::ok && !is_amo(op)) {
            hart_.reserved = op == Op::lr;
            hart_.reserved_address = address;
        }
        return finish_access(reply, result, fault, address);
    }

    [[gnu::always_inline]] Outcome access_csr(Word operand) {
        const Op op = instruction_.op;
        const unsigned number = instruction_.imm;
        if (in_user_mode() && !hart_.user_may_access_csr(number)) {
            return illegal();
        }
        if (number == csr::seed) {
            return poll_entropy();
        }
        const std::optional<Word> old = outside_.read_csr(number);
        if (!old) {
            return illegal();
        }
        if (instruction_.writes_csr()) {
            const bool replaces = op == Op::csrrw || op == Op::csrrwi;
            const bool sets = op == Op::csrrs || op == Op::csrrsi;
            const Word changed = sets ? *old | operand : *old & ~operand;
            if (!hart_.write_csr(number, replaces ? operand : changed)) {
                return illegal();
            }
            follow_csr_write(number, replaces || sets);
        }
        return retire(*old);
    }

    [[gnu::always_inline]] void follow_csr_write(unsigned number, bool may_set_bits) {
        // A write to a counter takes the place of this instruction's increment.
        hart_.mcycle_offset -= number == csr::mcycle || number == csr::mcycleh ? 1 : 0;
        hart_.minstret_offset -= number == csr::minstret || number == csr::minstreth ? 1 : 0;

        if (Pmp::has_csr(number)) {
            machine_.follow_pmp();
        } else if (number == csr::mstatus) {
            machine_.follow_mode();
        }
        if (may_set_bits &&
            (number == csr::mstatus || number == csr::mie || Pmp::has_csr(number))) {
            hart_.cycle += machine_.timing.core.csr_flush;
        }
    }

    /// `seed` is a register of the entropy source, which the PMP does not guard. Zkr asks for a
    /// write, and ignores its value.
    [[gnu::always_inline]] Outcome poll_entropy() {
        if (!instruction_.writes_csr()) {
            return illegal();
        }
        const Word address = machine_.config.seed_address;
        Word value = 0;
        const Reply reply = outside_.load(address, 4, value);
        return finish_access(reply, value, Cause::load_fault, address);
    }

    [[gnu::always_inline]] Outcome fence_i() {
        machine_.memory.doubt_code();  // For a stranger's stores. Ours are seen anyway.
        machine_.icache.invalidate();
        hart_.pipeline = {};
        return retire(0);
    }

    [[gnu::always_inline]] Outcome ebreak() {
        const std::optional<Word> result = outside_.serve_ebreak();
        if (!result) {
            return trap(Cause::breakpoint, 0);
        }
        hart_.x[reg::a0] = *result;
        return retire(0);
    }

    [[gnu::always_inline]] Outcome mret() {
        if (in_user_mode()) {
            return illegal();
        }
        retire(0);
        hart_.return_from_trap();
        machine_.follow_mode();
        return Outcome::jumped;
    }

    [[gnu::always_inline]] Outcome wfi() {
        if (in_user_mode() && hart_.user_may_not_wait) {
            return illegal();
        }
        hart_.asleep = !hart_.wakes();
        retire(0);
        return hart_.asleep ? Outcome::jumped : Outcome::next;
    }

    [[gnu::always_inline]] Outcome mark(Word value) {
        for (const auto& listener : machine_.hooks.on_mark) {
            listener(instruction_.imm, value, hart_.cycle);
        }
        return retire(0);
    }

    Machine& machine_;
    Hart& hart_;
    Outside& outside_;
    const Instruction& instruction_;
};

/// Executes `instruction`, and fills in all of `step` but its access and its trap.
template <typename Outside>
[[gnu::always_inline]] inline Outcome execute_and_record(Machine& machine, Outside& outside,
                                                         const Instruction& instruction,
                                                         Step& step) {
    const Hart& hart = machine.hart;
    step.instruction = instruction;
    step.rs1_value = hart.x[instruction.rs1];
    step.rs2_value = hart.x[instruction.rs2];
    const Outcome outcome = Execution{machine, outside, instruction}.run();
    step.rd_value = hart.x[instruction.rd];
    if (instruction.op == Op::ebreak && outcome == Outcome::next) [[unlikely]] {
        step.instruction.rd = reg::a0;
        step.rd_value = hart.x[reg::a0];
    }
    return outcome;
}

}  // namespace pqvp::models::semantics
