#pragma once

#include <functional>

#include "base/spool.h"
#include "platform/report/run_result.h"

namespace pqvp::platform {

/// A simulation in a process of its own, since SystemC elaborates only once in each.
/// It starts at once, and never outlives this object or its parent.
class Child {
public:
    explicit Child(const std::function<RunResult()>& work);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// Passes on a signal or a time-out. What the work threw comes back as an `error` verdict.
    RunResult wait();

private:
    Spool report_ = Spool::shared();
    int pid_;
};

}  // namespace pqvp::platform
