#include "cosim/rtl/plugin/design.h"

#include <fmt/core.h>

#include <cctype>

namespace pqvp::cosim {
namespace {

std::string camel_case(std::string_view name) {
    std::string result;
    bool starts_word = true;
    for (const char letter : name) {
        if (letter != '_') {
            result += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
        }
        starts_word = letter == '_';
    }
    return result;
}

}  // namespace

std::string verilog_number(std::uint64_t value) {
    return fmt::format("{}'d{}", value >> 32 != 0 ? 64 : 32, value);
}

Design Design::of(const Parameters& settings, RtlSources sources, bool tracing) {
    Design design{.block = settings.block(), .sources = std::move(sources), .tracing = tracing};
    for (const Parameter& setting : settings) {
        design.parameters[camel_case(setting.name)] = setting.value;
    }
    return design;
}

}  // namespace pqvp::cosim
