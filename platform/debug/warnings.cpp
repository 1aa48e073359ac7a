#include "platform/debug/warnings.h"

#include <fmt/core.h>

#include "platform/formats/report/progress.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

void Warnings::report(std::string_view kind, std::string_view text) {
    if (is_new(kind, soc_.cpu().hart().pc)) {
        add(kind, text, unwind(soc_, debug_info_));
    }
}

void Warnings::report(std::string_view kind, std::string_view text, std::uint32_t pc) {
    report(kind, text, std::vector<Frame>{{.pc = pc}});
}

void Warnings::report(std::string_view kind, std::string_view text,
                      const std::vector<Frame>& frames) {
    if (is_new(kind, frames.front().pc)) {
        add(kind, text, frames);
    }
}

void Warnings::amend(RunResult& result) const {
    boost::json::array& items = result.extra["warnings"].emplace_array();
    for (const auto& [kind, message] : warnings_) {
        items.push_back({{"kind", kind}, {"message", message}});
    }

    if (soc_.options().strict && !warnings_.empty() && result.verdict.passed()) {
        result.verdict.status = Status::fail;
        result.verdict.message = strict_verdict().message;
    } else if (soc_.options().strict && !warnings_.empty() &&
               result.verdict.firmware_status.value_or(0) != 0) {
        result.verdict = strict_verdict();  // A suite may expect the firmware's own status.
    }
}

bool Warnings::is_new(std::string_view kind, std::uint32_t pc) {
    return !is_muted_ && seen_.emplace(kind, pc).second;
}

void Warnings::add(std::string_view kind, std::string_view text, const std::vector<Frame>& frames) {
    warnings_.push_back(
        {std::string{kind}, fmt::format("{} [{}, cycle {}]{}", text, kind, soc_.now(),
                                        describe_stack(frames, debug_info_))});
    soc_.console().end_line();
    Progress::erase();
    fmt::print(stderr, "pqvp: warning: {}\n", warnings_.back().message);
    if (soc_.options().strict) {
        soc_.control().finish(strict_verdict());
    }
}

Verdict Warnings::strict_verdict() const {
    return {Status::fail,
            fmt::format("--strict: the run fails on the warning {}", warnings_.front().kind)};
}

}  // namespace pqvp::platform
