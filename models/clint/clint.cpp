#include "models/clint/clint.h"

namespace pqvp::models {
namespace {

namespace offset {
constexpr std::uint32_t msip = 0x0000;
constexpr std::uint32_t mtimecmp = 0x4000;
constexpr std::uint32_t mtime = 0xbff8;
}  // namespace offset

constexpr auto registers = std::to_array<regs::Register>({
    {"msip", offset::msip, regs::Access::read_write},
    {"mtimecmp", offset::mtimecmp, regs::Access::read_write},
    {"mtimecmph", offset::mtimecmp + 4, regs::Access::read_write},
    {"mtime", offset::mtime, regs::Access::read_write},
    {"mtimeh", offset::mtime + 4, regs::Access::read_write},
});

}  // namespace

const regs::Layout Clint::layout{
    .name = "clint", .base_address = 0x0200'0000, .registers = registers};

Parameters Clint::default_parameters() {
    return {"clint", {{"divider", 10, 1, 65535, "CPU cycles in one tick of mtime"}}};
}

/// A 64-bit register as two words. A write replaces one half of what the next cycle would show.
void Clint::add_halves(std::uint32_t offset, auto value, auto write) {
    for (const unsigned shift : {0U, 32U}) {
        const auto read_half = [=](Cycle now) {
            return static_cast<std::uint32_t>(value(now) >> shift);
        };
        const auto write_half = [=, this](std::uint64_t half, Cycle now) {
            write((value(now + 1) & ~(0xffff'ffffULL << shift)) | half << shift, now + 1);
            update_timer(now + 1);
        };
        add_register(offset + shift / 8, {.value = read_half, .write = write_half});
    }
}

Clint::Clint(const sc_core::sc_module_name& name, Clock& clock, const Parameters& parameters)
    : Peripheral{name, clock},
      divider_{parameters.get("divider")},
      last_tick_{clock.last_cycle() / divider_},
      alarm_{clock.agenda(), Agenda::Phase::devices, [this](Cycle now) { update_timer(now + 1); }} {
    add_register(offset::msip,
                 {.value = [this](Cycle) { return software_irq.level() ? 1U : 0U; },
                  .write = [this](std::uint32_t value,
                                  Cycle now) { software_irq.drive((value & 1) != 0, now + 1); }});
    add_halves(
        offset::mtimecmp, [this](Cycle) { return mtimecmp_; },
        [this](std::uint64_t value, Cycle) { mtimecmp_ = value; });
    add_halves(
        offset::mtime, [this](Cycle now) { return mtime(now); },
        [this](std::uint64_t value, Cycle from) { mtime_offset_ = value - from / divider_; });
    update_timer(0);
}

void Clint::reset(Cycle now) {
    mtime_offset_ = mtimecmp_ = 0;
    software_irq.drive(false, now + 1);
    update_timer(now + 1);
}

void Clint::update_timer(Cycle from) {
    const std::uint64_t tick = from / divider_;
    const std::uint64_t time = tick + mtime_offset_;
    const bool expired = time >= mtimecmp_;
    timer_irq.drive(expired, from);

    // The line rises at mtimecmp, and falls when mtime wraps to 0. Either may lie past all time.
    const std::uint64_t ticks_left = (expired ? 0 : mtimecmp_) - time;
    const bool changes = mtimecmp_ != 0 && ticks_left < last_tick_ - tick;
    alarm_.set(changes ? (tick + ticks_left) * divider_.value() - 1 : never);
}

}  // namespace pqvp::models
