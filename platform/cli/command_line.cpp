#include "platform/cli/command_line.h"

#include <algorithm>

#include "base/names.h"
#include "platform/cli/options.h"
#include "platform/formats/report/table.h"

namespace pqvp::cli {
namespace {

using Words = std::span<const std::string>;

std::string take(Words& words) {
    std::string word = words.front();
    words = words.subspan(1);
    return word;
}

const Option& find_option(const std::vector<Option>& options, std::string_view spelled) {
    std::vector<std::string> known;
    for (const Option& option : options) {
        known.push_back(fmt::format("--{}", option.name));
        if (known.back() == spelled || (option.name == "help" && spelled == "-h")) {
            return option;
        }
    }
    throw InputError{"{}", unknown_name("option", spelled, known)};
}

/// Takes "--flag", "--name value" or "--name=value".
void take_option(Words& words, const std::vector<Option>& options, Invocation& invocation) {
    const std::string word = take(words);
    const std::size_t equals = word.find('=');
    const Option& option = find_option(options, word.substr(0, equals));

    std::string value;
    if (equals != std::string::npos) {
        value = word.substr(equals + 1);
    } else if (!option.value.empty() && !words.empty() && !words.front().starts_with("--")) {
        value = take(words);
    }
    if (value.empty() != option.value.empty()) {
        throw InputError{"--{} takes {}", option.name,
                         value.empty() ? fmt::format("a value: {}", option.value) : "no value"};
    }
    invocation.options[std::string{option.name}].push_back(value);
    if (option.value.find("FILE") != std::string_view::npos || option.value == "ELF") {
        invocation.file_options.emplace_back(option.name);
    }
}

void check_operands(const Command& command, const Invocation& invocation) {
    const std::size_t arguments = command.operands.find("[--");
    const std::string_view names =
        command.operands.substr(0, arguments - (arguments == std::string_view::npos ? 0 : 1));
    const std::size_t most = names.empty() ? 0 : std::ranges::count(names, ' ') + 1;
    const std::size_t least = most - std::ranges::count(names, '[');

    if (invocation.operands.size() < least) {
        throw InputError{"{} needs {}, as in: {}", command.name, names, command.example};
    }
    if (invocation.operands.size() > most && names.find("...") == std::string_view::npos) {
        throw InputError{"unexpected argument '{}'; usage: pqvp {} {}", invocation.operands[most],
                         command.name, command.operands};
    }
    if (!invocation.firmware_arguments.empty() && arguments == std::string_view::npos) {
        throw InputError{"{} takes no arguments after --", command.name};
    }
}

}  // namespace

CommandLine parse_command_line(const Command& command, Words words) {
    CommandLine line;
    const auto noting_mistake = [&line](const auto& step) {
        try {
            step();
        } catch (const InputError& error) {
            line.mistake = line.mistake.empty() ? error.what() : line.mistake;
        }
    };

    const std::vector<Option> options = options_of(command);
    while (!words.empty() && words.front() != "--") {
        if (words.front().starts_with('-') && words.front() != "-") {
            noting_mistake([&] { take_option(words, options, line.invocation); });
        } else {
            line.invocation.operands.push_back(take(words));
        }
    }
    if (!words.empty()) {
        line.invocation.firmware_arguments.assign(words.begin() + 1, words.end());
    }
    noting_mistake([&] { check_operands(command, line.invocation); });
    return line;
}

std::string help_text() {
    platform::Table table;
    for (const Command& command : commands()) {
        table.add({fmt::format("  {}", command.name), std::string{command.summary}});
    }
    return fmt::format(
        "pqvp: a virtual RISC-V SoC for post-quantum cryptography, with RTL co-simulation\n\n"
        "Usage: pqvp COMMAND [OPTIONS]\n\n{}\n"
        "'pqvp COMMAND --help' shows a command's options and an example.\n",
        table.to_string());
}

std::string help_text(const Command& command) {
    platform::Table table;
    for (const Option& option : options_of(command)) {
        table.add({fmt::format("  --{} {}", option.name, option.value), std::string{option.help}});
    }
    return fmt::format("{}\n\nUsage: pqvp {} [OPTIONS] {}\n\n{}\nExample: {}\n", command.summary,
                       command.name, command.operands, table.to_string(), command.example);
}

}  // namespace pqvp::cli
