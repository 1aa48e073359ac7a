#include "cosim/attach/pin_names.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "base/names.h"

namespace pqvp::cosim {
namespace {

using Words = std::initializer_list<std::string_view>;

/// Whether a word of its name is one of these, after at most one more letter, as in PCLK.
bool has_word(const abi::Pin& pin, Words stems) {
    return std::ranges::any_of(words_of(pin.name), [&](const std::string& word) {
        return std::ranges::count(stems, word) + std::ranges::count(stems, word.substr(1)) != 0;
    });
}

bool has_whole_word(const abi::Pin& pin, Words wanted) {
    return std::ranges::any_of(words_of(pin.name), [&](const std::string& word) {
        return std::ranges::count(wanted, word) != 0;
    });
}

bool is_plain_input(const abi::Pin& pin) {
    return pin.is_input && pin.width == 1 && !has_whole_word(pin, {"en", "enable", "sel", "req"});
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
    // Chisel and SpinalHDL put `bits` or `payload` between a channel and its fields.
    constexpr std::array noise{"", "i", "o", "in", "out", "bits", "payload"};
    std::vector<std::string> words;
    std::istringstream parts{lower_case(name)};
    for (std::string word; std::getline(parts, word, '_');) {
        if (std::ranges::count(noise, word) == 0) {
            words.push_back(word == "ni" || word == "no" ? "n" : word);
        }
    }
    return words;
}

bool looks_like_clock(const abi::Pin& pin) {
    return is_plain_input(pin) && has_word(pin, {"clk", "clock"}) && !looks_like_reset(pin);
}

bool looks_like_reset(const abi::Pin& pin) {
    return is_plain_input(pin) &&
           has_word(pin, {"rst", "reset", "rstn", "resetn", "rstb", "resetb"});
}

bool looks_like_interrupt(const abi::Pin& pin) {
    return !pin.is_input && pin.width <= 64 &&
           has_whole_word(pin, {"irq", "irqn", "nirq", "int", "intr", "interrupt"});
}

bool looks_active_low(const abi::Pin& pin) {
    const std::vector<std::string> words = words_of(pin.name);
    return has_word(pin, {"rstn", "resetn", "rstb", "resetb", "irqn"}) ||
           has_whole_word(pin, {"n", "nrst", "nreset", "nirq"}) ||
           (!words.empty() && (words.back() == "b" || words.back() == "l"));
}

}  // namespace pqvp::cosim
