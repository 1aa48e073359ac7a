#include "base/process.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/error.h"

namespace pqvp {

pid_t fork_dependent() {
    static_cast<void>(std::fflush(stdout));  // Or both would print what is pending.
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) {
        throw InputError{"cannot start a process: {}", std::strerror(errno)};
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(EXIT_FAILURE);  // It ended before the line above.
        }
    }
    return child;
}

std::vector<char*> argument_vector(std::vector<std::string>& words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return arguments;
}

}  // namespace pqvp
