#include "platform/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ranges>

#include "base/names.h"
#include "platform/cli/options.h"
#include "platform/formats/report/table.h"

namespace pqvp::cli {
namespace {

using Words = std::vector<std::string>;

void note(CommandLine& line, const std::string& mistake) {
    line.mistake = line.mistake.empty() ? mistake : line.mistake;
}

/// Enters the options in `line`, and gives all other words. `words` must end with "--".
Words take_options(const std::vector<Option>& options, const Words& words, CommandLine& line) {
    Words left{words.rbegin(), words.rend()};  // CLI11 takes them from the back.
    const auto take = [&](const Option& option, const std::string& value) {
        const auto word = words.end() - std::ssize(left) - 1;
        if (option.value.empty() && word->find('=') < word->size() - 1) {
            return note(line, fmt::format("--{} takes no value", option.name));
        }
        // CLI11 takes any next word for a value: another option, or an operand after "--json=".
        const bool is_misread =
            *word == value && (value.starts_with("--") || word[-1].ends_with('='));
        if (is_misread) {
            left.push_back(value);
        }
        if (is_misread || value.empty()) {
            return note(line, fmt::format("--{} takes a value: {}", option.name, option.value));
        }
        line.invocation.options[std::string{option.name}].push_back(option.value.empty() ? ""
                                                                                         : value);
        if (option.value.find("FILE") != std::string_view::npos || option.value == "ELF") {
            line.invocation.file_options.emplace_back(option.name);
        }
    };

    CLI::App parser;
    parser.allow_extras()->set_help_flag();
    // CLI11 holds each new option against all the others, so it gets only those that may occur.
    const auto may_occur = [&](const Option& option) {
        return option.name == "help" || std::ranges::any_of(words, [&](const std::string& word) {
                   return word.find(option.name) != std::string::npos;
               });
    };
    for (const Option& option : options | std::views::filter(may_occur)) {
        const std::string names =
            (option.name == "help" ? "-h,--" : "--") + std::string{option.name};
        (option.value.empty() ? parser.add_flag(names) : parser.add_option(names))
            ->trigger_on_parse()
            ->each([&](const std::string& value) { take(option, value); });
    }
    parser.parse(left);
    Words others = parser.remaining();
    others.pop_back();
    return others;
}

std::string mistake_in_operands(const Command& command, const Invocation& invocation) {
    const std::size_t arguments = command.operands.find("[--");
    const std::string_view names =
        command.operands.substr(0, arguments - (arguments == std::string_view::npos ? 0 : 1));
    const std::size_t most = names.empty() ? 0 : std::ranges::count(names, ' ') + 1;
    const std::size_t least = most - std::ranges::count(names, '[');

    if (invocation.operands.size() < least) {
        return fmt::format("{} needs {}, as in: {}", command.name, names, command.example);
    }
    if (invocation.operands.size() > most && names.find("...") == std::string_view::npos) {
        return fmt::format("unexpected argument '{}'; usage: pqvp {} {}", invocation.operands[most],
                           command.name, command.operands);
    }
    if (!invocation.firmware_arguments.empty() && arguments == std::string_view::npos) {
        return fmt::format("{} takes no arguments after --", command.name);
    }
    return {};
}

}  // namespace

CommandLine parse_command_line(const Command& command, std::span<const std::string> words) {
    CommandLine line;
    const auto dashes = std::ranges::find(words, "--");
    Words own{words.begin(), dashes};
    own.emplace_back("--");
    if (dashes != words.end()) {
        line.invocation.firmware_arguments.assign(dashes + 1, words.end());
    }

    const std::vector<Option> options = options_of(command);
    Words known;
    for (const Option& option : options) {
        known.push_back(fmt::format("--{}", option.name));
    }
    for (const std::string& word : take_options(options, own, line)) {
        if (word.starts_with('-') && word != "-") {
            note(line, unknown_name("option", word.substr(0, word.find('=')), known));
        } else {
            line.invocation.operands.push_back(word);
        }
    }
    note(line, mistake_in_operands(command, line.invocation));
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
