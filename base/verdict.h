#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pqvp {

enum class Status { pass, fail, crash, limit, error, interrupted };

/// The word in the `status` key of a JSON report.
std::string_view to_string(Status status);

/// How a run or a command ended.
struct Verdict {
    Status status = Status::pass;
    std::string message;
    std::optional<int> firmware_status;  ///< Set if the firmware ended the run itself.
    int signal = 0;                      ///< Set if the status is `interrupted`.

    static Verdict firmware_exit(int firmware_status);
    static Verdict interrupted_by(int signal);

    [[nodiscard]] bool passed() const { return status == Status::pass; }
    [[nodiscard]] int exit_status() const;
};

}  // namespace pqvp
