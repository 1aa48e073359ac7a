#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.h"
#include "tests/support/paths.h"

namespace pqvp::test {

/// What a user sees of a program that has ended.
struct Outcome {
    int status = 0;  ///< The exit status, or minus the signal that killed it.
    std::string out;
    std::string err;
    std::string json;  ///< From run_pqvp: the report.

    /// The report's value at a JSON pointer, such as "/regions/keygen/min". Throws if it has none.
    [[nodiscard]] std::uint64_t number(std::string_view pointer) const;

    /// A string's content, or the JSON text of any other value, such as "null".
    [[nodiscard]] std::string text(std::string_view pointer) const;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

struct Launch {
    std::string input;
    std::map<std::string, std::string> environment;  ///< Added to ours.
    std::optional<std::filesystem::path> folder;     ///< By default an empty one of its own.
};

/// A running program. It is killed if it outlives this object.
class Program {
public:
    explicit Program(const std::vector<std::string>& command, const Launch& launch = {});

    /// Waits until standard output or standard error holds `text`, and gives the rest of that
    /// line. Throws if the program ends first.
    std::string await(std::string_view text);

    [[nodiscard]] int id() const { return process_.id(); }
    void signal(int number) { process_.signal(number); }
    Outcome finish();

private:
    ScratchDir scratch_;
    Process process_;
};

Outcome run_program(const std::vector<std::string>& command, const Launch& launch = {});

std::filesystem::path pqvp_path();

/// Runs `pqvp COMMAND --json FILE ...`. The test needs `DEPENDS pqvp`.
Outcome run_pqvp(std::vector<std::string> arguments, const Launch& launch = {});

}  // namespace pqvp::test
