#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <map>

#include "base/error.h"
#include "base/interruption.h"
#include "platform/regress/runner.h"
#include "platform/regress/worker.h"

namespace pqvp::platform {
namespace {

pid_t start_worker(const Case& one, const ResultsFolder& folder) {
    static_cast<void>(std::fflush(stdout));
    const pid_t parent = getpid();
    const pid_t worker = fork();
    if (worker < 0) {
        throw InputError{"cannot start a process: {}", std::strerror(errno)};
    }
    if (worker != 0) {
        return worker;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
        if (getppid() == parent) {
            work_on(one, folder);
        }
    } catch (const std::exception& error) {
        static_cast<void>(std::fprintf(stderr, "pqvp: %s\n", error.what()));
    }
    _exit(0);  // No destructor may run: the files that are being written belong to the parent.
}

}  // namespace

void run_locally(const Batch& batch) {
    std::map<pid_t, const Case*> workers;
    for (std::size_t next = 0;;) {
        for (; next < batch.cases.size() && workers.size() < batch.jobs && !interrupted(); ++next) {
            workers[start_worker(*batch.cases[next], batch.folder)] = batch.cases[next];
        }
        if (workers.empty()) {
            return;
        }
        if (interrupted()) {
            for (const auto& [worker, one] : workers) {
                kill(worker, SIGTERM);
            }
        }
        int status = 0;
        if (const auto ended = workers.extract(waitpid(-1, &status, 0))) {
            batch.ended(*ended.mapped(),
                        WIFSIGNALED(status)
                            ? fmt::format("its worker was ended by signal {}", WTERMSIG(status))
                            : "its worker left no result");
        }
    }
}

}  // namespace pqvp::platform
