#include "cosim/plugin/shortcuts.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <sstream>
#include <string_view>

namespace pqvp::cosim {
namespace {

/// The body of each function by its name, with no blanks, comments or code for debugging.
std::map<std::string, std::string> functions_in(const std::string& code) {
    std::map<std::string, std::string> functions;
    std::string* body = nullptr;
    bool debugs = false;
    std::istringstream lines{code};
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(' ') && line.ends_with('{')) {
            line.erase(std::min(line.find('('), line.size()));
            body = &functions[line.substr(line.rfind(' ') + 1)];
        } else if (line == "}") {
            body = nullptr;
        } else if (line.starts_with('#')) {
            debugs = line == "#ifdef VL_DEBUG";
        } else if (body != nullptr && !debugs && line.find("VL_DEBUG_IF") == std::string::npos &&
                   line.find("VL_ATTR_UNUSED") == std::string::npos &&
                   line.find("//") == std::string::npos) {
            std::erase(line, ' ');
            *body += line;
        }
    }
    return functions;
}

/// Whether `body` names any state of the design outside these terms.
bool has_more_than(std::string body, std::initializer_list<std::string_view> terms) {
    for (const std::string_view term : terms) {
        for (std::size_t at = 0; (at = body.find(term, at)) != std::string::npos;) {
            body.erase(at, term.size());
        }
    }
    return body.find("vlS") != std::string::npos;
}

}  // namespace

std::optional<std::string> sampling_if_synchronous(const std::string& code) {
    constexpr std::string_view clock_rises =
        "(IData)(vlSelf->clk_i)&(~(IData)(vlSelf->__Vtrigrprev__TOP__clk_i))";
    constexpr std::string_view reset_falls =
        "(~(IData)(vlSelf->rst_ni))&(IData)(vlSelf->__Vtrigrprev__TOP__rst_ni)";

    auto functions = functions_in(code);
    const std::string& eval = functions["Vtop___024root___eval"];
    const std::string& edges = functions["Vtop___024root___eval_triggers__act"];
    const std::size_t sampling_end = eval.find("CData/*0:0*/__VicoContinue;");

    // Verilator calls the logic after the inputs `ico`, and that which makes clocks `act`.
    const auto uses_clock_as_data = [](const auto& function) {
        return function.first.find("_ico") != std::string::npos &&
               function.second.find("clk_i") != std::string::npos;
    };
    if (sampling_end == std::string::npos || edges.find(clock_rises) == std::string::npos ||
        eval.find("__VnbaTriggered.set(vlSelf->__VactTriggered)") == std::string::npos ||
        has_more_than(edges, {clock_rises, reset_falls, "vlSelf->__VactTriggered",
                              "vlSelf->__Vtrigrprev__TOP__clk_i=vlSelf->clk_i;",
                              "vlSelf->__Vtrigrprev__TOP__rst_ni=vlSelf->rst_ni;"}) ||
        has_more_than(functions["Vtop___024root___eval_triggers__ico"],
                      {"vlSelf->__VicoTriggered.at(0U)=(0U==vlSelf->__VicoIterCount);"}) ||
        has_more_than(functions["Vtop___024root___eval_act"], {}) ||
        std::ranges::any_of(functions, uses_clock_as_data)) {
        return std::nullopt;
    }
    return eval.substr(0, sampling_end);
}

}  // namespace pqvp::cosim
