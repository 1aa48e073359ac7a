#pragma once

#include <memory>
#include <string>

#include "platform/debug/session.h"

namespace pqvp::platform {

/// Follows the secrets that firmware marks through a run on the models, and notes each branch,
/// address, device register and busy time that depends on one.
class LeakCheck {
public:
    /// Before the run. The session must stay until conclude() has returned.
    explicit LeakCheck(Session& session);
    ~LeakCheck();

    /// Adds the findings to the result, which then fails, and gives them as text.
    std::string conclude(RunResult& result) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pqvp::platform
