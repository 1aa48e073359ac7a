#include "cosim/blocks/cpu/restoring_program.h"

#include "cosim/blocks/cpu/assembler.h"
#include "models/cpu/instruction.h"

namespace pqvp::cosim {
namespace {

constexpr unsigned restoring_register = models::reg::t0;
constexpr unsigned dcsr = 0x7b0;  ///< In debug mode, it sets the mode to go back to.

/// In three instructions.
void restore_csr(Assembler& a, unsigned number, std::uint32_t value) {
    a.li(restoring_register, value);
    a.csr(Assembler::csrrw, models::reg::zero, number, restoring_register);
}

/// In nine instructions. The low half is cleared first, so that it cannot carry meanwhile.
void restore_counter(Assembler& a, unsigned low, unsigned high, std::uint64_t value) {
    restore_csr(a, low, 0);
    restore_csr(a, high, models::csr::half_of(value, high));
    restore_csr(a, low, models::csr::half_of(value, low));
}

}  // namespace

Bytes restoring_program(const models::Hart& hart) {
    namespace csr = models::csr;
    Assembler a{0};
    for (const unsigned number : {csr::mstatus, csr::mie, csr::mtvec, csr::mscratch, csr::mepc,
                                  csr::mcause, csr::mtval, csr::mcounteren, csr::mseccfg}) {
        restore_csr(a, number, hart.read_csr(number).value_or(0));
    }
    // The addresses come first, since a configuration may lock them.
    for (unsigned number = models::Pmp::first_address + models::Pmp::most_entries;
         number-- > models::Pmp::first_config;) {
        if (models::Pmp::has_csr(number)) {
            restore_csr(a, number, hart.pmp.read_csr(number));
        }
    }
    restore_csr(a, dcsr, static_cast<std::uint32_t>(hart.mode));

    // The counters run on through the rest of this program, so they start short by that much.
    constexpr unsigned after_minstret = 2 + 1;
    constexpr unsigned after_mcycle = 9 + after_minstret + 1;
    for (unsigned number = 1; number < hart.x.size(); ++number) {
        a.li(number, hart.x[number]);
    }
    restore_counter(a, csr::mcycle, csr::mcycleh, hart.cycle + hart.mcycle_offset - after_mcycle);
    restore_counter(a, csr::minstret, csr::minstreth,
                    hart.retired + hart.minstret_offset - after_minstret);
    a.li(restoring_register, hart.x[restoring_register]);

    if (hart.asleep) {
        a.emit(Assembler::wfi);
    } else {
        const std::uint32_t jump = a.jal(models::reg::zero);
        a.aim(jump, a.here());
    }
    return a.code();
}

}  // namespace pqvp::cosim
