#include "models/cpu/jit/portable_code.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "models/cpu/semantics.h"

namespace pqvp::models::jit::portable {

class Runner {
public:
    using Word = semantics::Word;

    Runner(Machine& machine, Visit& visit) : machine_{machine}, visit_{visit} {
        std::copy_n(visit.registers, scratch, x_.begin());
        x_[scratch] = 0;
    }

    void run(const Routine* routine) {
        while (budget_ >= routine->cost) {
            budget_ -= routine->cost;
            const Operation* const first = routine->operations.data();
            const Operation* const operation = first->perform(first, *this);
            const Departure& departure = *operation->departure;
            budget_ += departure.refund;
            Origin next = departure.next;
            Code code = departure.code;
            if (operation->op == Op::jalr) {
                next = next.moved_to((x_[operation->rs1] + operation->imm) & ~1U);
                code = routine->jump_table->find(next);
            }
            if (code == nullptr || code == &untranslated) {
                return leave(departure.exit, next);
            }
            routine = static_cast<const Routine*>(code);
        }
        leave(Exit::out_of_budget, routine->origin);
    }

    /// Each operation calls the next, and so has a jump of its own for the host to predict. Where
    /// the compiler keeps the calls, the length of a block bounds their depth. A next one that is
    /// `known` needs no jump.
    template <Op op, Op... known>
    static const Operation* perform(const Operation* operation, Runner& runner) {
        if (runner.goes_on(op, *operation)) {
            if constexpr (sizeof...(known) != 0) {
                return perform<known...>(operation + 1, runner);
            }
            return operation[1].perform(operation + 1, runner);
        }
        return is_load(op) || is_store(op) ? try_again(operation, runner) : operation;
    }

private:
    [[gnu::always_inline]] bool goes_on(Op op, const Operation& operation) {
        using semantics::high_half, semantics::less, semantics::less_unsigned, semantics::quotient,
            semantics::remainder, semantics::shift_arithmetic, semantics::signed_value;
        const Word a = x_[operation.rs1];
        const Word b = x_[operation.rs2];
        const Word imm = operation.imm;
        const auto set = [&](Word result) {
            x_[operation.rd] = result;
            return true;
        };
        switch (op) {
            case fetch_lines: return spend(fetch(machine_, *operation.departure->entry, budget_));
            case Op::jal:
            case Op::jalr: return false;

            case Op::beq: return a != b;
            case Op::bne: return a == b;
            case Op::blt: return less(a, b) == 0;
            case Op::bge: return less(a, b) != 0;
            case Op::bltu: return a >= b;
            case Op::bgeu: return a < b;

            case Op::lb: return load<std::int8_t>(operation, a + imm);
            case Op::lh: return load<std::int16_t>(operation, a + imm);
            case Op::lw: return load<Word>(operation, a + imm);
            case Op::lbu: return load<std::uint8_t>(operation, a + imm);
            case Op::lhu: return load<std::uint16_t>(operation, a + imm);
            case Op::sb: return store(a + imm, static_cast<std::uint8_t>(b));
            case Op::sh: return store(a + imm, static_cast<std::uint16_t>(b));
            case Op::sw: return store(a + imm, b);

            case Op::addi: return set(a + imm);
            case Op::slti: return set(less(a, imm));
            case Op::sltiu: return set(less_unsigned(a, imm));
            case Op::xori: return set(a ^ imm);
            case Op::ori: return set(a | imm);
            case Op::andi: return set(a & imm);
            case Op::slli: return set(a << imm);
            case Op::srli: return set(a >> imm);
            case Op::srai: return set(shift_arithmetic(a, imm));

            case Op::add: return set(a + b);
            case Op::sub: return set(a - b);
            case Op::sll: return set(a << (b % 32));
            case Op::slt: return set(less(a, b));
            case Op::sltu: return set(less_unsigned(a, b));
            case Op::xor_: return set(a ^ b);
            case Op::srl: return set(a >> (b % 32));
            case Op::sra: return set(shift_arithmetic(a, b));
            case Op::or_: return set(a | b);
            case Op::and_: return set(a & b);

            case Op::mul: return set(a * b);
            case Op::mulh: return set(high_half(signed_value(a) * signed_value(b)));
            case Op::mulhsu: return set(high_half(signed_value(a) * b));
            case Op::mulhu: return set(high_half(std::uint64_t{a} * b));
            case Op::div: return set(quotient(signed_value(a), signed_value(b)));
            case Op::divu: return set(quotient(a, b));
            case Op::rem: return set(remainder(signed_value(a), signed_value(b)));
            case Op::remu: return set(remainder(a, b));
            default: return set(bit_operation(operation.op, a, b, imm));
        }
    }

