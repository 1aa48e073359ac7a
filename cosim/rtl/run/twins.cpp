#include "cosim/rtl/run/twins.h"

#include <fmt/format.h>

#include <vector>

namespace pqvp::cosim {

std::optional<std::string> residue(const RegisterValues& one, const RegisterValues& twin) {
    constexpr std::size_t most_named = 6;
    std::vector<std::string> names;
    for (const auto& [name, value] : one) {
        if (twin.at(name) != value) {
            names.push_back(name);
        }
    }
    if (const std::size_t count = names.size(); count > most_named) {
        names.resize(most_named);
        names.back() = fmt::format("and {} more", count - most_named + 1);
    }
    return names.empty() ? std::nullopt : std::optional{fmt::format("{}", fmt::join(names, ", "))};
}

}  // namespace pqvp::cosim
