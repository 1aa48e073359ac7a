#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "models/common/agenda.h"
#include "models/common/run_control.h"
#include "platform/formats/report/run_result.h"
#include "platform/soc/board.h"

namespace pqvp::platform {

/// Takes a reset to every part. An instance that its type has not connected makes a reset an error.
class ResetTree {
public:
    /// How long the reset is active.
    static constexpr Cycles length = 16;

    /// It happens at the edge of `now`.
    using Action = std::function<void(Cycle now)>;

    ResetTree(const Board& board, models::Agenda& agenda, models::RunControl& control)
        : board_{board}, agenda_{agenda}, control_{control} {}

    /// With no action, the instance has nothing that a reset changes.
    void connect(const Instance& instance, Action enter = {}, Action leave = {});

    /// For a part with a member reset(Cycle).
    void connect_part(const Instance& instance, auto& part) {
        connect(instance, [&part](Cycle now) { part.reset(now); });
    }

    /// Says what the user can do about an instance that is not connected.
    void advise(const Instance& instance, std::string advice) {
        advice_[instance.name] = std::move(advice);
    }

    /// Serves the request that is due, at the edge of `now`. Gives the first cycle after the reset.
    Cycle perform(Cycle now);

    void amend(RunResult& result) const;

    /// They are called as a reset begins, with the hart as it was.
    std::vector<std::function<void(models::ResetCause cause, Cycle now)>> listeners;

private:
    struct Branch {
        std::string instance;
        Action enter;
        Action leave;
    };

    bool reaches_all(Cycle now);

    const Board& board_;
    models::Agenda& agenda_;
    models::RunControl& control_;
    std::vector<Branch> branches_;
    std::map<std::string, std::string> advice_;
    std::map<models::ResetCause, std::uint64_t> counts_;
};

}  // namespace pqvp::platform
