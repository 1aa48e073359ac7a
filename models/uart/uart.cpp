#include "models/uart/uart.h"

namespace pqvp::models {
namespace {

namespace offset {
constexpr std::uint32_t data = 0, ier = 1, iir = 2, lcr = 3, mcr = 4, lsr = 5, msr = 6, scr = 7;
}

constexpr auto registers = std::to_array<regs::Register>({
    {.name = "data", .offset = offset::data, .access = regs::Access::read_write, .stride = 1},
    {.name = "ier", .offset = offset::ier, .access = regs::Access::read_write, .stride = 1},
    {.name = "iir", .offset = offset::iir, .access = regs::Access::read_write, .stride = 1},
    {.name = "lcr", .offset = offset::lcr, .access = regs::Access::read_write, .stride = 1},
    {.name = "mcr", .offset = offset::mcr, .access = regs::Access::read_write, .stride = 1},
    {.name = "lsr", .offset = offset::lsr, .access = regs::Access::read, .stride = 1},
    {.name = "msr", .offset = offset::msr, .access = regs::Access::read, .stride = 1},
    {.name = "scr", .offset = offset::scr, .access = regs::Access::read_write, .stride = 1},
});

constexpr std::uint32_t ier_received = 0x01;
constexpr std::uint32_t ier_transmitted = 0x02;
constexpr std::uint32_t iir_none = 0x01;
constexpr std::uint32_t iir_transmitted = 0x02;
constexpr std::uint32_t iir_received = 0x04;
constexpr std::uint32_t iir_fifos_enabled = 0xc0;
constexpr std::uint32_t fcr_enable_fifos = 0x01;
constexpr std::uint32_t lcr_select_divisor = 0x80;
constexpr std::uint32_t lsr_data_ready = 0x01;
constexpr std::uint32_t lsr_transmitter_empty = 0x60;
constexpr std::uint32_t msr_peer_ready = 0xb0;

}  // namespace

const regs::Layout Uart::layout{
    .name = "uart", .base_address = 0x1000'0000, .interrupt_source = 10, .registers = registers};

Uart::Uart(const sc_core::sc_module_name& name, Clock& clock, Console& console)
    : Peripheral{name, clock, Width::byte},
      console_{console},
      input_poll_{clock.agenda(), Agenda::Phase::devices, [this](Cycle now) { update(now); }} {
    const auto line_status = [this](Cycle now) {
        return lsr_transmitter_empty | (has_input(now) ? lsr_data_ready : 0);
    };
    add_register(offset::data, data_register());
    add_register(offset::ier, interrupt_enable_register());
    add_register(offset::iir, interrupt_identity_register());
    add_register(offset::lcr, storage(state_.line_control));
    add_register(offset::mcr, storage(state_.modem_control, 0x1f));
    add_register(offset::lsr, {.value = line_status});
    add_register(offset::msr, {.value = [](Cycle) { return msr_peer_ready; }});
    add_register(offset::scr, storage(state_.scratch));
}

void Uart::reset(Cycle now) {
    state_ = {};
    update(now);
}

Peripheral::Register Uart::data_register() {
    const auto value = [this](Cycle now) -> std::uint32_t {
        if (divisor_selected()) {
            return state_.divisor_low;
        }
        return has_input(now) ? console_.front() : 0;
    };
    const auto write = [this](std::uint32_t byte, Cycle now) {
        if (divisor_selected()) {
            state_.divisor_low = byte;
            return;
        }
        console_.put(static_cast<std::uint8_t>(byte));
        state_.transmit_request = true;
        update(now);
    };
    const auto after_read = [this](Cycle now) {
        if (!divisor_selected() && has_input(now)) {
            console_.pop();
            update(now);
        }
    };
    return {value, write, after_read};
}

Peripheral::Register Uart::interrupt_enable_register() {
    const auto write = [this](std::uint32_t byte, Cycle now) {
        if (divisor_selected()) {
            state_.divisor_high = byte;
            return;
        }
        state_.transmit_request |= (byte & ~state_.interrupt_enable & ier_transmitted) != 0;
        state_.interrupt_enable = byte & 0x0f;
        update(now);
    };
    return {[this](Cycle) {
                return divisor_selected() ? state_.divisor_high : state_.interrupt_enable;
            },
            write};
}

/// A write goes to the FIFO control register, which shares the offset.
Peripheral::Register Uart::interrupt_identity_register() {
    const auto after_read = [this](Cycle now) {
        if (interrupt_identity() == iir_transmitted) {
            state_.transmit_request = false;
            update(now);
        }
    };
    return {[this](Cycle) {
                return interrupt_identity() | (state_.fifos_enabled ? iir_fifos_enabled : 0);
            },
            [this](std::uint32_t byte, Cycle) {
                state_.fifos_enabled = (byte & fcr_enable_fifos) != 0;
            },
            after_read};
}

bool Uart::divisor_selected() const {
    return (state_.line_control & lcr_select_divisor) != 0;
}

bool Uart::has_input(Cycle now) const {
    return console_.input(now) == Console::Input::ready;
}

std::uint32_t Uart::interrupt_identity() const {
    if (state_.receive_request) {
        return iir_received;
    }
    return state_.transmit_request && (state_.interrupt_enable & ier_transmitted) != 0
               ? iir_transmitted
               : iir_none;
}

void Uart::update(Cycle now) {
    const Console::Input input =
        (state_.interrupt_enable & ier_received) != 0 ? console_.input(now) : Console::Input::ended;
    state_.receive_request = input == Console::Input::ready;
    input_poll_.set(input == Console::Input::not_yet ? now + Console::poll_interval : never);
    irq.drive(interrupt_identity() != iir_none, now + 1);
}

}  // namespace pqvp::models
