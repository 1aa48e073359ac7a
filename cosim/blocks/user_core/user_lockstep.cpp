#include "cosim/blocks/user_core/user_lockstep.h"

#include <algorithm>
#include <utility>

#include "base/arithmetic.h"
#include "base/error.h"

namespace pqvp::cosim {
namespace {

using models::Cause;
using models::MemoryAccess;
using models::Op;
using models::semantics::Outcome;
using models::semantics::Reply;

/// More than a pipeline holds.
constexpr unsigned longest_interrupt_delay = 64;

/// An access, as the one or two aligned words that it touches.
class WordParts {
public:
    WordParts(std::uint32_t address, unsigned size, std::uint32_t value)
        : shift_{8 * (address % 4)} {
        const std::uint64_t mask = low_bits(8 * size) << shift_;
        const std::uint64_t data = std::uint64_t{value} << shift_ & mask;
        for (const unsigned half : {0, 1}) {
            parts_[half] = {(address & ~3U) + 4 * half,
                            static_cast<std::uint32_t>(mask >> 32 * half),
                            static_cast<std::uint32_t>(data >> 32 * half)};
        }
    }

    WordAccess* begin() { return parts_.data(); }
    WordAccess* end() { return begin() + (parts_[1].mask != 0 ? 2 : 1); }

    [[nodiscard]] std::uint32_t value() const {
        return static_cast<std::uint32_t>((std::uint64_t{parts_[1].data} << 32 | parts_[0].data) >>
                                          shift_);
    }

private:
    unsigned shift_;
    std::array<WordAccess, 2> parts_;
};

}  // namespace

class UserLockstep::Player : public Replay<Player, RvfiRecord> {
public:
    Player(UserLockstep& owner, RvfiRecord& record, Cycle now, bool is_booting)
        : Replay{owner.machine_, record, owner.differences_,
                 is_booting ? 0 : owner.hart_.retired + 1},
          owner_{owner},
          record_{record},
          log_{owner.log_},
          choices_{owner.choices_},
          now_{now} {}

    Outcome execute() {
        const std::optional<Word> bits = owner_.fetch();
        if (!bits) {
            trap(machine_.fetch_fault());
            return Outcome::trapped;
        }
        const models::Instruction& instruction = owner_.decoded_.get(hart_.pc, *bits);
        const auto mask = static_cast<Word>(low_bits(8 * instruction.length));
        expect("the instruction", rtl_.insn & mask, *bits & mask);
        if (differences_.any()) {
            return Outcome::paused;
        }
        step_.instruction = instruction;
        take_operands(instruction);
        if (rtl_.trap != 0 && may_lack(instruction)) [[unlikely]] {
            trap({.cause = Cause::illegal_instruction, .pc = hart_.pc, .value = instruction.bits});
            return Outcome::trapped;
        }
        if (is_csr(instruction.op)) [[unlikely]] {
            return execute_csr(instruction);
        }
        return models::semantics::execute_and_record(machine_, *this, instruction, step_);
    }

    void compare_access() {
        // A core may give the address of the access, or that of its word.
        if (step_.access && rtl_.mem_addr != (step_.access->address & ~3U)) {
            expect("the address", rtl_.mem_addr, step_.access->address);
        }
        if (const auto& access = step_.access; access && access->writes) {
            for (const WordAccess& part :
                 WordParts{access->address, access->size, access->stored}) {
                log_.retire(part, retired());
            }
        }
    }

    void conclude(Outcome /*outcome*/) {
        hart_.cycle = now_;
        if (step_.trap) {
            owner_.trapped_ = step_;
            owner_.trapped_instruction_ = retired();
            if (rtl_.halt != 0 || choices_.has_no_handler()) {
                owner_.take_trap(std::nullopt);
            }
            return;
        }
        choices_.note_result(step_.instruction.rd);
        // A pipeline may retire these before it redirects its fetches. The next record checks them.
        if (step_.instruction.op != Op::mret && step_.instruction.op != Op::fence_i) {
            expect("the next pc", rtl_.pc_wdata, hart_.pc);
        }
        if (ordinal_ != 0) {
            report_step();
        } else {
            --hart_.retired;
        }
    }

