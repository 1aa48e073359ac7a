#include "tests/support/program.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include <boost/json.hpp>

#include "base/files.h"
#include "base/process.h"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_output = std::size_t{1} << 28;

void redirect(int descriptor, const fs::path& path, int mode) {
    dup2(open(path.c_str(), mode | O_CLOEXEC), descriptor);
}

[[noreturn]] void become(std::vector<std::string> command, const Launch& launch,
                         const ScratchDir& scratch) {
    redirect(STDIN_FILENO, scratch / "in", O_RDONLY);
    redirect(STDOUT_FILENO, scratch / "out", O_WRONLY | O_APPEND);
    redirect(STDERR_FILENO, scratch / "err", O_WRONLY | O_APPEND);
    fs::current_path(launch.folder.value_or(scratch / "folder"));
    for (const auto& [name, value] : launch.environment) {
        setenv(name.c_str(), value.c_str(), 1);
    }
    const std::vector<char*> words = argument_vector(command);
    execvp(words[0], words.data());
    perror(words[0]);
    _exit(127);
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

Program::Program(const std::vector<std::string>& command, const Launch& launch) {
    scratch_.write("in", launch.input);
    scratch_.write("out", "");
    scratch_.write("err", "");
    fs::create_directory(scratch_ / "folder");
    pid_ = fork_dependent();
    if (pid_ == 0) {
        become(command, launch, scratch_);
    }
}

Program::~Program() {
    signal(SIGKILL);
    has_ended(0);
}

std::string Program::await(std::string_view text) {
    for (bool ended = false; !ended; usleep(5'000)) {
        ended = has_ended(WNOHANG);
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

void Program::signal(int number) const {
    if (!status_) {
        kill(pid_, number);
    }
}

Outcome Program::finish() {
    has_ended(0);
    return {.status = status_.value_or(-1),
            .out = read_file(scratch_ / "out", longest_output),
            .err = read_file(scratch_ / "err", longest_output)};
}

bool Program::has_ended(int wait_flags) {
    int status = 0;
    if (!status_ && waitpid(pid_, &status, wait_flags) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    return status_.has_value();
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
