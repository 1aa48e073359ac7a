#include "cosim/attach/port_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <tuple>

#include "base/error.h"
#include "cosim/attach/pin_names.h"

namespace pqvp::cosim {
namespace {

struct Alias {
    std::string letters;
    bool is_inverted;
};

/// What the pins of one port have in common.
struct Affixes {
    std::string prefix;
    std::string suffix;
    Side side;

    auto operator<=>(const Affixes&) const = default;
};

using Groups = std::map<Affixes, BusPort>;

/// A word `n` stays apart, since `we_n` is active low and `wen` may not be.
std::string letters_of(std::string_view name) {
    std::string letters;
    for (const std::string& word : words_of(name)) {
        letters += word == "n" ? "_n" : word;
    }
    return letters;
}

std::vector<Alias> aliases_of(const SignalRule& rule) {
    std::vector<Alias> aliases;
    std::istringstream names{std::string{rule.names}};
    for (std::string name; names >> name;) {
        const bool is_inverted = name.starts_with('!');
        aliases.push_back({letters_of(name.substr(is_inverted ? 1 : 0)), is_inverted});
    }
    return aliases;
}

Side side_with(const SignalRule& rule, const abi::Pin& pin) {
    return pin.is_input == (rule.source == Side::manager) ? Side::subordinate : Side::manager;
}

/// Each pin joins every group that it could be part of.
Groups groups_of(const Protocol& protocol, std::span<const abi::Pin* const> pins) {
    Groups groups;
    for (const abi::Pin* pin : pins) {
        const std::string name = letters_of(pin->name);
        for (const SignalRule& rule : protocol.signals) {
            for (const auto& [letters, is_inverted] : aliases_of(rule)) {
                const std::size_t at = name.rfind(letters);
                if (at == std::string::npos) {
                    continue;
                }
                const Side side = side_with(rule, *pin);
                BusPort& port =
                    groups[{name.substr(0, at), name.substr(at + letters.size()), side}];
                port.protocol = &protocol;
                port.side = side;
                port.pins.try_emplace(rule.role(), pin, pin->name, 0, pin->width, is_inverted);
            }
        }
    }
    return groups;
}

/// The words with which all its pins begin, or else the protocol.
std::string name_for(const BusPort& port) {
    std::string_view common = port.pins.begin()->second.name;
    for (const auto& [role, pin] : port.pins) {
        common = {common.begin(), std::ranges::mismatch(common, pin.name).in1};
    }
    const std::size_t end = common.rfind('_');
    return std::string{end != std::string_view::npos && end > 0 ? common.substr(0, end)
                                                                : port.protocol->name};
}

/// The named pins alone, as a port of this side. Nothing if one has the wrong direction for that.
std::optional<BusPort> as_port(const Protocol& protocol, const NamedPort& named, Side side) {
    BusPort port{.protocol = &protocol, .side = side, .is_named = true};
    for (auto [role, pin] : named.pins) {
        const std::size_t before = port.pins.size();
        for (const SignalRule& rule : protocol.signals) {
            const std::vector<Alias> aliases = aliases_of(rule);
            const auto alias = std::ranges::find(aliases, letters_of(role), &Alias::letters);
            if (alias != aliases.end() && side_with(rule, *pin.pin) == side) {
                pin.is_inverted = alias->is_inverted;
                port.pins.emplace(rule.role(), pin);
                break;
            }
        }
        if (port.pins.size() == before) {
            return std::nullopt;
        }
    }
    return port;
}

bool uses(const BusPort& port, const abi::Pin* pin) {
    return std::ranges::any_of(port.pins, [&](const auto& own) { return own.second.pin == pin; });
}

std::string directions_in(const NamedPort& named) {
    std::vector<std::string> pins;
    for (const auto& [role, pin] : named.pins) {
        pins.push_back(fmt::format("{} is the {} '{}'", role,
                                   pin.pin->is_input ? "input" : "output", pin.name));
    }
    return fmt::to_string(fmt::join(pins, ", "));
}

/// The named pins, with those of the group that goes best with them.
BusPort completed(const Protocol& protocol, const NamedPort& named, const Groups& groups) {
    std::optional<BusPort> best;
    std::tuple<bool, std::size_t, bool, std::size_t> best_fit;
    const auto consider = [&](BusPort port, const BusPort& group, bool has_label) {
        std::size_t shared = 0;
        const BusPort given = port;
        for (const auto& [role, pin] : group.pins) {
            if (!uses(given, pin.pin)) {
                port.pins.emplace(role, pin);
            } else if (given.has(role) && given.pins.at(role).pin == pin.pin) {
                ++shared;
            }
        }
        const bool is_whole = port.missing().empty();
        const std::tuple fit{is_whole, is_whole ? shared : 0, has_label, port.pins.size()};
        if (!best || fit > best_fit) {
            best = std::move(port);
            best_fit = fit;
        }
    };
    for (const Side side : {Side::subordinate, Side::manager}) {
        const std::optional<BusPort> given = as_port(protocol, named, side);
        if (!given) {
            continue;
        }
        consider(*given, {}, !named.label.empty() && given->missing().empty());
        for (const auto& [affixes, group] : groups) {
            if (affixes.side == side) {
                consider(*given, group,
                         !named.label.empty() && affixes.prefix == letters_of(named.label));
            }
        }
    }
    if (!best) {
        throw InputError{"these directions fit no {} port, subordinate or manager: {}",
                         protocol.name, directions_in(named)};
    }
    return *best;
}

}  // namespace

bool is_role(const Protocol& protocol, std::string_view name) {
    return std::ranges::any_of(protocol.signals, [&](const SignalRule& rule) {
        return std::ranges::count(aliases_of(rule), letters_of(name), &Alias::letters) != 0;
    });
}

std::vector<BusPort> find_ports(const Protocol& protocol, std::vector<const abi::Pin*>& left,
                                const std::vector<NamedPort>& named) {
    std::vector<BusPort> ports;
    const auto add = [&](BusPort port, const std::string& label) {
        std::erase_if(left, [&](const abi::Pin* pin) { return uses(port, pin); });
        port.name = label.empty() ? name_for(port) : label;
        ports.push_back(std::move(port));
    };
    for (const NamedPort& given : named) {
        const BusPort port = completed(protocol, given, groups_of(protocol, left));
        if (!port.missing().empty()) {
            throw InputError{"{}", describe_gap(port, left)};
        }
        add(port, given.label);
    }
    for (const auto& [affixes, group] : groups_of(protocol, left)) {
        const bool is_free = std::ranges::all_of(group.pins, [&](const auto& own) {
            return std::ranges::count(left, own.second.pin) != 0;
        });
        if (is_free && group.missing().empty()) {
            add(group, "");
        }
    }
    return ports;
}

std::vector<BusPort> find_all_ports(std::vector<const abi::Pin*>& left) {
    std::vector<BusPort> all;
    for (const Protocol& protocol : protocols()) {
        std::ranges::move(find_ports(protocol, left), std::back_inserter(all));
    }
    return all;
}

bool is_near_miss(const BusPort& port) {
    const std::size_t missing = port.missing().size();
    return missing != 0 && 3 * missing <= port.pins.size();
}

std::optional<BusPort> nearest_port(const Protocol& protocol,
                                    std::span<const abi::Pin* const> pins) {
    std::optional<BusPort> nearest;
    for (const auto& [affixes, group] : groups_of(protocol, pins)) {
        if (!group.missing().empty() && (!nearest || group.pins.size() > nearest->pins.size())) {
            nearest = group;
        }
    }
    return nearest;
}

std::string describe_gap(const BusPort& port, std::span<const abi::Pin* const> pins) {
    const std::vector<std::string_view> missing = port.missing();
    const SignalRule& rule =
        *std::ranges::find(port.protocol->signals, missing.front(), &SignalRule::role);
    std::vector<std::string_view> candidates;
    for (const abi::Pin* pin : pins) {
        if (!uses(port, pin) && side_with(rule, *pin) == port.side &&
            rule.least_bits <= pin->width && pin->width <= rule.most_bits) {
            candidates.emplace_back(pin->name);
        }
    }
    return fmt::format(
        R"(the {} with '{}' has no {}; name it by ports = {{ {} = "..." }}, {})", port.kind(),
        port.pins.begin()->second.name, fmt::join(missing, ", no "), missing.front(),
        candidates.empty() ? "though no free pin has its direction and width"
                           : fmt::format("and choose from {}", fmt::join(candidates, ", ")));
}

}  // namespace pqvp::cosim
