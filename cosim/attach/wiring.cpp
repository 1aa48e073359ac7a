#include "cosim/attach/wiring.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "base/names.h"
#include "cosim/attach/pin_names.h"
#include "cosim/attach/port_finder.h"

namespace pqvp::cosim {
namespace {

bool is_stream_port(const BusPort& port) {
    return port.protocol->family == Protocol::Family::stream;
}

std::string port_list(const std::vector<BusPort>& ports) {
    std::vector<std::string> names;
    for (const BusPort& port : ports) {
        names.push_back(
            fmt::format("the {} with '{}'", port.kind(), port.pins.begin()->second.name));
    }
    return fmt::to_string(fmt::join(names, ", and "));
}

std::string why_no_port(const Protocol& protocol, const std::vector<const abi::Pin*>& pins) {
    const std::optional<BusPort> nearest = nearest_port(protocol, pins);
    std::vector<const abi::Pin*> left = pins;
    const std::vector<BusPort> others = find_all_ports(left);
    if (nearest && (others.empty() ? nearest->pins.size() > 1 : is_near_miss(*nearest))) {
        return describe_gap(*nearest, pins) +
               (others.empty() ? "" : "; it has " + port_list(others));
    }
    std::vector<std::string_view> names;
    std::ranges::transform(pins, std::back_inserter(names), &abi::Pin::name);
    return fmt::format("it has no {} port, but {}", protocol.name,
                       others.empty() ? fmt::format("the pins {}; name their roles in `ports`",
                                                    fmt::join(names, ", "))
                                      : port_list(others));
}

}  // namespace

Wiring::Wiring(const RtlDescription& description, std::span<const abi::Pin> pins,
               const std::vector<std::string>& other_roles)
    : description_{description}, pins_{pins} {
    for (const RtlDescription::Tie& given : description.ties) {
        tie(given);
    }
    find_clocking();

    std::vector<const abi::Pin*> left = free_pins();
    if (description.buses.empty()) {
        const std::vector<BusPort> found = find_all_ports(left);
        throw description.error_at(
            description.line,
            "it needs a `bus`" + (found.empty() ? "" : "; it has " + port_list(found)));
    }
    // A pin that the board gives a job is no part of a port that is found by its names.
    const auto reserve = [&](const Mention& pin) { std::erase(left, slice(pin, {}).pin); };
    for (const RtlDescription::Role& role : description.roles) {
        if (std::ranges::count(other_roles, role.role) != 0) {
            reserve(role.pin);
        }
    }
    if (description.idle) {
        reserve(*description.idle);
    }
    const NamedPorts named = named_ports(other_roles);
    for (const Protocol& protocol : protocols()) {
        const auto bus = std::ranges::find(description.buses, protocol.name, &Mention::name);
        if (bus != description.buses.end()) {
            add_ports(protocol, bus->line, named, left);
        }
    }
    choose_among(Side::subordinate, false);
    choose_among(Side::subordinate, true);
    choose_among(Side::manager, true);
    for (const BusPort& port : ports_) {
        for (const auto& [role, pin] : port.pins) {
            claim(pin, description.buses.front().line);
        }
    }
}

PinSlice Wiring::take(const Mention& pin, Direction direction, unsigned most_bits) {
    PinSlice bits = slice(pin, direction);
    if (bits.width > most_bits) {
        throw description_.error_at(pin.line, fmt::format("'{}' has {} bits, and may have only {}",
                                                          pin.name, bits.width, most_bits));
    }
    claim(bits, pin.line);
    return bits;
}

std::optional<PinSlice> Wiring::take_role(std::string_view role, Direction direction,
                                          unsigned most_bits) {
    const auto found = std::ranges::find(description_.roles, role, &RtlDescription::Role::role);
    if (found == description_.roles.end()) {
        return std::nullopt;
    }
    return take(found->pin, direction, most_bits);
}

std::vector<const abi::Pin*> Wiring::free_pins() const {
    std::vector<const abi::Pin*> pins;
    for (const abi::Pin& pin : pins_) {
        if (std::ranges::count(taken_, &pin, &PinSlice::pin) == 0) {
            pins.push_back(&pin);
        }
    }
    return pins;
}

std::vector<std::string> Wiring::open_inputs() const {
    std::vector<std::string> names;
    for (const abi::Pin& pin : pins_) {
        unsigned driven = 0;
        for (const PinSlice& bits : taken_) {
            driven += bits.pin == &pin ? bits.width : 0;
        }
        if (pin.is_input && driven < pin.width) {
            names.push_back((driven != 0 ? "the rest of " : "") + std::string{pin.name});
        }
    }
    std::ranges::sort(names);
    return names;
}

PinSlice Wiring::slice(const Mention& pin, std::optional<Direction> direction) const {
    const auto refuse = [&](const std::string& cause) {
        throw description_.error_at(pin.line, cause);
    };
    const auto named = [&](std::string_view name) {
        const auto found = std::ranges::find(pins_, name, &abi::Pin::name);
        return found != pins_.end() ? &*found : nullptr;
    };
    const std::size_t bracket =
        named(pin.name) != nullptr ? std::string::npos : pin.name.rfind('[');
    const std::string name = pin.name.substr(0, bracket);
    const abi::Pin* whole = named(name);
    const bool wants_input = direction == Direction::input;
    if (whole == nullptr) {
        std::vector<std::string> known;
        for (const abi::Pin& other : pins_) {
            if (!direction || other.is_input == wants_input) {
                known.emplace_back(other.name);
            }
        }
        refuse(unknown_name(!direction ? "pin" : wants_input ? "input" : "output", name, known));
    }
    if (direction && whole->is_input != wants_input) {
        refuse(fmt::format("'{}' must be an {}", name, wants_input ? "input" : "output"));
    }
    PinSlice bits{whole, pin.name, 0, whole->width, pin.is_active_low};
    if (bracket != std::string::npos) {
        unsigned high = 0;
        unsigned low = 0;
        const int numbers = std::sscanf(pin.name.c_str() + bracket, "[%9u:%9u]", &high, &low);
        low = numbers == 1 ? high : low;
        const unsigned top = whole->low + whole->width - 1;
        if (numbers < 1 || high < low || low < whole->low || high > top) {
            refuse(fmt::format("'{}' is no part of {}[{}:{}]", pin.name, name, top, whole->low));
        }
        bits.first = low - whole->low;
        bits.width = high - low + 1;
    }
    return bits;
}

void Wiring::claim(const PinSlice& pin, unsigned line) {
    for (const PinSlice& other : taken_) {
        if (other.pin == pin.pin && pin.pin->is_input && other.first < pin.first + pin.width &&
            pin.first < other.first + other.width) {
            throw description_.error_at(line, fmt::format("the input '{}' has two jobs", pin.name));
        }
    }
    taken_.push_back(pin);
}

void Wiring::tie(const RtlDescription::Tie& tie) {
    const PinSlice pin = take(tie.pin, Direction::input, ~0U);
    for (unsigned bit = 0; bit < 8 * tie.value.size(); ++bit) {
        if ((tie.value[bit / 8] >> (bit % 8) & 1) == 0) {
            continue;
        }
        if (bit >= pin.width) {
            throw description_.error_at(
                tie.pin.line,
                fmt::format("the value does not fit the {} bits of '{}'", pin.width, pin.name));
        }
        Signal{*pin.pin, pin.first + bit, 1}.set(1);
    }
}

std::vector<Wiring::Mention> Wiring::only_one(bool (*looks_right)(const abi::Pin&),
                                              std::string_view key) const {
    std::vector<Mention> found;
    std::vector<std::string_view> names;
    for (const abi::Pin* pin : free_pins()) {
        if (looks_right(*pin)) {
            found.push_back({pin->name, description_.line, looks_active_low(*pin)});
            names.emplace_back(pin->name);
        }
    }
    if (found.size() > 1) {
        throw description_.error_at(description_.line, fmt::format("say by {} which of {} to drive",
                                                                   key, fmt::join(names, " and ")));
    }
    return found;
}

void Wiring::find_clocking() {
    const std::vector<Mention> clocks =
        description_.clocks.empty() ? only_one(looks_like_clock, "`clock`") : description_.clocks;
    if (clocks.empty()) {
        std::vector<std::string_view> names;
        for (const abi::Pin* pin : free_pins()) {
            if (pin->is_input && pin->width == 1) {
                names.emplace_back(pin->name);
            }
        }
        throw description_.error_at(
            description_.line,
            fmt::format("it needs a `clock`; choose from {}", fmt::join(names, ", ")));
    }
    for (const Mention& clock : clocks) {
        const PinSlice pin = take(clock, Direction::input, 1);
        if (pin.pin->width != 1) {
            throw description_.error_at(clock.line, "a clock must be a pin of its own");
        }
        clocking_.clocks.push_back(static_cast<std::uint8_t*>(pin.pin->value));
    }
    for (const Mention& reset : description_.resets
                                    ? *description_.resets
                                    : only_one(looks_like_reset, "`reset` or `reset_n`")) {
        clocking_.resets.push_back(take(reset, Direction::input, 1).signal());
    }
    clocking_.reset_cycles = description_.reset_cycles;
}

Wiring::NamedPorts Wiring::named_ports(const std::vector<std::string>& other_roles) const {
    NamedPorts named;
    for (const auto& [label, role, pin] : description_.roles) {
        if (label.empty() && std::ranges::count(other_roles, role) != 0) {
            continue;
        }
        std::vector<std::string> known = other_roles;
        const Protocol* owner = nullptr;
        for (const Mention& bus : description_.buses) {
            const Protocol& protocol = find_protocol(bus.name);
            owner = owner == nullptr && is_role(protocol, role) ? &protocol : owner;
            for (const SignalRule& rule : protocol.signals) {
                known.emplace_back(rule.role());
            }
        }
        if (owner == nullptr) {
            throw description_.error_at(pin.line, unknown_name("role", role, known));
        }
        auto& [ports, line] = named[owner];
        line = ports.empty() ? pin.line : line;
        auto port = std::ranges::find(ports, label, &NamedPort::label);
        if (port == ports.end()) {
            port = ports.insert(port, {label});
        }
        port->pins.emplace_back(role, slice(pin, {}));
    }
    return named;
}

void Wiring::add_ports(const Protocol& protocol, unsigned line, const NamedPorts& named,
                       std::vector<const abi::Pin*>& left) {
    const auto [given, given_line] =
        named.contains(&protocol) ? named.at(&protocol) : NamedPorts::mapped_type{{}, line};
    try {
        // A port with bursts also has all that a Lite port has.
        if (const Protocol& full = find_protocol("axi4");
            protocol.family == full.family && &protocol != &full) {
            std::vector<const abi::Pin*> pins = left;
            if (const std::vector<BusPort> ports = find_ports(full, pins); !ports.empty()) {
                throw InputError{"{} is no {} port", port_list(ports), protocol.name};
            }
        }
        const unsigned bus_line = std::exchange(line, given_line);
        std::vector<BusPort> ports = find_ports(protocol, left, given);
        for (BusPort& port : ports) {
            line = port.is_named ? given_line : bus_line;
            port.options = description_.bus_options;
            port.check();
        }
        line = bus_line;
        if (ports.empty()) {
            throw InputError{"{}", why_no_port(protocol, left)};
        }
        if (const auto nearest = nearest_port(protocol, left); nearest && is_near_miss(*nearest)) {
            throw InputError{"{}", describe_gap(*nearest, left)};
        }
        ports_.insert(ports_.end(), ports.begin(), ports.end());
    } catch (const InputError& error) {
        throw description_.error_at(line, error.what());
    }
}

/// Of several such ports, the one that `ports` names stays.
void Wiring::choose_among(Side side, bool is_stream) {
    const auto is_rival = [&](const BusPort& port) {
        return port.side == side && is_stream_port(port) == is_stream;
    };
    std::vector<BusPort> rivals;
    std::ranges::copy_if(ports_, std::back_inserter(rivals), is_rival);
    if (rivals.size() < 2) {
        return;
    }
    if (std::ranges::count(rivals, true, &BusPort::is_named) != 1) {
        throw description_.error_at(
            description_.buses.front().line,
            fmt::format("it can have only one of {}; choose by naming a pin of it in `ports`",
                        port_list(rivals)));
    }
    std::erase_if(ports_, [&](const BusPort& port) { return is_rival(port) && !port.is_named; });
}

}  // namespace pqvp::cosim
