#include "cosim/blocks/cpu/lockstep.h"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "base/arithmetic.h"
#include "base/bytes.h"
#include "models/cpu/semantics.h"

namespace pqvp::cosim {
namespace {

using models::MemoryAccess;
using models::Op;
using models::Timing;
using models::semantics::Outcome;
using models::semantics::Reply;
using models::semantics::Word;

/// Longer than any device takes to answer.
constexpr Cycles patience = Cycles{1} << 20;

Word low_bytes(Word word, unsigned size) {
    return word & static_cast<Word>(low_bits(8 * size));
}

}  // namespace

class Lockstep::Player : public Replay<Player, RetirementPort> {
public:
    Player(Lockstep& owner, Cycle now)
        : Replay{owner.machine_, owner.port_, owner.differences_, owner.machine_.hart.retired + 1},
          owner_{owner},
          now_{now} {}

    Outcome execute() {
        hart_.mip = rtl_.mip;
        step_.instruction = owner_.decoded_.get(hart_.pc, rtl_.insn);
        machine_.await(step_.instruction);
        step_.cycle = hart_.cycle;
        if (hart_.takes_interrupt()) {
            trap({.cause = hart_.interrupt_cause(), .pc = hart_.pc});
        } else if (!machine_.memory.is_executable(hart_.pc, 2) ||
                   !machine_.memory.is_executable(hart_.pc + step_.instruction.length - 2, 2)) {
            trap(machine_.fetch_fault());
        } else {
            const models::Instruction instruction = step_.instruction;
            return models::semantics::execute_and_record(machine_, *this, instruction, step_);
        }
        step_.instruction = {};
        return Outcome::trapped;
    }

    void compare_access() {
        const MemoryAccess access = step_.access.value_or(MemoryAccess{});
        const auto mask = static_cast<Word>(low_bits(access.size));
        expect("the read mask", rtl_.mem_rmask, access.reads ? mask : 0);
        expect("the write mask", rtl_.mem_wmask, access.writes ? mask : 0);
        if (step_.access) {
            expect("the address", rtl_.mem_addr, access.address);
        }
        if (access.writes) {
            expect("the stored value", low_bytes(rtl_.mem_wdata, access.size), access.stored);
            if (machine_.memory.is_memory(access.address, access.size)) {
                expect("memory after the store", peek(access.address, access.size), access.stored);
            }
        }
    }

    void conclude(Outcome outcome) {
        if (step_.trap) {
            expect("mcause", rtl_.mcause, static_cast<Word>(step_.trap->cause));
            expect("mtval", rtl_.mtval, step_.trap->value);
            if (differences_.any()) {
                return;
            }
            machine_.take_trap(*step_.trap);
        }
        if (!machine_.fatal_trap) {
            expect("the next pc", rtl_.pc_wdata, hart_.pc);
            compare_time(outcome);
        }
        report_step();
    }

    [[nodiscard]] std::string describe_stray_trap() const {
        return fmt::format("the RTL traps ({}), but the interpreter does not",
                           to_string(models::Cause{rtl_.mcause}));
    }

    Reply load(Word address, unsigned size, Word& value) {
        const bool is_memory = machine_.memory.is_memory(address, size);
        value = is_memory ? peek(address, size) : low_bytes(rtl_.mem_rdata, size);
        return perform({.address = address, .size = size, .reads = true, .loaded = value});
    }

    Reply store(Word address, unsigned size, Word value) {
        return perform({.address = address, .size = size, .writes = true, .stored = value});
    }

    Reply modify(Op amo, Word address, Word operand, Word& old) {
        old = rtl_.mem_rdata;
        return perform({.address = address,
                        .size = 4,
                        .reads = true,
                        .writes = true,
                        .loaded = old,
                        .stored = models::semantics::amo_result(amo, old, operand)});
    }

    std::optional<Word> read_csr(unsigned number) {
        const bool is_time = number == models::csr::time || number == models::csr::timeh;
        return is_time ? rtl_.rd_wdata : hart_.read_csr(number);
    }

