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

    std::uint32_t interrupt_enable_ = 0;
    std::uint32_t line_control_ = 0;
    std::uint32_t modem_control_ = 0x08;
    std::uint32_t scratch_ = 0;
    std::uint32_t divisor_low_ = 0x0c;
    std::uint32_t divisor_high_ = 0;
    bool fifos_enabled_ = false;
    bool receive_request_ = false;
    bool transmit_request_ = false;
};

}  // namespace pqvp::models
