#include "models/cpu/isa.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "base/error.h"
#include "base/names.h"

namespace pqvp::models {
namespace {

constexpr auto extension_names =
    std::to_array<std::string_view>({"m", "a", "c", "zba", "zbb", "zbc", "zbkb", "zbkc", "zbkx",
                                     "zbs", "zknd", "zkne", "zknh", "zkr"});
static_assert(Isa::all().bits == (1U << extension_names.size()) - 1);

/// What a name stands for. One that is part of an extension brings all of it.
std::optional<Isa> meaning_of(std::string_view name) {
    using enum Extension;
    constexpr Isa nist = Isa::of({zbkb, zbkc, zbkx, zknd, zkne, zknh});
    constexpr auto other_names = std::to_array<std::pair<std::string_view, Isa>>({
        {"i", {}},
        {"zicsr", {}},
        {"zifencei", {}},
        {"zicntr", {}},
        {"zihintpause", {}},
        {"zkt", {}},
        {"zmmul", Isa::of({m})},
        {"zaamo", Isa::of({a})},
        {"zalrsc", Isa::of({a})},
        {"zca", Isa::of({c})},
        {"b", Isa::of({zba, zbb, zbs})},
        {"zkn", nist},
        {"zk", {nist.bits | Isa::of({zkr}).bits}},
    });
    if (const auto* found = std::ranges::find(extension_names, name);
        found != extension_names.end()) {
        return Isa{1U << (found - extension_names.begin())};
    }
    const auto* found = std::ranges::find(other_names, name, [](auto pair) { return pair.first; });
    return found != other_names.end() ? std::optional{found->second} : std::nullopt;
}

bool is_digit_at(std::string_view text, std::size_t place) {
    return place < text.size() && std::isdigit(static_cast<unsigned char>(text[place])) != 0;
}

/// The names that follow "rv32", without versions such as "2p0".
std::vector<std::string> names_in(std::string_view isa_string) {
    std::string text = lower_case(isa_string.substr(std::min<std::size_t>(4, isa_string.size())));
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == 'p' && is_digit_at(text, i - 1) && is_digit_at(text, i + 1)) {
            text[i] = '0';
        }
    }
    std::vector<std::string> names;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == 'z' || text[i] == 's' || text[i] == 'x') {
            const std::string name = text.substr(i, text.find('_', i) - i);
            names.push_back(name.substr(0, name.find_last_not_of("0123456789") + 1));
            i += name.size();
        } else if (text[i] == 'g') {
            names.insert(names.end(), {"i", "m", "a", "f", "d"});
        } else if (text[i] != '_' && !is_digit_at(text, i)) {
            names.emplace_back(1, text[i]);
        }
    }
    return names;
}

std::string capitalized(std::string name) {
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

}  // namespace

Isa Isa::parse(std::string_view text) {
    if (const std::string base = lower_case(text.substr(0, 5));
        base != "rv32i" && base != "rv32g") {
        throw InputError{"an ISA begins with rv32i, as in rv32imc_zba_zbb, and '{}' does not",
                         text};
    }
    Isa isa;
    for (const std::string& name : names_in(text)) {
        const std::optional<Isa> meaning = meaning_of(name);
        if (!meaning) {
            throw InputError{"pqvp has no extension {}; the most that it has is {}",
                             capitalized(name), all().to_string()};
        }
        isa.bits |= meaning->bits;
    }
    return isa;
}

std::vector<std::string> Isa::names() const {
    std::vector<std::string> names;
    for (unsigned index = 0; index < extension_names.size(); ++index) {
        if (has(Extension{index})) {
            names.push_back(capitalized(std::string{extension_names[index]}));
        }
    }
    return names;
}

std::string Isa::to_string() const {
    std::string text = "rv32i";
    for (const std::string& name : names()) {
        text += (name.size() > 1 ? "_" : "") + lower_case(name);
    }
    return text;
}

std::vector<std::string> Isa::lacks_of(std::string_view other) const {
    std::vector<std::string> lacking;
    for (const std::string& name : names_in(other)) {
        const std::optional<Isa> meaning = meaning_of(name);
        if (name != "e" && (!meaning || !covers(*meaning))) {  // RV32E is a part of RV32I.
            lacking.push_back(capitalized(name));
        }
    }
    return lacking;
}

}  // namespace pqvp::models
