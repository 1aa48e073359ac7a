#pragma once

#include <deque>
#include <functional>

#include "cosim/attach/attached_design.h"
#include "cosim/blocks/attached/manager_link.h"
#include "cosim/blocks/system/context.h"
#include "cosim/transactors/axi_stream.h"
#include "cosim/transactors/bus_driver.h"
#include "models/accelerator/block_core.h"
#include "models/common/interrupt_line.h"

namespace pqvp::cosim {

/// A user's RTL behind its transactors, for a Slot. It gets every edge of its clock, unless its
/// description names an idle signal. Its slot must be woken for next_edge().
class AttachedBlock final : public models::BlockCore {
public:
    /// Makes the way to the bus for one manager port.
    using MakeLink = std::function<ManagerLink&()>;

    struct Interrupt {
        unsigned source;             ///< Of the PLIC, or 0 for the instance's own.
        models::InterruptLine line;  ///< The slot has that of the instance's own.
    };

    /// `irq` is the instance's own PLIC source, or 0. If the description has no pin for it, one is
    /// found by its name. Throws InputError.
    AttachedBlock(const RtlDescription& description, RtlContext context, unsigned irq,
                  const MakeLink& make_link);

    [[nodiscard]] bool has_registers() const { return driver_ != nullptr; }
    [[nodiscard]] bool has_streams() const override { return feeder_ || drainer_; }
    [[nodiscard]] bool has_managers() const { return !managers_.empty(); }
    [[nodiscard]] std::deque<Interrupt>& interrupts() { return interrupts_; }

    /// How many its ports have finished, in either direction. A stream's beat is one.
    [[nodiscard]] std::uint64_t transfers() const;

    models::PortOutputs edge(Cycle now, const models::PortInputs& inputs) override;
    Cycle tick(Cycle now) override;
    Cycle coast(Cycle from, Cycle until, const models::PortInputs& inputs) override;
    [[nodiscard]] Cycle next_edge() const override { return next_edge_; }
    [[nodiscard]] bool can_peek() const override { return false; }
    std::uint32_t peek(std::uint32_t /*word*/, Cycle /*now*/) override { return 0; }
    void reset() override;

private:
    struct Manager {
        const BusPort& port;
        ManagerLink& link;
        std::unique_ptr<BusResponder> responder;
    };

    struct InterruptPin {
        Signal signal;
        const Interrupt* interrupt;
        bool level = false;
    };

    void add_interrupts(const RtlDescription& description, unsigned irq);

    /// The first cycle from `from` on at whose end the block's clock rises.
    [[nodiscard]] Cycle clocked_from(Cycle from) const {
        return divider_ == 1 ? from : from + divider_ - 1 - from % divider_;
    }
    void clock(Cycle now, const models::PortInputs& inputs, models::PortOutputs& outputs);
    void sample_managers(Cycle now);
    void drive_managers();
    bool clock_quietly(Cycle now);
    bool follow_interrupt_pins();
    [[nodiscard]] bool is_idle() const;
    [[nodiscard]] const Transactor* faulty_port() const;
    void drive_interrupts(Cycle from);
    void conclude(Cycle now, const models::PortInputs& inputs, models::PortOutputs& outputs);

    std::string name_;
    RtlContext context_;
    AttachedDesign attached_;
    ClockedDesign& design_ = attached_.design();
    Cycles divider_;

    std::unique_ptr<BusDriver> driver_;
    std::vector<Manager> managers_;
    std::optional<StreamFeeder> feeder_;
    std::optional<StreamDrainer> drainer_;
    std::vector<const Transactor*> transactors_;
    std::deque<Interrupt> interrupts_;
    std::vector<InterruptPin> interrupt_pins_;
    bool interrupts_changed_ = false;  ///< Since the lines were driven.
    bool own_interrupt_ = false;
    Signal idle_;

    std::uint64_t transfers_ = 0;  ///< Without those of its managers.
    Cycle next_edge_;
    Cycles idle_edges_ = 0;  ///< In a row.
    bool is_ahead_ = false;  ///< The coming edge has run already, and has brought news.
    std::string fault_;
};

}  // namespace pqvp::cosim