    std::optional<Word> serve_ebreak() {
        return owner_.ebreak_served_ != 0 ? std::optional{owner_.ebreak_result_} : std::nullopt;
    }

private:
    Reply perform(const MemoryAccess& access) {
        announce(access);
        const bool aligned = (access.address & (access.size - 1)) == 0;
        bool ok = aligned;
        if (machine_.memory.is_memory(access.address, access.size)) {
            ok = !access.writes || !machine_.memory.is_read_only(access.address);
            const Cycles wait = machine_.memory.wait_at(access.address, access.writes);
            hart_.cycle += aligned ? wait : 2 * wait + machine_.timing.core.misaligned;
            if (ok && access.reads && access.writes) {
                hart_.cycle += machine_.memory.wait_at(access.address, false);
            }
        } else if (aligned) {
            hart_.cycle = now_ - Timing::issue;
            ok = rtl_.trap == 0;
        }
        if (ok) {
            step_.access = access;
        }
        return ok ? Reply::ok : Reply::fault;
    }

    Word peek(Word address, unsigned size) {
        std::array<std::uint8_t, 4> bytes{};
        machine_.memory.peek(address, std::span{bytes}.first(size));
        for (const auto& [at, byte] : owner_.as_accessed_) {
            if (at - address < size) {
                bytes[at - address] = byte;
            }
        }
        return static_cast<Word>(load_little_endian(bytes));
    }

    /// A record comes before the refetch that follows a jump.
    void compare_time(Outcome outcome) {
        const bool refetches =
            (outcome != Outcome::next && !hart_.asleep) || step_.instruction.op == Op::fence_i;
        const Cycle retired = now_ + (refetches ? Timing::refetch : 0);
        if (retired != hart_.cycle) {
            differ(fmt::format("it takes {} cycles in the RTL, but {} in the timing table",
                               retired - step_.cycle, hart_.cycle - step_.cycle));
        }
    }

    Lockstep& owner_;
    Cycle now_;
};

Lockstep::Lockstep(models::Machine& machine, Plugin& design) : machine_{machine}, design_{design} {}

void Lockstep::restart() {
    as_accessed_.clear();
    if (machine_.breakpoints.contains(machine_.hart.pc)) {
        machine_.control.pause();
    }
}

void Lockstep::note_access(std::uint32_t address, ByteView bytes) {
    for (const std::uint8_t byte : bytes) {
        as_accessed_.emplace_back(address++, byte);
    }
}

bool Lockstep::follow(Cycle now) {
    models::Hart& hart = machine_.hart;
    const bool between_instructions = port_.valid != 0 || hart.asleep;
    if (port_.valid != 0) {
        Player{*this, now}.run();
        as_accessed_.clear();
    } else if (hart.asleep) {
        hart.cycle = now;
        hart.asleep = sleeping_ != 0;
        if (!hart.asleep) {
            machine_.report_wake();
        }
    } else if (now > std::max(hart.cycle, held_until_) + patience) {
        fail(fmt::format("the instruction at pc {:#010x} has not retired since cycle {}", hart.pc,
                         hart.cycle));
    }
    if (design_.failed()) {
        fail(fmt::format("cycle {}: {}", now, design_.failure()));
    }

    if (between_instructions && !hart.asleep && !machine_.breakpoints.empty() &&
        machine_.breakpoints.contains(hart.pc)) {
        machine_.control.pause();
    }
    const bool was_halted = machine_.control.halted();
    if (ebreak_ != 0 || ebreak_served_ != 0) {
        serve_ebreak();
    }
    // An ebreak that ends the run retires first.
    return (between_instructions && (was_halted || ebreak_served_ == 0)) || differences_.any();
}

void Lockstep::serve_ebreak() {
    const auto& handler = machine_.hooks.on_ebreak;
    const bool asks = ebreak_ != 0 && handler && !machine_.control.verdict();
    if (asks) {
        machine_.await({.op = Op::ebreak});  // The handler may look at the time.
    }
    const std::optional<Word> result = asks ? handler() : std::nullopt;
    ebreak_served_ = result ? 1 : 0;
    ebreak_result_ = result.value_or(0);
    design_.eval();
}

}  // namespace pqvp::cosim
