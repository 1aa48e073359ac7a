#pragma once

#include "cosim/rtl/plugin/plugin.h"
#include "models/uart/console.h"

namespace pqvp::cosim {

/// Puts a console on the line pins of the UART, in its own plug-in or in the SoC's.
class SerialPins {
public:
    SerialPins(const Plugin& plugin, models::Console& console)
        : console_{console},
          tx_valid_{plugin.pin<std::uint8_t>("tx_valid_o", 1)},
          tx_data_{plugin.pin<std::uint8_t>("tx_data_o", 8)},
          rx_valid_{plugin.pin<std::uint8_t>("rx_valid_i", 1)},
          rx_data_{plugin.pin<std::uint8_t>("rx_data_i", 8)},
          rx_ready_{plugin.pin<std::uint8_t>("rx_ready_o", 1)},
          rx_watched_{plugin.pin<std::uint8_t>("rx_watched_o", 1)} {}

    [[nodiscard]] bool watched() const { return rx_watched_ != 0; }

    /// Shows the console's input, if the UART looks: asking can make the host wait.
    /// Gives the cycle in which to ask again.
    Cycle offer_input(Cycle now) {
        using Input = models::Console::Input;
        const Input input = watched() ? console_.input(now) : Input::ended;
        rx_valid_ = input == Input::ready ? 1 : 0;
        rx_data_ = input == Input::ready ? console_.front() : 0;
        return input == Input::not_yet ? now + models::Console::poll_interval : never;
    }

    /// Moves the bytes of this cycle, before its edge.
    void exchange() {
        if (tx_valid_ != 0) {
            console_.put(tx_data_);
        }
        if (rx_ready_ != 0 && rx_valid_ != 0) {
            console_.pop();
        }
    }

private:
    models::Console& console_;
    std::uint8_t &tx_valid_, &tx_data_, &rx_valid_, &rx_data_, &rx_ready_, &rx_watched_;
};

}  // namespace pqvp::cosim
