#pragma once

#include "models/common/interrupt_ports.h"
#include "models/common/peripheral.h"
#include "models/regs/layout.h"
#include "models/uart/console.h"

namespace pqvp::models {

/// A 16550 on a line that takes no time: the transmitter is always empty, and input waits in the
/// console until it is read, so none is lost. The divisor and the frame format have no effect.
class Uart final : public Peripheral {
public:
    static constexpr std::uint32_t window_size = 0x100;
    static const regs::Layout layout;

    InterruptOutput irq{"irq", clock()};

    Uart(const sc_core::sc_module_name& name, Clock& clock, Console& console);

    /// At the edge of `now`.
    void reset(Cycle now);

private:
    [[nodiscard]] Register data_register();
    [[nodiscard]] Register interrupt_enable_register();
    [[nodiscard]] Register interrupt_identity_register();

    [[nodiscard]] bool divisor_selected() const;
    [[nodiscard]] bool has_input(Cycle now) const;
    [[nodiscard]] std::uint32_t interrupt_identity() const;
    void update(Cycle now);

    Console& console_;
    Alarm input_poll_;

    struct State {
        std::uint32_t interrupt_enable = 0;
        std::uint32_t line_control = 0;
        std::uint32_t modem_control = 0x08;
        std::uint32_t scratch = 0;
        std::uint32_t divisor_low = 0x0c;
        std::uint32_t divisor_high = 0;
        bool fifos_enabled = false;
        bool receive_request = false;
        bool transmit_request = false;
    } state_;
};

}  // namespace pqvp::models
