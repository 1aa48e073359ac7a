#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "base/names.h"
#include "cosim/attach/pin_names.h"
#include "cosim/attach/port_finder.h"
#include "cosim/rtl/plugin/builder.h"
#include "platform/cli/command.h"

namespace pqvp::cli {
namespace {

using Pins = std::vector<const abi::Pin*>;

std::string toml_text(std::string_view text) {
    std::ostringstream stream;
    stream << toml::toml_formatter{toml::value{std::string{text}}, toml::format_flags::none};
    return stream.str();
}

/// One name stands alone. No name gives no line.
std::string toml_line(std::string_view key, const std::vector<std::string>& names) {
    std::vector<std::string> texts;
    std::ranges::transform(names, std::back_inserter(texts), toml_text);
    return names.empty()       ? ""
           : names.size() == 1 ? fmt::format("{} = {}\n", key, texts.front())
                               : fmt::format("{} = [{}]\n", key, fmt::join(texts, ", "));
}

/// Removes those pins from `left`, and gives their names.
std::vector<std::string> take_pins(Pins& left, const std::function<bool(const abi::Pin&)>& is_one) {
    std::vector<std::string> names;
    std::erase_if(left, [&](const abi::Pin* pin) {
        return is_one(*pin) && (names.emplace_back(pin->name), true);
    });
    return names;
}

/// The lines of `key` and of `key_n`.
std::string lines_by_level(const std::string& key, Pins& left, bool (*is_one)(const abi::Pin&)) {
    const std::string low = toml_line(key + "_n", take_pins(left, [&](const abi::Pin& pin) {
                                          return is_one(pin) && cosim::looks_active_low(pin);
                                      }));
    return toml_line(key, take_pins(left, is_one)) + low;
}

/// One that a board can have.
std::string instance_name(const std::string& top) {
    std::string name = lower_case(top).substr(0, platform::Instance::longest_name);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    const bool is_taken = name == "all" || std::ranges::count(platform::part_types(), name,
                                                              &platform::PartType::name) != 0;
    return is_taken ? "my_" + name : name;
}

/// Nothing if no port needs a window.
std::optional<std::uint64_t> window_size(const std::vector<cosim::BusPort>& ports) {
    constexpr unsigned most_bits = 20;  // A wider address is that of a whole system.
    std::optional<std::uint64_t> size;
    for (const cosim::BusPort& port : ports) {
        if (port.side == cosim::Side::manager &&
            port.protocol->family != cosim::Protocol::Family::stream) {
            continue;
        }
        size = size.value_or(0x1000);
        for (const auto& [role, pin] : port.pins) {
            if ((role.ends_with("addr") || role == "adr") && pin.width <= 64) {
                const unsigned bits = pin.width + port.address(role).shift;
                size = std::max(*size, std::uint64_t{1} << std::min(bits, most_bits));
            }
        }
    }
    return size;
}

std::string bus_lines(const std::vector<cosim::BusPort>& ports, const Pins& left) {
    std::vector<std::string> buses;
    std::string notes;
    for (const cosim::BusPort& port : ports) {
        if (std::ranges::count(buses, port.protocol->name) == 0) {
            buses.emplace_back(port.protocol->name);
        }
        notes += fmt::format("# {}: {}, {} bits\n", port.name, port.kind(), 8 * port.bytes());
        try {
            port.check();
        } catch (const InputError& error) {
            notes += fmt::format("# To do: {}\n", error.what());
        }
    }
    for (const cosim::Protocol& protocol : cosim::protocols()) {
        if (const auto port = nearest_port(protocol, left); port && is_near_miss(*port)) {
            notes += fmt::format("# To do: {}\n", describe_gap(*port, left));
        }
    }
    return notes + (buses.empty() ? "# To do: no port has a bus's names. Set `bus`, and `ports`.\n"
                                  : toml_line("bus", buses));
}

std::string other_pin_lines(Pins& left) {
    const std::vector<std::string> inputs = take_pins(left, &abi::Pin::is_input);
    const std::vector<std::string> outputs = take_pins(left, [](const abi::Pin&) { return true; });
    std::string text =
        outputs.empty() ? "" : fmt::format("# Other outputs: {}\n", fmt::join(outputs, ", "));
    std::vector<std::string> ties;
    for (const std::string& name : inputs) {
        const bool is_bare = name.find_first_of("[$.") == std::string::npos;
        ties.push_back((is_bare ? name : toml_text(name)) + " = 0");
    }
    return text + (ties.empty() ? "" : fmt::format("# tie = {{ {} }}\n", fmt::join(ties, ", ")));
}

void wrap(const Invocation& invocation, platform::RunResult& /*result*/) {
    const std::string& top = invocation.operands.front();
    const cosim::Project project{
        .folder = std::filesystem::current_path(),
        .files = {invocation.operands.begin() + 1, invocation.operands.end()},
        .includes = invocation.all("include"),
        .defines = invocation.all("define")};
    const std::vector<cosim::PinDeclaration> declared =
        cosim::read_pins({.block = top, .project = project});
    std::vector<abi::Pin> pins;
    for (const cosim::PinDeclaration& pin : declared) {
        pins.push_back({pin.name.c_str(), pin.width, pin.is_input, nullptr, pin.low});
    }
    Pins left;
    std::ranges::transform(pins, std::back_inserter(left),
                           [](const abi::Pin& pin) { return &pin; });

    const std::vector<cosim::BusPort> ports = cosim::find_all_ports(left);
    const std::string clocks = toml_line("clock", take_pins(left, cosim::looks_like_clock));
    const std::string resets = lines_by_level("reset", left, cosim::looks_like_reset);
    const std::string interrupts = lines_by_level("irq", left, cosim::looks_like_interrupt);
    const std::string buses = bus_lines(ports, left);

    fmt::print("[{}]\n", instance_name(top));
    if (const std::optional<std::uint64_t> size = ports.empty() ? 0x1000 : window_size(ports)) {
        fmt::print("base = 0x1100_0000\nsize = {:#x}\n", *size);
    }
    fmt::print("{}\n[{}.rtl]\n", interrupts.empty() ? "" : "irq = 20\n", instance_name(top));
    fmt::print("{}{}{}{}", toml_line("top", {top}), toml_line("files", project.files),
               toml_line("includes", project.includes), toml_line("defines", project.defines));
    fmt::print("{}{}{}{}{}", buses, clocks, resets, interrupts, other_pin_lines(left));
}

}  // namespace

Command wrap_command() {
    return {.name = "wrap",
            .operands = "TOP FILE...",
            .summary = "Read the ports of your RTL, and print its tables for a board",
            .example = "pqvp wrap apb_timer ip/timer.f >> board.toml",
            .own_options = {{"define", "NAME[=VALUE]", "Define a macro"},
                            {"include", "DIR", "Look for included files in this folder too"}},
            .run = wrap};
}

}  // namespace pqvp::cli
