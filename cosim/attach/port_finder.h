#pragma once

#include <span>
#include <string>
#include <vector>

#include "cosim/transactors/bus_port.h"

namespace pqvp::cosim {

/// Roles that the user has given to pins of one port.
struct NamedPort {
    std::string label;  ///< May be empty, or the prefix of the port's other pins.
    std::vector<std::pair<std::string, PinSlice>> pins;
};

/// Whether one of the protocol's signals goes by this name.
bool is_role(const Protocol& protocol, std::string_view name);

/// The ports of one protocol, whose pins it removes from `left`. Those of a port have the names of
/// the protocol's signals, between the same prefix and suffix. Throws InputError if a named port
/// lacks a signal or has a wrong direction.
std::vector<BusPort> find_ports(const Protocol& protocol, std::vector<const abi::Pin*>& left,
                                const std::vector<NamedPort>& named = {});

/// The same, for all protocols.
std::vector<BusPort> find_all_ports(std::vector<const abi::Pin*>& left);

/// Of the sets of pins that fall short of a port, the one that comes nearest.
std::optional<BusPort> nearest_port(const Protocol& protocol,
                                    std::span<const abi::Pin* const> pins);

/// Whether so little is missing that it must be meant for a port.
bool is_near_miss(const BusPort& port);

/// What an incomplete port lacks, and which of `pins` could supply it.
std::string describe_gap(const BusPort& port, std::span<const abi::Pin* const> pins);

}  // namespace pqvp::cosim