    [[nodiscard]] static std::string describe_stray_trap() {
        return "the RTL traps, but the interpreter does not; if the core lacks this instruction, "
               "build the firmware without it";
    }

    Reply load(Word address, unsigned size, Word& value) {
        MemoryAccess access{.address = address, .size = size, .reads = true};
        announce(access);
        const bool ok = read(access);
        value = access.loaded;
        return reply_to(access, ok);
    }

    Reply store(Word address, unsigned size, Word value) {
        const MemoryAccess access{
            .address = address, .size = size, .writes = true, .stored = value};
        announce(access);
        return reply_to(access, write(access));
    }

    Reply modify(Op amo, Word address, Word operand, Word& old) {
        MemoryAccess access{address, 4, true, true, 0, operand};
        announce(access);
        const bool was_read = read(access);
        old = access.loaded;
        access.stored = models::semantics::amo_result(amo, old, operand);
        return reply_to(access, was_read && write(access));
    }

    std::optional<Word> read_csr(unsigned number) {
        const std::optional<Word> own = hart_.read_csr(number);
        const bool is_shown = rtl_.trap == 0 && step_.instruction.rd != 0;
        return own && is_shown ? choices_.read_csr(number, rtl_.rd_wdata) : own;
    }

    /// The core has trapped already, so only a call that ends the run can be served.
    std::optional<Word> serve_ebreak() {
        const auto& handler = machine_.hooks.on_ebreak;
        if (handler && handler() && !machine_.control.verdict()) {
            throw InputError{
                "cpu: {} is a semihosting call, and pqvp cannot answer those in your core; build "
                "the firmware for the UART",
                retired().to_string()};
        }
        return std::nullopt;
    }

    void trap(models::Trap trap) {
        if (is_misaligned_) {
            trap.cause =
                trap.cause == Cause::load_fault ? Cause::load_misaligned : Cause::store_misaligned;
        }
        Replay::trap(trap);
    }

private:
    /// A core may swap its operands, and need not show one that it has no use for.
    void take_operands(const models::Instruction& instruction) {
        const auto operand = [this](unsigned index) {
            if (index == 0 || (index != rtl_.rs1_addr && index != rtl_.rs2_addr)) {
                return hart_.x[index];
            }
            const Word value = index == rtl_.rs1_addr ? rtl_.rs1_rdata : rtl_.rs2_rdata;
            choices_.note_operand(index, value);
            return value;
        };
        const Word first = operand(instruction.rs1);
        const bool is_in_place = instruction.rs2 != 0 && instruction.rs2 == rtl_.rs2_addr &&
                                 instruction.rs2 == instruction.rs1;
        record_.rs2_rdata = is_in_place ? rtl_.rs2_rdata : operand(instruction.rs2);
        record_.rs1_rdata = first;
    }

    /// A core that halts at a trap has no privileged architecture.
    [[nodiscard]] bool may_lack(const models::Instruction& instruction) const {
        const Op op = instruction.op;
        return rtl_.halt != 0 ? is_csr(op) || op == Op::wfi || op == Op::mret || op == Op::fence_i
                              : is_csr(op) && !CoreChoices::is_needed(instruction.imm);
    }

    /// To the hart, a CSR that only the core has is a constant for rd.
    Outcome execute_csr(const models::Instruction& instruction) {
        const bool writes = instruction.writes_csr();
        models::Instruction played = instruction;
        if (!hart_.read_csr(instruction.imm) &&
            !(writes && instruction.imm >= models::csr::first_read_only)) {
            played.op = Op::lui;
            played.imm = rtl_.rd_wdata;
        }
        const Outcome outcome =
            models::semantics::execute_and_record(machine_, *this, played, step_);
        step_.instruction = instruction;
        if (writes && !step_.trap) {
            choices_.note_csr_write(instruction);
        }
        return outcome;
    }

