#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"
#include "cosim/rtl/plugin/design.h"
#include "cosim/transactors/bus_port.h"

namespace pqvp::cosim {

/// A user's RTL, as the table `[NAME.rtl]` of a board describes it.
struct RtlDescription {
    /// A name, and the line of the board that has it. A pin's may end in `[HIGH:LOW]` or `[BIT]`.
    struct Mention {
        std::string name;
        unsigned line = 0;
        bool is_active_low = false;
    };

    struct Interrupt {
        Mention pin;
        unsigned source = 0;  ///< Of the PLIC, or 0 for the instance's `irq`.
    };

    /// An entry of `ports`.
    struct Role {
        std::string port;  ///< Empty unless it is in a table of its own.
        std::string role;
        Mention pin;
    };

    struct Tie {
        Mention pin;
        Bytes value;  ///< The lowest byte comes first.
    };

    std::string name;
    std::string board_file;
    unsigned line = 0;
    std::map<std::string, unsigned> key_lines;

    Design design;
    std::vector<Mention> buses;
    std::vector<Mention> clocks;                 ///< If empty, found by its name.
    std::optional<std::vector<Mention>> resets;  ///< The same if there is no list.
    std::optional<std::vector<Interrupt>> interrupts;
    std::optional<Mention> idle;
    std::vector<Role> roles;
    std::vector<Tie> ties;
    unsigned clock_divider = 1;
    unsigned reset_cycles = 16;
    BusOptions bus_options;

    /// For an error of building or starting the design.
    [[nodiscard]] InputError error_in_sources(const InputError& error) const {
        const auto* known = dynamic_cast<const ProjectError*>(&error);
        return error_at(key_lines.at(known != nullptr ? known->key : "files"), error.what());
    }

    [[nodiscard]] InputError error_at(unsigned board_line, std::string_view cause) const {
        return InputError{"{}:{}: {}: {}", board_file, board_line, name, cause};
    }
};

}  // namespace pqvp::cosim
