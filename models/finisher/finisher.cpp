#include "models/finisher/finisher.h"

namespace pqvp::models {
namespace {

constexpr std::uint32_t fail = 0x3333;
constexpr std::uint32_t pass = 0x5555;
constexpr std::uint32_t reboot = 0x7777;

constexpr auto registers = std::to_array<regs::Register>({{"command", 0, regs::Access::write}});

}  // namespace

const regs::Layout Finisher::layout{
    .name = "finisher", .base_address = 0x0010'0000, .registers = registers};

Finisher::Finisher(const sc_core::sc_module_name& name, Clock& clock, RunControl& control)
    : Peripheral{name, clock} {
    add_register(
        0, {.write = [&control](std::uint32_t word, Cycle now) { obey(word, now, control); }});
}

void Finisher::obey(std::uint32_t word, Cycle now, RunControl& control) {
    switch (word & 0xffff) {
        case pass: control.finish(Verdict::firmware_exit(0)); break;
        case fail: control.finish(Verdict::firmware_exit(static_cast<int>(word >> 16))); break;
        case reboot: control.request_reset(ResetCause::finisher, now + 1); break;
        default: break;
    }
}

}  // namespace pqvp::models
