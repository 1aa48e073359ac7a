#pragma once

#include <cstdint>
#include <optional>

#include "models/cpu/machine.h"

namespace pqvp::cosim {

/// What RISC-V leaves to a core, learnt from what the core shows and given to the hart: the values
/// after reset, the CSRs that are its own, and where its traps go.
class CoreChoices {
public:
    using Word = std::uint32_t;

    explicit CoreChoices(models::Machine& machine) : machine_{machine}, hart_{machine.hart} {}

    /// The core has read this from a register. It stands if nothing has written the register yet.
    void note_operand(unsigned index, Word value) {
        if ((known_registers_ >> index & 1) == 0) [[unlikely]] {
            hart_.x[index] = value;
            note_result(index);
        }
    }
    void note_result(unsigned index) { known_registers_ |= 1U << index; }

    /// Whether each core that has traps must have this CSR.
    static bool is_needed(unsigned number);

    /// The value of one of the hart's CSRs, with the bits that are the core's own from `shown`.
    Word read_csr(unsigned number, Word shown);
    void note_csr_write(const models::Instruction& instruction);

    /// Whether the firmware has sent its traps to no memory, whatever the core makes of `mtvec`.
    [[nodiscard]] bool has_no_handler() const;

    /// Whether a core may send a trap of this cause to `pc`.
    [[nodiscard]] bool may_enter(models::Cause cause, Word pc) const;

    /// Moves the hart into the handler at `pc`, or ends the run if that is none. Of an interrupt,
    /// `mcause` may name any of the lines in `rivals`.
    void take_trap(const models::Trap& trap, std::optional<Word> pc, Word rivals = 0);

private:
    [[nodiscard]] Word checked_bits(unsigned number, Word shown) const;
    [[nodiscard]] bool has_own_vector() const;
    void warn_of_moved_handler(models::Cause cause, Word pc);

    models::Machine& machine_;
    models::Hart& hart_;
    Word entry_ = hart_.pc;
    Word known_registers_ = 1;
    bool knows_mscratch_ = false;
    bool knows_mepc_ = false;
    bool knows_mcause_ = false;
    bool knows_mpie_ = false;
    bool knows_mtvec_ = false;  ///< It was read after it was last written.
    std::optional<Word> reset_mtvec_;
    Word rival_interrupts_ = 0;
    bool has_warned_ = false;
};

}  // namespace pqvp::cosim
