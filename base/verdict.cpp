#include "base/verdict.h"

#include <fmt/core.h>

#include <array>
#include <csignal>

namespace pqvp {

std::string_view to_string(Status status) {
    constexpr std::array words{"pass", "fail", "crash", "limit", "error", "interrupted"};
    return words.at(static_cast<std::size_t>(status));
}

Verdict Verdict::firmware_exit(int firmware_status) {
    if (firmware_status == 0) {
        return {.firmware_status = 0};
    }
    return {.status = Status::fail,
            .message = fmt::format("the firmware exited with status {}", firmware_status),
            .firmware_status = firmware_status};
}

Verdict Verdict::interrupted_by(int signal) {
    return {.status = Status::interrupted,
            .message = signal == SIGINT ? "interrupted" : "terminated",
            .signal = signal};
}

int Verdict::exit_status() const {
    switch (status) {
        case Status::pass: return 0;
        case Status::crash: return 123;
        case Status::limit: return 124;
        case Status::error: return 125;
        case Status::interrupted: return 128 + signal;
        case Status::fail: break;
    }
    // The host keeps eight bits of a status, and a failure must not come out as 0.
    const int low_byte = firmware_status.value_or(1) & 0xff;
    return low_byte != 0 ? low_byte : 1;
}

}  // namespace pqvp
