#include "models/cpu/hart.h"

#include <deque>
#include <string>
#include <utility>
#include <vector>

namespace pqvp::models {
namespace {

constexpr std::uint32_t mstatus_mie = 1U << 3;
constexpr std::uint32_t mstatus_mpie = 1U << 7;
constexpr std::uint32_t mstatus_mpp = 3U << 11;
constexpr std::uint32_t mstatus_mprv = 1U << 17;
constexpr std::uint32_t mstatus_tw = 1U << 21;
constexpr std::uint32_t mseccfg_useed = 1U << 8;
constexpr std::uint32_t cycle_time_and_instret = 7;

std::uint32_t misa_of(Isa isa) {
    using enum Extension;
    const auto letter = [](char name, bool present) { return present ? 1U << (name - 'A') : 0; };
    constexpr std::uint32_t width_32 = 1U << 30;
    return width_32 | letter('I', true) | letter('U', true) | letter('M', isa.has(m)) |
           letter('A', isa.has(a)) | letter('C', isa.has(c)) |
           letter('B', isa.covers(Isa::of({zba, zbb, zbs})));
}

constexpr std::uint32_t bit(Interrupt interrupt) {
    return 1U << static_cast<unsigned>(interrupt);
}

constexpr std::uint32_t all_interrupts =
    bit(Interrupt::software) | bit(Interrupt::timer) | bit(Interrupt::external);

constexpr bool is_wired_to_zero(unsigned number) {
    const auto within = [number](unsigned first, unsigned last) {
        return number >= first && number <= last;
    };
    return number == csr::mstatush || number == 0x320 ||    // mcountinhibit
           number == 0x30a || number == 0x31a ||            // menvcfg
           number == 0x757 ||                               // mseccfgh
           within(0x323, 0x33f) ||                          // mhpmevent
           within(0x7a0, 0x7a3) ||                          // tselect, tdata
           within(0xb03, 0xb1f) || within(0xb83, 0xb9f) ||  // mhpmcounter
           within(csr::mvendorid, csr::mconfigptr);
}

/// Changes `offset` so that one half of the counter `count + offset` becomes `value`.
void write_counter(std::uint64_t& offset, std::uint64_t count, unsigned number,
                   std::uint32_t value) {
    const unsigned shift = csr::half_shift(number);
    const std::uint64_t kept = (count + offset) & ~(std::uint64_t{0xffff'ffff} << shift);
    offset = (kept | std::uint64_t{value} << shift) - count;
}

}  // namespace

std::span<const csr::Name> csr::names() {
    static constexpr auto single = std::to_array<Name>({
        {seed, "seed"},           {mstatus, "mstatus"},
        {misa, "misa"},           {mie, "mie"},
        {mtvec, "mtvec"},         {mcounteren, "mcounteren"},
        {mstatush, "mstatush"},   {mscratch, "mscratch"},
        {mepc, "mepc"},           {mcause, "mcause"},
        {mtval, "mtval"},         {mip, "mip"},
        {mseccfg, "mseccfg"},     {mcycle, "mcycle"},
        {minstret, "minstret"},   {mcycleh, "mcycleh"},
        {minstreth, "minstreth"}, {cycle, "cycle"},
        {time, "time"},           {instret, "instret"},
        {cycleh, "cycleh"},       {timeh, "timeh"},
        {instreth, "instreth"},   {mvendorid, "mvendorid"},
        {marchid, "marchid"},     {mimpid, "mimpid"},
        {mhartid, "mhartid"},     {mconfigptr, "mconfigptr"},
    });
    static const std::vector<Name> known = [] {
        std::vector<Name> all{single.begin(), single.end()};
        static std::deque<std::string> texts;
        const auto add = [&all](unsigned first, const std::string& stem, unsigned count) {
            for (unsigned i = 0; i < count; ++i) {
                all.push_back({first + i, texts.emplace_back(stem + std::to_string(i))});
            }
        };
        add(Pmp::first_config, "pmpcfg", Pmp::most_entries / 4);
        add(Pmp::first_address, "pmpaddr", Pmp::most_entries);
        return all;
    }();
    return known;
}

std::string_view to_string(Cause cause) {
    switch (cause) {
        case Cause::fetch_misaligned: return "misaligned jump";
        case Cause::fetch_fault: return "instruction access fault";
        case Cause::illegal_instruction: return "illegal instruction";
        case Cause::breakpoint: return "breakpoint";
        case Cause::load_misaligned: return "misaligned load";
        case Cause::load_fault: return "load access fault";
        case Cause::store_misaligned: return "misaligned store";
        case Cause::store_fault: return "store access fault";
        case Cause::user_environment_call: return "environment call from user mode";
        case Cause::environment_call: return "environment call";
        case Cause::software_interrupt: return "software interrupt";
        case Cause::timer_interrupt: return "timer interrupt";
        case Cause::external_interrupt: return "external interrupt";
    }
    return "unknown cause";
}

bool Hart::user_may_access_csr(unsigned number) const {
    const bool is_counter = (number & ~0x9fU) == csr::cycle;
    return is_counter ? (mcounteren >> number % 32 & 1) != 0 : number == csr::seed && user_may_seed;
}

std::optional<std::uint32_t> Hart::read_csr(unsigned number) const {
    if (Pmp::has_csr(number)) {
        return pmp.read_csr(number);
    }
    switch (number) {
        case csr::mstatus:
            return (interrupts_enabled ? mstatus_mie : 0) |
                   (interrupts_were_enabled ? mstatus_mpie : 0) |
                   (previous_mode == Mode::machine ? mstatus_mpp : 0) |
                   (accesses_as_previous ? mstatus_mprv : 0) | (user_may_not_wait ? mstatus_tw : 0);
        case csr::misa: return misa_of(isa);
        case csr::mcounteren: return mcounteren;
        case csr::mseccfg: return user_may_seed ? mseccfg_useed : 0;
        case csr::mie: return mie;
        case csr::mtvec: return mtvec;
        case csr::mscratch: return mscratch;
        case csr::mepc: return mepc;
        case csr::mcause: return mcause;
        case csr::mtval: return mtval;
        case csr::mip: return mip;
        case csr::mcycle:
        case csr::mcycleh:
        case csr::cycle:
        case csr::cycleh: return csr::half_of(cycle + mcycle_offset, number);
        case csr::minstret:
        case csr::minstreth:
        case csr::instret:
        case csr::instreth: return csr::half_of(retired + minstret_offset, number);
        default: return is_wired_to_zero(number) ? std::optional{0U} : std::nullopt;
    }
}

bool Hart::write_csr(unsigned number, std::uint32_t value) {
    if (Pmp::has_csr(number)) {
        pmp.write_csr(number, value);
        return true;
    }
    switch (number) {
        case csr::mstatus:
            interrupts_enabled = (value & mstatus_mie) != 0;
            interrupts_were_enabled = (value & mstatus_mpie) != 0;
            previous_mode = (value & mstatus_mpp) == mstatus_mpp ? Mode::machine : Mode::user;
            accesses_as_previous = (value & mstatus_mprv) != 0;
            user_may_not_wait = (value & mstatus_tw) != 0;
            break;
        case csr::mcounteren: mcounteren = value & cycle_time_and_instret; break;
        case csr::mseccfg:
            user_may_seed = isa.has(Extension::zkr) && (value & mseccfg_useed) != 0;
            break;
        case csr::misa:
        case csr::mip: break;
        case csr::mie: mie = value & all_interrupts; break;
        case csr::mtvec:
            mtvec = value & ~2U;
            mtvec_was_written = true;
            break;
        case csr::mscratch: mscratch = value; break;
        case csr::mepc: mepc = value & (isa.has(Extension::c) ? ~1U : ~3U); break;
        case csr::mcause: mcause = value; break;
        case csr::mtval: mtval = value; break;
        case csr::mcycle:
        case csr::mcycleh: write_counter(mcycle_offset, cycle, number, value); break;
        case csr::minstret:
        case csr::minstreth: write_counter(minstret_offset, retired, number, value); break;
        default: return is_wired_to_zero(number) && number < csr::first_read_only;
    }
    return true;
}

Cause Hart::interrupt_cause() const {
    const std::uint32_t pending = mip & mie;
    if ((pending & bit(Interrupt::external)) != 0) {
        return Cause::external_interrupt;
    }
    return (pending & bit(Interrupt::software)) != 0 ? Cause::software_interrupt
                                                     : Cause::timer_interrupt;
}

std::uint32_t Hart::handler_of(Cause cause) const {
    const bool vectored = (mtvec & 1) != 0 && is_interrupt(cause);
    return (mtvec & ~3U) + (vectored ? 4 * static_cast<std::uint32_t>(cause) : 0);
}

void Hart::enter_trap(const Trap& trap) {
    const bool follows_return = is_interrupt(trap.cause) && retired <= retired_before_return + 1;
    interrupts_in_a_row = follows_return ? interrupts_in_a_row + 1 : 0;
    mepc = trap.pc;
    mcause = static_cast<std::uint32_t>(trap.cause);
    mtval = trap.value;
    interrupts_were_enabled = interrupts_enabled;
    interrupts_enabled = false;
    previous_mode = std::exchange(mode, Mode::machine);
    pipeline = {};
    reserved = false;
    pc = handler_of(trap.cause);
}

void Hart::return_from_trap() {
    interrupts_enabled = interrupts_were_enabled;
    interrupts_were_enabled = true;
    mode = std::exchange(previous_mode, Mode::user);
    accesses_as_previous = accesses_as_previous && mode == Mode::machine;
    pipeline = {};
    reserved = false;
    retired_before_return = retired;
    pc = mepc;
}

}  // namespace pqvp::models
