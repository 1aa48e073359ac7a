#pragma once

#include <memory>

#include "cosim/bridge/waveform.h"
#include "cosim/check/auditor.h"

namespace pqvp::cosim {

/// The model or the RTL, as the setup says. Throws InputError. The waveform may be null.
std::unique_ptr<models::BlockCore> make_core(const BlockSetup& setup, Waveform* waveform);

/// One block on a bench, with every operation checked: what `fuzz` and `replay` run.
class BlockRig {
public:
    explicit BlockRig(const BlockSetup& setup, bool save_replay = false,
                      Waveform* waveform = nullptr);

    const Operation& run(const Request& request);

    /// After the last request: see stress_register_port(). A model has no port, and passes.
    std::optional<std::string> stress_port(std::uint64_t seed);

    /// Null before the first.
    [[nodiscard]] const Operation* last_operation() const { return last_; }
    [[nodiscard]] const Auditor& auditor() const { return auditor_; }

private:
    Auditor auditor_;
    std::unique_ptr<models::BlockCore> core_;
    Bench bench_;
    const Operation* last_ = nullptr;
};

}  // namespace pqvp::cosim
