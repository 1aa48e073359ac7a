#pragma once

#include <memory>

#include "cosim/check/auditor.h"
#include "cosim/rtl/run/rtl_run.h"

namespace pqvp::cosim {

/// A block that begins as its model, and goes on as RTL once that is asked for and it is idle.
/// The RTL gets its state by running the journal's requests, outside simulated time.
class Handover final : public models::BlockCore {
public:
    Handover(Auditor& auditor, const Monitor& monitor, RtlRun& run);

    void request() { requested_ = true; }

    models::PortOutputs edge(Cycle now, const models::PortInputs& inputs) override;
    Cycle coast(Cycle from, Cycle until, const models::PortInputs& inputs) override {
        return core_->coast(from, until, inputs);
    }
    [[nodiscard]] Cycle next_edge() const override { return core_->next_edge(); }
    std::uint32_t peek(std::uint32_t word, Cycle now) override { return core_->peek(word, now); }
    void reset() override { core_->reset(); }

private:
    void hand_over(Cycle now);

    Auditor& auditor_;
    const Monitor& monitor_;
    Waveform* waveform_;
    std::unique_ptr<models::BlockCore> core_;
    std::unique_ptr<models::BlockCore> waiting_rtl_;
    bool requested_ = false;
};

}  // namespace pqvp::cosim
