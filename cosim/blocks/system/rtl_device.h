#pragma once

#include <optional>
#include <string>

#include "cosim/blocks/system/context.h"
#include "cosim/rtl/run/clocked_design.h"
#include "cosim/transactors/axi.h"
#include "cosim/transactors/own_ports.h"
#include "models/common/register_port.h"

namespace pqvp::cosim {

/// A device's RTL with the pins of rtl/common/device_ports.svh. It is clocked during an access,
/// while `idle_o` is low, and at the edges that a subclass asks for.
class RtlDevice : public models::RegisterPort {
public:
    RtlDevice(const RtlDevice&) = delete;
    RtlDevice& operator=(const RtlDevice&) = delete;
    ~RtlDevice() override = default;

    void request(const models::RegisterAccess& access, Cycle now) final;
    std::optional<models::RegisterReply> reply(Cycle now) final;

    /// Performs an access that arrives in cycle `now`, and moves `now` past its response.
    models::RegisterReply transfer(const models::RegisterAccess& access, Cycle& now);

    /// Pulls the reset pin at the edge of `now`, outside simulated time.
    void reset(Cycle now) {
        design_.reset();
        after_edge(now);
    }

protected:
    /// What the register port does at one edge.
    struct PortEvents {
        const models::RegisterAccess* taken = nullptr;
        std::optional<models::RegisterReply> reply;
    };

    /// Throws InputError if the RTL does not compile or has the wrong pins.
    RtlDevice(const Design& design, const RtlContext& context, models::Agenda::Phase phase);
    RtlDevice(const RtlContext& context, const Parameters& parameters, models::Agenda::Phase phase)
        : RtlDevice{Design::of(parameters, context.sources), context, phase} {}

    /// The three steps of a cycle: before the design settles, before the edge, and after it.
    virtual void drive_inputs(Cycle /*now*/) {}
    virtual void before_edge(Cycle /*now*/, const PortEvents& /*events*/) {}
    virtual void after_edge(Cycle now) = 0;

    /// Asks for an edge at the end of this cycle or earlier.
    void clock_by(Cycle due);

    /// Runs an edge that is due before this cycle at once, ahead of its turn on the agenda.
    void catch_up(Cycle end);

    void fail(Cycle now, std::string_view fault);

    [[nodiscard]] std::uint8_t& bit(std::string_view name) const {
        return design_.pin<std::uint8_t>(name, 1);
    }
    [[nodiscard]] ClockedDesign& design() { return design_; }
    [[nodiscard]] models::Alarm& alarm() { return alarm_; }

    [[nodiscard]] bool is_idle() const { return idle_ != 0; }

private:
    void edge(Cycle now);

    RtlContext context_;
    std::string block_;
    ClockedDesign design_;
    AxiDriver registers_{own_register_port(design_, 24)};
    const std::uint8_t& idle_ = bit("idle_o");
    models::Alarm alarm_;
    Cycle due_ = never;
    std::optional<models::RegisterReply> reply_;
    bool serves_a_manager_ = false;  ///< Another, on a thread of its own, waits its turn.
    bool failed_ = false;
};

}  // namespace pqvp::cosim
