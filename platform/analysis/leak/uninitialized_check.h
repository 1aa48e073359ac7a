#pragma once

#include "platform/analysis/leak/dma_taint.h"
#include "platform/debug/session.h"

namespace pqvp::platform {

/// Warns of each branch and address that depends on RAM that was never written. It follows such
/// bits as `leak` follows secrets.
class UninitializedCheck {
public:
    /// Before the run. Throws InputError if it cannot see all writes to memory.
    explicit UninitializedCheck(Session& session);

private:
    Findings findings_;
    ShadowMemory unwritten_;
    CpuTaint cpu_;
    DmaTaint dma_{cpu_, unwritten_, findings_};
};

}  // namespace pqvp::platform