    bool read(MemoryAccess& access) {
        // The result of a load holds the bytes that the core claims to have read.
        WordParts parts{access.address, access.size, rtl_.rd_wdata};
        bool ok = true;
        for (WordAccess& part : parts) {
            if (machine_.memory.is_memory(part.address, 4)) {
                read_memory(part);
            } else if (const std::optional<WordAccess> read = log_.take_device_read(part)) {
                part.data = read->data & part.mask;
                ok = accept(read->answer) && ok;
            } else if (rtl_.trap == 0) {
                differ(fmt::format("it makes no read of {:#010x} on the bus", access.address));
            }
        }
        access.loaded = parts.value();
        return ok && !traps_if_misaligned(access);
    }

    void read_memory(WordAccess& part) {
        const Word held = log_.word_at(part.address) & part.mask;
        const bool is_shown = rtl_.trap == 0 && step_.instruction.rd != 0;
        if (is_shown && held != part.data) {
            log_.blame_missing_write(part.address);
            if (log_.was_read(part)) {
                return;
            }
        }
        part.data = held;
    }

    bool write(const MemoryAccess& access) {
        WordParts parts{access.address, access.size, access.stored};
        bool ok = true;
        for (const WordAccess& part : parts) {
            ok = accept(log_.answer_to(part)) && ok;
        }
        ok = ok && !traps_if_misaligned(access);
        if (!ok) {
            std::ranges::for_each(parts, [this](const WordAccess& part) { log_.forgive(part); });
        }
        return ok;
    }

    /// An error that the core cannot hear of is a crash, since the firmware cannot handle it.
    bool accept(WordAccess::Answer answer) {
        if (answer == WordAccess::Answer::unheard_error) {
            record_.trap = record_.halt = 1;
        }
        return answer == WordAccess::Answer::ok;
    }

    bool traps_if_misaligned(const MemoryAccess& access) {
        is_misaligned_ = rtl_.trap != 0 && access.address % access.size != 0;
        return is_misaligned_;
    }

    Reply reply_to(const MemoryAccess& access, bool ok) {
        if (ok) {
            step_.access = access;
        }
        return ok ? Reply::ok : Reply::fault;
    }

