#include "tests/support/program.h"

#include <unistd.h>

#include <stdexcept>

#include <boost/json.hpp>

#include "base/files.h"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_output = std::size_t{1} << 28;

ProgramCall call_of(const std::vector<std::string>& command, const Launch& launch,
                    ScratchDir& scratch) {
    fs::create_directory(scratch / "folder");
    return {.words = command,
            .folder = launch.folder.value_or(scratch / "folder"),
            .input = scratch.write("in", launch.input),
            .output = scratch.write("out", ""),
            .errors = scratch.write("err", ""),
            .environment = launch.environment};
}

}  // namespace

std::uint64_t Outcome::number(std::string_view pointer) const {
    return boost::json::parse(json).at_pointer(pointer).to_number<std::uint64_t>();
}

std::string Outcome::text(std::string_view pointer) const {
    const boost::json::value value = boost::json::parse(json).at_pointer(pointer);
    return value.is_string() ? std::string{value.as_string()} : boost::json::serialize(value);
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "status " << outcome.status << '\n' << outcome.out << outcome.err;
}

Program::Program(const std::vector<std::string>& command, const Launch& launch)
    : process_{call_of(command, launch, scratch_)} {}

std::string Program::await(std::string_view text) {
    for (bool ended = false; !ended; usleep(5'000)) {
        ended = process_.has_ended();
        for (const char* stream : {"out", "err"}) {
            const std::string output = read_file(scratch_ / stream, longest_output);
            if (const std::size_t found = output.find(text); found != std::string::npos) {
                const std::string rest = output.substr(found + text.size());
                return rest.substr(0, rest.find('\n'));
            }
        }
    }
    throw std::runtime_error{"ended without saying '" + std::string{text} + "': " + finish().err};
}

Outcome Program::finish() {
    return {.status = process_.wait(),
            .out = read_file(scratch_ / "out", longest_output),
            .err = read_file(scratch_ / "err", longest_output)};
}

Outcome run_program(const std::vector<std::string>& command, const Launch& launch) {
    return Program{command, launch}.finish();
}

fs::path pqvp_path() {
    return build_dir() / "bin/pqvp";
}

Outcome run_pqvp(std::vector<std::string> arguments, const Launch& launch) {
    const ScratchDir scratch;
    const fs::path report = scratch / "report.json";
    arguments.insert(arguments.begin() + 1, {"--json", report});
    arguments.insert(arguments.begin(), pqvp_path());
    Outcome outcome = run_program(arguments, launch);
    if (fs::exists(report)) {
        outcome.json = read_file(report, longest_output);
    }
    return outcome;
}

}  // namespace pqvp::test
