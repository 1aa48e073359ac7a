#include "cosim/transactors/bus_port.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/error.h"

namespace pqvp::cosim {
namespace {

using Family = Protocol::Family;
using Need = SignalRule::Need;

std::vector<unsigned> allowed_widths(const BusPort& port, const SignalRule& rule) {
    std::vector<unsigned> widths;
    if (rule.kind == SignalRule::Kind::strobes) {
        widths = {port.bytes()};
        if (port.protocol->family == Family::sram) {
            widths.push_back(8 * port.bytes());
        }
        return widths;
    }
    const bool is_data = rule.kind == SignalRule::Kind::data;
    for (unsigned width = rule.least_bits; width <= rule.most_bits; width += is_data ? width : 1) {
        widths.push_back(width);
    }
    if (is_data && std::ranges::count(widths, 8 * port.bytes()) != 0) {
        widths = {8 * port.bytes()};
    }
    return widths;
}

void check_width(const BusPort& port, const SignalRule& rule) {
    const PinSlice& pin = port.pins.at(rule.role());
    const std::vector<unsigned> widths = allowed_widths(port, rule);
    if (std::ranges::count(widths, pin.width) == 0) {
        throw InputError{"'{}' has {} bits, and as {} of the {} it must have {}",
                         pin.name,
                         pin.width,
                         rule.role(),
                         port.kind(),
                         widths.size() > 4 ? fmt::format("{} to {}", widths.front(), widths.back())
                                           : fmt::to_string(fmt::join(widths, " or "))};
    }
}

}  // namespace

Signal BusPort::signal(std::string_view role, std::uint64_t if_missing) const {
    return has(role) ? pins.at(role).signal() : Signal{if_missing};
}

AddressSignal BusPort::address(std::string_view role) const {
    if (!has(role)) {
        return {Signal{}};
    }
    const PinSlice& pin = pins.at(role);
    const auto word_shift = static_cast<unsigned>(std::countr_zero(bytes()));
    const unsigned declared_low = pin.width == pin.pin->width ? pin.pin->low : 0;
    if (!options.counts_words && declared_low != 0) {
        return {pin.signal(), declared_low};
    }
    const bool usually_counts_words =
        (protocol->family == Family::sram && pin.width < 32) ||
        (protocol->family == Family::wishbone && pin.width + word_shift == 32);
    return {pin.signal(), options.counts_words.value_or(usually_counts_words) ? word_shift : 0};
}

unsigned BusPort::bytes() const {
    for (const SignalRule& rule : protocol->signals) {
        if (rule.kind == SignalRule::Kind::data && has(rule.role())) {
            return pins.at(rule.role()).width / 8;
        }
    }
    return 0;
}

bool BusPort::supports(Need direction) const {
    return std::ranges::all_of(protocol->signals, [&](const SignalRule& rule) {
        return rule.need != direction || has(rule.role());
    });
}

std::vector<std::string_view> BusPort::missing() const {
    const auto has_any = [&](Need need) {
        return std::ranges::any_of(protocol->signals, [&](const SignalRule& rule) {
            return rule.need == need && has(rule.role());
        });
    };
    const bool needs_writes = has_any(Need::writes);
    const bool needs_reads = has_any(Need::reads) || !needs_writes;
    std::vector<std::string_view> roles;
    for (const SignalRule& rule : protocol->signals) {
        const bool is_needed = rule.need == Need::always ||
                               (rule.need == Need::writes && needs_writes) ||
                               (rule.need == Need::reads && needs_reads) ||
                               (rule.need == Need::managers && side == Side::manager);
        if (is_needed && !has(rule.role())) {
            roles.push_back(rule.role());
        }
    }
    return roles;
}

std::string BusPort::kind() const {
    const bool is_stream = protocol->family == Family::stream;
    return fmt::format("{} {}", protocol->name,
                       side == Side::manager ? (is_stream ? "output" : "manager")
                                             : (is_stream ? "input" : "subordinate"));
}

void BusPort::check() const {
    for (const SignalRule& rule : protocol->signals) {
        if (has(rule.role())) {
            check_width(*this, rule);
        }
    }
    if (protocol->family == Family::sram && has("wdata") && !has("we") && !has("be")) {
        throw InputError{"the {} has '{}', and neither we nor be to tell a write", kind(),
                         pins.at("wdata").name};
    }
    const bool names_lanes =
        has("hsize") || std::ranges::any_of(protocol->signals, [&](const SignalRule& rule) {
            return rule.kind == SignalRule::Kind::strobes && has(rule.role());
        });
    if (side == Side::subordinate && protocol->family != Family::stream && bytes() == 8 &&
        supports(Need::writes) && !names_lanes) {
        throw InputError{
            "the {} has 64 bits and no byte enables, so a 32-bit write would destroy "
            "its neighbour",
            kind()};
    }
}

}  // namespace pqvp::cosim
