#include "platform/regress/case.h"

#include <algorithm>
#include <array>

#include "base/names.h"

namespace pqvp::platform {
namespace {

constexpr std::array<std::string_view, 9> ending_names{"pass",   "fail", "crash", "limit",  "error",
                                                       "killed", "hung", "lost",  "skipped"};

}  // namespace

std::optional<std::string> Case::value_of(std::string_view option) const {
    const auto found = std::find(arguments.rbegin() + 1, arguments.rend(), option);
    return found != arguments.rend() ? std::optional{found[-1]} : std::nullopt;
}

std::string Case::command_line(const std::filesystem::path& program) const {
    std::string line = input.empty() ? "" : fmt::format("printf %s {} | ", shell_word(input));
    line += shell_word(program.string());
    for (const std::string& word : arguments) {
        line += ' ' + shell_word(word);
    }
    line += firmware_arguments.empty() ? "" : " --";
    for (const std::string& word : firmware_arguments) {
        line += ' ' + shell_word(word);
    }
    return line;
}

std::string_view to_string(Ending ending) {
    return ending_names.at(static_cast<std::size_t>(ending));
}

Ending ending_named(std::string_view word) {
    const auto* found = std::ranges::find(ending_names, word);
    if (found == ending_names.end()) {
        throw InputError{"unknown status '{}'", word};
    }
    return static_cast<Ending>(found - ending_names.begin());
}

}  // namespace pqvp::platform
