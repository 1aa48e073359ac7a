#pragma once

#include <memory>
#include <string>

#include "platform/analysis/leak/accepted_findings.h"
#include "platform/debug/session.h"

namespace pqvp::platform {

/// Follows the secrets that firmware marks through a run on the models, and notes each branch,
/// address, division, device register and busy time that depends on one.
class LeakCheck {
public:
    /// Before the run. The session must stay until conclude() has returned.
    LeakCheck(Session& session, std::vector<AcceptedFinding> accepted);
    ~LeakCheck();

    /// How often the CPU and the DMA engine have read a secret so far.
    [[nodiscard]] std::uint64_t secret_reads() const;

    /// Says why a run without findings will still not be a pass. The first reason stands.
    void note_gap(const std::string& reason);

    /// Enters what was followed into the result, which fails on a finding that is not accepted.
    /// Gives the findings as text.
    std::string conclude(RunResult& result) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pqvp::platform
