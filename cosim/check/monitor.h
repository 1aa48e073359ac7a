#pragma once

#include "cosim/check/operation.h"
#include "models/accelerator/block_core.h"
#include "models/regs/layout.h"

namespace pqvp::cosim {

/// Turns the traffic at a block's ports into operations, and checks the rules that all blocks
/// share: TLAST, the interrupt, and the count of busy cycles.
class Monitor final : public models::PortObserver {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void on_begin(const Operation& /*operation*/) {}
        virtual void on_operation(const Operation& operation) = 0;

        /// The operation in flight has been stalled for `long_wait` cycles.
        virtual void on_long_wait(const Operation& /*operation*/, Cycle /*now*/) {}

        /// `operation` is the one in flight, or else the last one; its number is 0 if there is
        /// none.
        virtual void on_fault(const Operation& operation, const Finding& finding) = 0;
    };

    /// Without `keeps_data`, an operation has its arguments and times, but no input and output.
    Monitor(const regs::Layout& layout, Listener& listener, bool keeps_data = true);

    void on_edge(Cycle now, const models::PortInputs& inputs,
                 const models::PortOutputs& outputs) override;
    void on_burst(Cycle now, const models::Burst& burst) override;
    [[nodiscard]] bool needs_each_beat() const override { return keeps_data_; }
    void on_run(const models::RunSummary& run) override;

    /// To be called when the block's reset pin is pulled.
    void on_reset(Cycle now);

    [[nodiscard]] const Operation* in_flight() const { return busy_ ? &operation_ : nullptr; }

    /// One direction of the operation in flight.
    struct Flow {
        std::uint64_t beats = 0;
        Cycles waited = 0;  ///< For the next beat, before `waiting_since`.
        std::optional<Cycle> waiting_since;

        [[nodiscard]] Cycles waited_by(Cycle now) const {
            return waited + (waiting_since ? now - *waiting_since : 0);
        }
    };

    [[nodiscard]] const Flow& input() const { return input_; }
    [[nodiscard]] const Flow& output() const { return output_; }

    /// What firmware has written to the registers that keep it.
    [[nodiscard]] const models::Command& arguments() const { return arguments_; }
    [[nodiscard]] bool irq_enabled() const { return irq_enabled_; }

private:
    void follow_streams(Cycle now, const models::PortInputs& inputs,
                        const models::PortOutputs& outputs);
    void follow(Flow& flow, Cycle now, bool block_ready, bool other_ready,
                std::vector<Stall>& stalls);
    void record_output(const models::Beat& beat, Cycle now);
    void follow_write(const models::RegisterAccess& access, Cycle now);
    void begin(Request::Kind kind, Cycle now);
    void end(const models::Completion& completion, Cycle now);
    void fault(Cycle now, std::string text);
    void keep_open_stalls(Cycle now);

    Listener& listener_;
    bool keeps_data_;
    models::Command arguments_;
    bool irq_enabled_ = false;
    bool done_ = false;
    bool busy_ = false;
    bool faulted_ = false;
    bool last_seen_ = false;
    Operation operation_;
    Flow input_;
    Flow output_;
};

}  // namespace pqvp::cosim
