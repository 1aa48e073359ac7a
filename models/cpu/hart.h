#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "models/common/cycle.h"
#include "models/cpu/isa.h"
#include "models/cpu/pmp.h"
#include "models/cpu/timing.h"
#include "models/cpu/trap.h"

namespace pqvp::models {

namespace csr {

inline constexpr unsigned seed = 0x015, mstatus = 0x300, misa = 0x301, mie = 0x304, mtvec = 0x305,
                          mcounteren = 0x306, mstatush = 0x310, mscratch = 0x340, mepc = 0x341,
                          mcause = 0x342, mtval = 0x343, mip = 0x344, mseccfg = 0x747,
                          mcycle = 0xb00, minstret = 0xb02, mcycleh = 0xb80, minstreth = 0xb82,
                          cycle = 0xc00, time = 0xc01, instret = 0xc02, cycleh = 0xc80,
                          timeh = 0xc81, instreth = 0xc82, mvendorid = 0xf11, marchid = 0xf12,
                          mimpid = 0xf13, mhartid = 0xf14, mconfigptr = 0xf15;

inline constexpr unsigned first_read_only = 0xc00;

/// Where the half that a counter's CSR stands for begins.
constexpr unsigned half_shift(unsigned number) {
    return (number & 0x80) != 0 ? 32 : 0;
}

constexpr std::uint32_t half_of(std::uint64_t counter, unsigned number) {
    return static_cast<std::uint32_t>(counter >> half_shift(number));
}

struct Name {
    unsigned number;
    std::string_view name;
};

/// The CSRs above, and those of the PMP. The hart also has mcountinhibit, menvcfg, the performance
/// counters and the trigger registers, all wired to 0.
std::span<const Name> names();

}  // namespace csr

/// The architectural state.
struct Hart {
    std::array<std::uint32_t, 32> x{};  ///< x[0] must stay 0.
    std::uint32_t pc = 0;
    Pipeline pipeline;
    Isa isa = Isa::all();
    Mode mode = Mode::machine;

    Cycle cycle = 0;            ///< In which the instruction at `pc` issues, unless it stalls.
    std::uint64_t retired = 0;  ///< Unlike `minstret`, firmware cannot write it.
    bool asleep = false;        ///< A `wfi` has retired, and nothing has woken the hart yet.
    bool reserved = false;      ///< By `lr.w`, until `sc.w` or a trap.
    std::uint32_t reserved_address = 0;

    /// The least value other than 0 that was written to sp, under Hooks::count_executions.
    /// The host may set it back.
    std::uint32_t lowest_sp = ~0U;

    /// What the last instruction that switched stacks put into sp, and the extremes of that
    /// other than 0.
    std::uint32_t stack_origin = 0;
    std::uint32_t lowest_stack_origin = ~0U;
    std::uint32_t highest_stack_origin = 0;

    /// How many interrupts have each come straight after the return from the one before.
    std::uint32_t interrupts_in_a_row = 0;
    std::uint64_t retired_before_return = 0;

    bool interrupts_enabled = false;       ///< mstatus.MIE
    bool interrupts_were_enabled = false;  ///< mstatus.MPIE
    Mode previous_mode = Mode::machine;    ///< mstatus.MPP
    bool accesses_as_previous = false;     ///< mstatus.MPRV
    bool user_may_not_wait = false;        ///< mstatus.TW
    bool user_may_seed = false;            ///< mseccfg.USEED
    std::uint32_t mcounteren = 0;
    std::uint32_t mie = 0;
    std::uint32_t mip = 0;
    std::uint32_t mtvec = 0;
    bool mtvec_was_written = false;  ///< Until then, its 0 is not the address of a handler.
    std::uint32_t mscratch = 0;
    std::uint32_t mepc = 0;
    std::uint32_t mcause = 0;
    std::uint32_t mtval = 0;
    std::uint64_t mcycle_offset = 0;    ///< mcycle - cycle
    std::uint64_t minstret_offset = 0;  ///< minstret - retired
    Pmp pmp;

    /// Whose rights loads and stores have.
    [[nodiscard]] Mode data_mode() const { return accesses_as_previous ? previous_mode : mode; }

    /// Whether an instruction can begin at this even address.
    [[nodiscard]] bool is_aligned(std::uint32_t target) const {
        return isa.has(Extension::c) || target % 4 == 0;
    }

    [[nodiscard]] bool user_may_access_csr(unsigned number) const;

    /// Gives nothing for a CSR that does not exist, or that the platform holds, as `time`.
    [[nodiscard]] std::optional<std::uint32_t> read_csr(unsigned number) const;

    /// Fails for a CSR that is read-only or does not exist.
    bool write_csr(unsigned number, std::uint32_t value);

    [[nodiscard]] bool wakes() const { return (mip & mie) != 0; }
    [[nodiscard]] bool takes_interrupt() const {
        return wakes() && (interrupts_enabled || mode == Mode::user);
    }

    /// The most urgent of the interrupts that are pending and enabled.
    [[nodiscard]] Cause interrupt_cause() const;

    [[nodiscard]] std::uint32_t handler_of(Cause cause) const;
    void enter_trap(const Trap& trap);
    void return_from_trap();

    bool operator==(const Hart&) const = default;
};

}  // namespace pqvp::models
