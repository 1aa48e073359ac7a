#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/output_file.h"
#include "platform/soc/board.h"
#include "platform/soc/run_options.h"

namespace pqvp::cli {

struct Option {
    std::string_view name;   ///< Without the dashes.
    std::string_view value;  ///< Its name in the help, such as "FILE"; empty for a flag.
    std::string_view help;
};

/// A command line, taken apart. Each getter throws InputError, naming the option, for a bad value.
struct Invocation {
    std::vector<std::string> operands;
    std::vector<std::string> firmware_arguments;  ///< What follows "--".
    std::map<std::string, std::vector<std::string>, std::less<>> options;
    std::vector<std::string> file_options;  ///< Those of `options` that name a file.

    [[nodiscard]] bool has(std::string_view option) const { return options.contains(option); }

    /// Every value of an option that may be repeated.
    [[nodiscard]] std::vector<std::string> all(std::string_view option) const;

    /// The last value given.
    [[nodiscard]] std::optional<std::string> text(std::string_view option) const;

    [[nodiscard]] std::optional<std::uint64_t> number(
        std::string_view option, std::uint64_t min = 0,
        std::uint64_t max = std::numeric_limits<std::uint64_t>::max()) const;

    /// A finite number that is not negative.
    [[nodiscard]] std::optional<double> decimal(std::string_view option) const;

    /// Refuses an option that would have no effect: "--OPTION needs WHAT", unless that `is_there`.
    void needs(std::string_view option, std::string_view what, bool is_there) const;

    /// The file that the option names, or null. Open it before the work, and commit it after.
    /// It is refused if it would destroy an input, another output, or a file of another kind.
    [[nodiscard]] std::unique_ptr<OutputFile> output(std::string_view option) const;

    /// From --board and --set. `fallback` is the board of a command line that names none.
    [[nodiscard]] platform::Board board(std::string_view fallback = "virt") const;

    [[nodiscard]] platform::RunOptions run_options(const platform::Board& board) const;
};

}  // namespace pqvp::cli
