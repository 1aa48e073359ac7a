#include "cosim/blocks/user_core/core_choices.h"

#include <fmt/core.h>

#include <utility>

#include "base/arithmetic.h"

namespace pqvp::cosim {
namespace {

namespace csr = models::csr;

constexpr std::uint32_t mstatus_mie = 1U << 3;
constexpr std::uint32_t mstatus_mpie = 1U << 7;

/// A core may align `mtvec` to as much as a page.
constexpr unsigned widest_vector_alignment = 12;

/// In direct mode, or in vectored.
bool is_handler_of(std::uint32_t base, models::Cause cause, std::uint32_t pc) {
    return pc == base ||
           (is_interrupt(cause) && pc == base + 4 * static_cast<std::uint32_t>(cause));
}

}  // namespace

bool CoreChoices::is_needed(unsigned number) {
    return number == csr::mstatus || number == csr::mtvec || number == csr::mepc ||
           number == csr::mcause || number == csr::mscratch || number == csr::mie;
}

CoreChoices::Word CoreChoices::checked_bits(unsigned number, Word shown) const {
    constexpr Word all = ~0U;
    switch (number) {
        case csr::mstatus: return mstatus_mie | (knows_mpie_ ? mstatus_mpie : 0);
        case csr::mscratch: return knows_mscratch_ ? all : 0;
        case csr::mepc: return knows_mepc_ ? all : 0;
        case csr::mtvec: return knows_mtvec_ ? all : 0;
        case csr::mcause: {
            const bool is_rival =
                shown >> 5 == 1U << 26 && (rival_interrupts_ >> shown % 32 & 1) != 0;
            return knows_mcause_ && !is_rival ? all : 0;
        }
        default: return 0;
    }
}

CoreChoices::Word CoreChoices::read_csr(unsigned number, Word shown) {
    const Word checked = checked_bits(number, shown);
    const Word value = (hart_.read_csr(number).value_or(0) & checked) | (shown & ~checked);
    if (number == csr::mtvec) {
        hart_.mtvec = value;
        knows_mtvec_ = true;
        reset_mtvec_ = hart_.mtvec_was_written ? reset_mtvec_ : value;
    } else if (is_needed(number) || number == csr::mtval) {
        hart_.write_csr(number, value);
    }
    return value;
}

void CoreChoices::note_csr_write(const models::Instruction& instruction) {
    const bool replaces =
        instruction.op == models::Op::csrrw || instruction.op == models::Op::csrrwi;
    switch (instruction.imm) {
        case csr::mstatus: knows_mpie_ = knows_mpie_ || replaces; break;
        case csr::mscratch: knows_mscratch_ = knows_mscratch_ || replaces; break;
        case csr::mepc: knows_mepc_ = knows_mepc_ || replaces; break;
        case csr::mcause: knows_mcause_ = false; break;
        case csr::mtvec: knows_mtvec_ = false; break;
        default: break;
    }
}

/// Firmware that borrows `mtvec` puts the value from reset back.
bool CoreChoices::has_own_vector() const {
    return !hart_.mtvec_was_written || hart_.mtvec == reset_mtvec_;
}

bool CoreChoices::has_no_handler() const {
    return !has_own_vector() && !machine_.memory.is_memory(hart_.mtvec & ~3U, 2);
}

bool CoreChoices::may_enter(models::Cause cause, Word pc) const {
    if (knows_mtvec_) {
        return pc == hart_.handler_of(cause);
    }
    for (unsigned bits = 2; bits <= widest_vector_alignment; ++bits) {
        if (is_handler_of(hart_.mtvec & ~static_cast<Word>(low_bits(bits)), cause, pc)) {
            return true;
        }
    }
    return !hart_.mtvec_was_written;
}

void CoreChoices::take_trap(const models::Trap& trap, std::optional<Word> pc, Word rivals) {
    // A vector from reset that points at the entry would only start the firmware over.
    const bool is_handled = pc && !(has_own_vector() && *pc == entry_);
    if (is_handled && !has_own_vector()) {
        warn_of_moved_handler(trap.cause, *pc);
    }
    const Cycle cycle = hart_.cycle;
    const Word mtvec = std::exchange(hart_.mtvec, pc.value_or(0));
    const bool was_written = std::exchange(hart_.mtvec_was_written, is_handled);
    machine_.take_trap(trap);
    hart_.mtvec = mtvec;
    hart_.mtvec_was_written = was_written;
    hart_.cycle = cycle;
    knows_mepc_ = knows_mcause_ = knows_mpie_ = true;
    rival_interrupts_ = rivals;
}

void CoreChoices::warn_of_moved_handler(models::Cause cause, Word pc) {
    if (!is_handler_of(hart_.mtvec & ~3U, cause, pc) && !std::exchange(has_warned_, true)) {
        fmt::print(stderr,
                   "pqvp: cpu: warning: the firmware has set mtvec to {:#010x}, but the core "
                   "aligns that, and takes a trap ({}) to {:#010x}\n",
                   hart_.mtvec, to_string(cause), pc);
    }
}

}  // namespace pqvp::cosim
