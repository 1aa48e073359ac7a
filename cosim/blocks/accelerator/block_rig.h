#pragma once

#include <memory>

#include "cosim/blocks/accelerator/rtl_accelerator.h"
#include "cosim/check/auditor.h"

namespace pqvp::cosim {

/// Throws InputError.
std::unique_ptr<RtlAccelerator> make_rtl(const BlockSetup& setup, RtlRun& run);

/// The model or the RTL, as the setup says.
std::unique_ptr<models::BlockCore> make_core(const BlockSetup& setup, RtlRun& run);

/// One block on a bench, with every operation checked: what `fuzz` and `replay` run.
class BlockRig {
public:
    explicit BlockRig(const BlockSetup& setup, bool save_replay = false,
                      const std::optional<WaveFile>& wave = {});

    const Operation& run(const Request& request);

    /// After the last request: see stress_register_port(). A model has no port, and passes.
    std::optional<std::string> stress_port(std::uint64_t seed);

    /// See RtlRun::finish().
    [[nodiscard]] std::optional<std::string> finish() { return run_.finish(); }

    /// Null before the first.
    [[nodiscard]] const Operation* last_operation() const { return last_; }
    [[nodiscard]] const Auditor& auditor() const { return auditor_; }

    /// Null for a model.
    [[nodiscard]] RtlAccelerator* rtl() const { return dynamic_cast<RtlAccelerator*>(core_.get()); }

private:
    RtlRun run_;
    Auditor auditor_;
    std::unique_ptr<models::BlockCore> core_;
    Bench bench_;
    const Operation* last_ = nullptr;
};

}  // namespace pqvp::cosim
