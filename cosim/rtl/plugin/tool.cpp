#include "cosim/rtl/plugin/tool.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "base/interruption.h"
#include "base/process.h"

namespace pqvp::cosim {
namespace {

namespace fs = std::filesystem;

constexpr const char* output_name = "tool.out";
constexpr const char* errors_name = "tool.err";
constexpr std::size_t max_log_bytes = 64 << 20;

constexpr useconds_t a_moment = 10'000;

std::optional<fs::path> search_program(const std::string& program) {
    const char* search_path = std::getenv("PATH");
    std::istringstream folders{search_path != nullptr ? search_path : "/usr/local/bin:/usr/bin"};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (const fs::path path = fs::path{folder} / program; access(path.c_str(), X_OK) == 0) {
            return fs::absolute(path);
        }
    }
    return std::nullopt;
}

fs::path find_program(const std::string& program) {
    if (const std::optional<fs::path> path = search_program(program)) {
        return *path;
    }
    throw InputError{"this needs the program '{}', which is not in PATH", program};
}

/// Leads a process group with the tool in it, and kills that group when pqvp ends in any way.
[[noreturn]] void supervise(const fs::path& program, char* const* arguments, const fs::path& folder,
                            rlim_t mebibytes) {
    setpgid(0, 0);
    std::signal(SIGTERM, [](int) { kill(0, SIGKILL); });
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (chdir(folder.c_str()) != 0) {
        _exit(EXIT_FAILURE);
    }
    constexpr int afresh = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    dup2(open(output_name, afresh, 0644), STDOUT_FILENO);
    dup2(open(errors_name, afresh, 0644), STDERR_FILENO);
    setenv("TMPDIR", ".", 1);

    const pid_t tool = fork();
    if (tool == 0) {
        if (const rlimit memory{mebibytes << 20, mebibytes << 20}; mebibytes != 0) {
            setrlimit(RLIMIT_AS, &memory);
        }
        execv(program.c_str(), arguments);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    waitpid(tool, &status, 0);
    _exit(status == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

void end_group(pid_t group) {
    // As their reaper we can wait for the grandchildren too.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    kill(-group, SIGKILL);
    while (waitpid(-group, nullptr, 0) > 0 || errno == EINTR) {
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

ToolResult await(pid_t group, const ToolLimits& limits) {
    const auto start = std::chrono::steady_clock::now();
    int status = -1;
    while (waitpid(group, &status, WNOHANG) == 0) {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        if (limits.interruptible && interrupted()) {
            end_group(group);
            pause_build();
        }
        if (limits.seconds > 0 && elapsed.count() > limits.seconds) {
            end_group(group);
            return {.succeeded = false, .timed_out = true};
        }
        usleep(a_moment);
    }
    return {.succeeded = status == 0};
}

}  // namespace

ToolResult run_tool(const std::vector<std::string>& command, const fs::path& folder,
                    const ToolLimits& limits) {
    const fs::path program = find_program(command.front());
    std::vector<std::string> words = command;
    const pid_t group = fork_dependent();
    if (group == 0) {
        supervise(program, argument_vector(words).data(), folder, limits.mebibytes);
    }
    setpgid(group, group);
    ToolResult result = await(group, limits);
    if (!result.timed_out) {
        result.output = read_own_file(folder / output_name, max_log_bytes);
        result.errors = read_own_file(folder / errors_name, max_log_bytes);
    }
    return result;
}

bool has_tool(const std::string& program) {
    return search_program(program).has_value();
}

std::string tool_stamp(const std::string& program) {
    struct stat file {};
    stat(find_program(program).c_str(), &file);
    return fmt::format("{} {} {}", program, file.st_size, file.st_mtime);
}

void pause_build() {
    if (interrupted()) {
        throw InputError{"the build of the RTL was interrupted"};
    }
    usleep(a_moment);
}

}  // namespace pqvp::cosim
