#include "base/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <boost/algorithm/string.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>
#include <csignal>
#include <cstring>

#include "base/error.h"

namespace pqvp {
namespace {

namespace bp = boost::process;

/// Gives the id that the child must find its parent to have.
pid_t prepare_to_fork() {
    static_cast<void>(std::fflush(stdout));            // Or both would print what is pending.
    static_cast<void>(std::signal(SIGCHLD, SIG_DFL));  // If it is ignored, statuses are lost.
    return getpid();
}

void die_with(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);  // It ended before the line above.
    }
}

[[noreturn]] void give_up_on(const std::filesystem::path& path) {
    std::perror(path.c_str());
    _exit(127);
}

void redirect(int stream, const std::filesystem::path& path, int mode) {
    if (const int file = open(path.c_str(), mode | O_CLOEXEC, 0666);
        file < 0 || dup2(file, stream) < 0) {
        give_up_on(path);
    }
}

/// Boost's own start_dir goes on in the wrong folder, and its redirections cannot append.
void settle_in(const ProgramCall& call) {
    if (chdir(call.folder.c_str()) != 0) {
        give_up_on(call.folder);
    }
    redirect(STDERR_FILENO, call.errors, O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDOUT_FILENO, call.output, O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDIN_FILENO, call.input, O_RDONLY);
    for (const auto& [name, value] : call.environment) {
        setenv(name.c_str(), value.c_str(), 1);
    }
    if (const rlimit memory{call.mebibytes << 20, call.mebibytes << 20}; call.mebibytes != 0) {
        setrlimit(RLIMIT_AS, &memory);
    }
}

std::unique_ptr<bp::child> started(bp::child child) {
    if (!child.valid()) {
        throw InputError{"cannot start a process: {}", std::strerror(errno)};
    }
    return std::make_unique<bp::child>(std::move(child));
}

}  // namespace

Process::Process(const ProgramCall& call) {
    const std::string& name = call.words.front();
    const std::optional<std::filesystem::path> program =
        name.find('/') != std::string::npos ? name : search_program(name);
    const auto set_up = [&, parent = prepare_to_fork()](auto& executor) {
        die_with(parent);
        settle_in(call);
        if (!program) {
            errno = ENOENT;
            give_up_on(name);
        }
        executor.env = environ;
    };
    child_ = started(bp::child{
        bp::exe = program.value_or(name).string(),
        bp::args = std::vector(call.words.begin() + 1, call.words.end()), bp::ignore_error,
        bp::extend::on_exec_setup = set_up,
        bp::extend::on_exec_error = [&](auto&, const std::error_code&) { give_up_on(name); }});
}

Process::Process(const std::function<bool()>& work) {
    const pid_t parent = prepare_to_fork();
    pid_t id = fork();
    if (id == 0) {
        die_with(parent);
        try {
            _exit(work() ? EXIT_SUCCESS : EXIT_FAILURE);
        } catch (const std::exception& error) {
            static_cast<void>(std::fprintf(stderr, "pqvp: %s\n", error.what()));
        } catch (...) {
            std::terminate();  // It must not unwind into the parent's code.
        }
        _exit(EXIT_FAILURE);
    }
    child_ = started(bp::child{id});
}

Process::~Process() {
    signal(SIGKILL);
    std::error_code ignored;
    child_->wait(ignored);
}

int Process::id() const {
    return child_->id();
}

bool Process::has_ended() {
    std::error_code ignored;
    return !child_->running(ignored);
}

bool Process::ends_soon() {
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, nullptr);
    if (constexpr timespec a_moment{.tv_nsec = 100'000'000}; !has_ended()) {
        sigtimedwait(&child_ended, nullptr, &a_moment);
    }
    sigprocmask(SIG_UNBLOCK, &child_ended, nullptr);
    return has_ended();
}

void Process::signal(int number) {
    if (!has_ended()) {
        kill(id(), number);
    }
}

int Process::wait() {
    child_->wait();
    const int status = child_->native_exit_code();
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::optional<std::filesystem::path> search_program(const std::string& name) {
    const char* setting = std::getenv("PATH");
    std::vector<std::string> folders;
    boost::split(folders,
                 std::string_view{setting != nullptr ? setting : "/usr/local/bin:/usr/bin"},
                 boost::is_any_of(":"));
    const std::filesystem::path path = bp::search_path(name, {folders.begin(), folders.end()});
    return path.empty() ? std::nullopt : std::optional{absolute(path)};
}

}  // namespace pqvp
