#include "platform/soc/reset_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace pqvp::platform {
namespace {

const char* name_of(models::ResetCause cause) {
    using enum models::ResetCause;
    return cause == software ? "software" : cause == watchdog ? "watchdog" : "finisher";
}

}  // namespace

void ResetTree::connect(const Instance& instance, Action enter, Action leave) {
    branches_.push_back({instance.name, std::move(enter), std::move(leave)});
}

bool ResetTree::reaches_all(Cycle now) {
    const auto left_out = std::ranges::find_if(board_.instances, [this](const Instance& instance) {
        return std::ranges::count(branches_, instance.name, &Branch::instance) == 0;
    });
    if (left_out == board_.instances.end()) {
        return true;
    }
    const std::string cause =
        fmt::format("{} cannot follow the {} reset in cycle {}{}", left_out->name,
                    name_of(control_.reset_cause()), now,
                    advice_.contains(left_out->name) ? ": " + advice_[left_out->name] : "");
    control_.finish({Status::error, board_.error_at(*left_out, cause).what()});
    return false;
}

Cycle ResetTree::perform(Cycle now) {
    agenda_.run_before(now + 1);
    if (!reaches_all(now)) {
        return now;
    }
    ++counts_[control_.reset_cause()];
    for (const auto& listener : listeners) {
        listener(control_.reset_cause(), now);
    }
    for (const Branch& branch : branches_) {
        if (branch.enter) {
            branch.enter(now);
        }
    }
    const Cycle last = now + length;
    agenda_.run_before(last + 1);
    for (const Branch& branch : branches_) {
        if (branch.leave) {
            branch.leave(last);
        }
    }
    return last + 1;
}

void ResetTree::amend(RunResult& result) const {
    boost::json::object counts;
    for (const auto& [cause, count] : counts_) {
        counts[name_of(cause)] = count;
    }
    if (!counts.empty()) {
        result.extra["resets"] = counts;
    }
}

}  // namespace pqvp::platform
