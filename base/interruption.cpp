#include "base/interruption.h"

#include <fmt/core.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>

namespace pqvp {
namespace {

volatile std::sig_atomic_t first_signal = 0;
double allowed_seconds = 0;

void remember(int signal) {
    if (first_signal == 0) {
        first_signal = signal;
    }
}

// Without SA_RESTART, so that a blocking call returns and its caller can look.
void handle(int signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_interruptions() {
    handle(SIGINT, remember);
    handle(SIGTERM, remember);
    handle(SIGXCPU, remember);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {  // Under nohup it stays ignored.
        handle(SIGHUP, remember);
    }
    // A write that fails says so, and its file is removed.
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

void interrupt_after(double seconds) {
    constexpr long micro = 1'000'000;
    constexpr double a_century = 3.2e9;
    allowed_seconds = seconds;
    const long microseconds = std::max(1L, static_cast<long>(std::min(seconds, a_century) * micro));
    const itimerval timer{.it_value = {microseconds / micro, microseconds % micro}};
    handle(SIGALRM, remember);
    setitimer(ITIMER_REAL, &timer, nullptr);
}

bool interrupted() {
    return first_signal != 0;
}

std::optional<Verdict> interruption() {
    if (first_signal == 0) {
        return std::nullopt;
    }
    if (first_signal == SIGALRM) {
        return Verdict{.status = Status::limit,
                       .message = fmt::format("reached the --timeout of {} s", allowed_seconds)};
    }
    return Verdict::interrupted_by(first_signal);
}

}  // namespace pqvp
