#pragma once

#include <memory>

#include "cosim/blocks/accelerator/block_rig.h"

namespace pqvp::cosim {

/// A block that is made when it is first used, so that RTL which a run never touches is not built.
class LazyCore final : public models::BlockCore {
public:
    LazyCore(const BlockSetup& setup, RtlRun& run) : setup_{setup}, run_{run} {}

    models::PortOutputs edge(Cycle now, const models::PortInputs& inputs) override {
        return core().edge(now, inputs);
    }
    [[nodiscard]] Cycle next_edge() const override { return core_ ? core_->next_edge() : never; }
    std::uint32_t peek(std::uint32_t word, Cycle now) override { return core().peek(word, now); }
    void reset() override {
        if (core_) {
            core_->reset();
        }
    }

private:
    BlockCore& core() {
        if (!core_) {
            core_ = make_core(setup_, run_);
        }
        return *core_;
    }

    const BlockSetup& setup_;
    RtlRun& run_;
    std::unique_ptr<BlockCore> core_;
};

}  // namespace pqvp::cosim
