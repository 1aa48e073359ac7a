#include "platform/studies/regress/case.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/names.h"
#include "platform/formats/html/page.h"

namespace pqvp::platform {
namespace {

constexpr std::array<std::string_view, 9> ending_names{"pass",   "fail", "crash", "limit",  "error",
                                                       "killed", "hung", "lost",  "skipped"};

/// Reports drop what they cannot show, such as a carriage return, so the shell has to make it.
std::string printable_word(const std::string& text) {
    std::string word = shell_word(text);
    if (printable(word) == word) {
        return word;
    }
    std::string escaped;
    for (const unsigned char byte : word) {
        escaped += std::isprint(byte) != 0 || byte == '\n'
                       ? std::string(1, static_cast<char>(byte))
                       : fmt::format(R"sh('"$(printf '\{:03o}')"')sh", byte);
    }
    return escaped;
}

}  // namespace

std::optional<std::string> Case::value_of(std::string_view option) const {
    const auto found = std::find(arguments.rbegin() + 1, arguments.rend(), option);
    return found != arguments.rend() ? std::optional{found[-1]} : std::nullopt;
}

std::string Case::command_line(const std::filesystem::path& program) const {
    std::string line = input.empty() ? "" : fmt::format("printf %s {} | ", printable_word(input));
    line += printable_word(program.string());
    for (const std::string& word : arguments) {
        line += ' ' + printable_word(word);
    }
    line += footprint ? " --footprint --json /dev/stdout" : "";
    line += firmware_arguments.empty() ? "" : " --";
    for (const std::string& word : firmware_arguments) {
        line += ' ' + printable_word(word);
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