    UserLockstep& owner_;
    RvfiRecord& record_;  ///< rtl_, to be rid of what differs from core to core.
    BusLog& log_;
    CoreChoices& choices_;
    Cycle now_;
    bool is_misaligned_ = false;
};

UserLockstep::UserLockstep(models::Machine& machine, const RvfiPins& pins, const BootCode& boot,
                           Differences& differences)
    : machine_{machine}, pins_{pins}, boot_{boot}, differences_{differences} {}

bool UserLockstep::follow_record(Cycle now, Word levels) {
    RvfiRecord record = pins_.record();
    if (!boot_records_left_) [[unlikely]] {
        boot_records_left_ = boot_.instructions();
        hart_.pc = boot_.instructions() != 0 ? boot_.start() : hart_.pc;
    }
    if (std::exchange(hart_.asleep, false)) {
        machine_.report_wake();
    }
    earlier_lines_[records_++ % earlier_lines_.size()] = std::exchange(lines_, {});
    if (trapped_ || record.intr != 0) [[unlikely]] {
        enter_handler(record);
        if (machine_.fatal_trap || differences_.any()) {
            return true;
        }
    }
    hart_.mip = levels;
    const bool is_booting = *boot_records_left_ != 0;
    Player{*this, record, now, is_booting}.run();
    *boot_records_left_ -= is_booting ? 1 : 0;
    last_record_ = now;

    log_.count_instruction();
    check_interrupt_is_taken();
    if (!machine_.breakpoints.empty() && !trapped_ && machine_.breakpoints.contains(hart_.pc)) {
        machine_.control.pause();
        return true;
    }
    return !is_booting;
}

void UserLockstep::enter_handler(const RvfiRecord& record) {
    if (!trapped_ && fetch()) {
        return enter_interrupt(record);
    }
    if (!trapped_ && record.pc_rdata == hart_.pc) {
        return;
    }
    if (!trapped_) {  // A core need not have a record for what it could not fetch.
        trapped_ = {.cycle = hart_.cycle, .pc = hart_.pc, .trap = machine_.fetch_fault()};
        trapped_instruction_ = next_instruction();
    }
    const Cause cause = trapped_->trap->cause;
    if (!choices_.may_enter(cause, record.pc_rdata)) {
        return differences_.report(fmt::format(
            "{}: its trap ({}) goes to {:#010x} in the RTL, but mtvec is {:#010x}",
            trapped_instruction_.to_string(), to_string(cause), record.pc_rdata, hart_.mtvec));
    }
    take_trap(record.pc_rdata);
}

/// It may be any line that was high, unless a more urgent one was so all the time.
void UserLockstep::enter_interrupt(const RvfiRecord& record) {
    Lines lines;
    for (const Lines& earlier : earlier_lines_) {
        lines = {lines.ever | earlier.ever, lines.always & earlier.always};
    }
    std::optional<Cause> taken;
    Word rivals = 0;
    for (hart_.mip = lines.ever; hart_.takes_interrupt();) {
        const Cause cause = hart_.interrupt_cause();
        const Word line = 1U << static_cast<Word>(cause) % 32;
        if (choices_.may_enter(cause, record.pc_rdata)) {
            taken = taken.value_or(cause);
            rivals |= line;
        }
        hart_.mip &= (lines.always & line) != 0 ? 0 : ~line;
    }
    if (!taken) {
        hart_.mip = lines.ever;
        return differences_.report(fmt::format(
            "before {}: the RTL takes an interrupt to {:#010x}, but {}",
            next_instruction().to_string(), record.pc_rdata,
            hart_.takes_interrupt() ? fmt::format("the {} is due, and mtvec is {:#010x}",
                                                  to_string(hart_.interrupt_cause()), hart_.mtvec)
                                    : "none is pending and enabled"));
    }
    trapped_ = {.cycle = hart_.cycle, .pc = hart_.pc, .trap = {{.cause = *taken, .pc = hart_.pc}}};
    take_trap(record.pc_rdata, rivals);
}

void UserLockstep::take_trap(std::optional<Word> handler, Word rivals) {
    models::Step step = *std::exchange(trapped_, std::nullopt);
    choices_.take_trap(*step.trap, handler, rivals);
    if (machine_.is_observed()) {
        step.next_pc = hart_.pc;
        machine_.report(step);
    }
}

void UserLockstep::check_interrupt_is_taken() {
    records_under_interrupt_ = hart_.takes_interrupt() ? records_under_interrupt_ + 1 : 0;
    if (records_under_interrupt_ > longest_interrupt_delay) {
        differences_.report(fmt::format(
            "before {}: the {} has been pending and enabled for {} instructions, and the RTL does "
            "not take it",
            next_instruction().to_string(), to_string(hart_.interrupt_cause()),
            longest_interrupt_delay));
    }
}

std::optional<UserLockstep::Word> UserLockstep::fetch() const {
    const Word pc = hart_.pc;
    if (boot_records_left_ != 0U) [[unlikely]] {
        return boot_.at(pc);
    }
    if (!machine_.memory.is_executable(pc, 2)) {
        return std::nullopt;
    }
    const Word first = log_.word_at(pc & ~3U) >> 8 * (pc % 4);
    if (pc % 4 == 0 || models::is_compressed(first)) {
        return first;
    }
    return machine_.memory.is_executable(pc + 2, 2)
               ? std::optional{first | log_.word_at(pc + 2) << 16}
               : std::nullopt;
}

Retired UserLockstep::next_instruction() const {
    return {hart_.retired + 1, fetch().value_or(0), hart_.pc, hart_.cycle};
}

bool UserLockstep::is_at_wfi() {
    return !trapped_ && decoded_.get(hart_.pc, fetch().value_or(0)).op == Op::wfi;
}

void UserLockstep::give_up() {
    if (!boot_records_left_) {
        return differences_.report("it fetches, but rvfi_valid never rises");
    }
    if (!trapped_ && !fetch()) {
        trapped_ = {.cycle = hart_.cycle, .pc = hart_.pc, .trap = machine_.fetch_fault()};
    }
    if (trapped_) {
        return take_trap(std::nullopt);
    }
    differences_.report(fmt::format("{}: it does not retire", next_instruction().to_string()));
}

}  // namespace pqvp::cosim