    template <typename T>
    [[gnu::always_inline]] bool load(const Operation& operation, Word address) {
        if (!has_flag(address, sizeof(T), AddressSpace::plain_loads)) [[unlikely]] {
            return false;
        }
        T value = 0;
        std::memcpy(&value, std::bit_cast<const void*>(host_offset_ + address), sizeof value);
        x_[operation.rd] = static_cast<Word>(std::int64_t{value});
        return true;
    }

    template <typename T>
    [[gnu::always_inline]] bool store(Word address, T value) {
        if (!has_flag(address, sizeof(T), AddressSpace::plain_stores)) [[unlikely]] {
            return false;
        }
        std::memcpy(std::bit_cast<void*>(host_offset_ + address), &value, sizeof value);
        return true;
    }

    [[nodiscard]] bool has_flag(Word address, unsigned size, std::uint8_t flag) const {
        return address % size == 0 &&
               (granule_flags_[address >> AddressSpace::granule_bits] & flag) != 0;
    }

    /// For an access that is not plain.
    [[gnu::noinline]] static const Operation* try_again(const Operation* operation,
                                                        Runner& runner) {
        runner.visit_.address = runner.x_[operation->rs1] + operation->imm;
        const Block::Entry* entry = operation->departure->entry;
        const bool is_done =
            entry != nullptr &&
            ((entry->lone_access && runner.access_lone(*operation, *entry->lone_access)) ||
             (entry->device_site && runner.call_device(*entry->device_site)));
        return is_done ? operation[1].perform(operation + 1, runner) : operation;
    }

    /// False if the access is not as it was seen to be.
    [[gnu::noinline]] bool access_lone(const Operation& operation, const LoneAccess& lone) {
        const Word address = visit_.address;
        const unsigned size = access_size(operation.op);
        const bool stores = is_store(operation.op);
        if (!has_flag(address, size,
                      stores ? AddressSpace::lone_stores : AddressSpace::lone_loads) ||
            !lone.memory.contains(address, size) || !spend(budget_ - lone.extra_cost)) {
            return false;
        }
        void* const place = std::bit_cast<void*>(lone.host_offset + address);
        if (stores) {
            std::memcpy(place, &x_[operation.rs2], size);
        } else {
            Word value = 0;
            std::memcpy(&value, place, size);
            x_[operation.rd] = (value ^ sign_bit_of(operation.op)) - sign_bit_of(operation.op);
        }
        return true;
    }

    bool call_device(DeviceSite& site) {
        const auto call =
            is_store(site.instruction.op) ? DeviceCalls::call<true> : DeviceCalls::call<false>;
        return spend(call(visit_.device_calls, &site, visit_.address, x_.data(), budget_));
    }

    /// Takes over the budget that is left, if there is any.
    bool spend(std::int64_t left) {
        budget_ = left >= 0 ? left : budget_;
        return left >= 0;
    }

    void leave(Exit exit, Origin next) {
        std::copy_n(x_.begin(), scratch, visit_.registers);
        visit_.budget = budget_;
        visit_.exit = exit;
        visit_.next = next;
    }

    std::array<Word, scratch + 1> x_;
    Machine& machine_;
    Visit& visit_;
    const std::uint8_t* granule_flags_ = visit_.granule_flags;
    std::uintptr_t host_offset_ = visit_.host_offset;
    std::int64_t budget_ = visit_.budget;
};

template <Op... known>
Perform performer_of(Op op) {
    // One serves all bit operations.
    static constexpr auto performers = []<std::size_t... index>(std::index_sequence<index...>) {
        return std::array<Perform, op_count>{
            Runner::perform < is_bit_operation(Op{index}) ? Op::rori : Op{index}, known... > ...};
    }(std::make_index_sequence<static_cast<std::size_t>(Op::remu) + 1>{});
    return performers[static_cast<std::size_t>(op)];
}

void choose_performers(std::span<Operation> operations) {
    Op next = Op::jal;
    for (std::size_t i = operations.size(); i-- > 0;) {
        // These four are among the commonest instructions.
        const Op op = operations[i].op;
        operations[i].perform = next == Op::addi   ? performer_of<Op::addi>(op)
                                : next == Op::add  ? performer_of<Op::add>(op)
                                : next == Op::xor_ ? performer_of<Op::xor_>(op)
                                : next == Op::lw   ? performer_of<Op::lw>(op)
                                                   : performer_of<>(op);
        next = op;
    }
}

void run(Machine& machine, Visit& visit, const Routine& first) {
    Runner{machine, visit}.run(&first);
}

}  // namespace pqvp::models::jit::portable
