#pragma once

#include <functional>

#include "base/process.h"
#include "base/spool.h"
#include "platform/formats/report/run_result.h"

namespace pqvp::platform {

/// A simulation in a process of its own, since SystemC elaborates only once in each.
/// It starts at once, and never outlives this object or its parent.
class Child {
public:
    using Work = std::function<RunResult()>;

    explicit Child(const Work& work);

    bool has_ended() { return process_.has_ended(); }

    /// Passes on a signal or a time-out. What the work threw comes back as an `error` verdict.
    RunResult wait();

private:
    Spool report_ = Spool::shared();
    Process process_;
};

/// Does each piece of work in a Child, `jobs` at a time, with a progress line.
std::vector<RunResult> run_in_children(const std::vector<Child::Work>& work, std::size_t jobs,
                                       const std::string& label);

}  // namespace pqvp::platform
