#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "models/accelerator/block_core.h"
#include "models/common/interrupt_ports.h"
#include "models/common/register_port.h"
#include "models/common/target.h"
#include "models/slot/stream_target.h"

namespace pqvp::models {

class AcceleratorModel;

/// Puts an accelerator, model or RTL, behind TLM sockets for its registers and its two streams, and
/// an interrupt line. It is clocked only at the edges where it has work.
class Slot final : public Target, public RegisterPort, private BurstPort {
public:
    static constexpr std::uint32_t window_size = 0x1'0000;

    StreamTarget::Socket input{"input"};    ///< Takes writes.
    StreamTarget::Socket output{"output"};  ///< Takes reads.
    StreamLink link;  ///< In the place of those two, once a DMA engine has set its alarm there.
    InterruptOutput irq{"irq", clock()};

    Slot(const sc_core::sc_module_name& name, Clock& clock, std::unique_ptr<BlockCore> core);

    void observe(PortObserver& observer);

    [[nodiscard]] BlockCore& core() { return *core_; }

    /// Both the old core and the new one must be idle.
    void replace_core(std::unique_ptr<BlockCore> core);

    /// At the edge of `now`.
    void reset(Cycle now);

    void request(const RegisterAccess& access, Cycle now) override;
    std::optional<RegisterReply> reply(Cycle now) override;

private:
    RegisterReply transfer(const RegisterAccess& access, Cycle& now) override;
    RegisterReply peek(const RegisterAccess& access, Cycle now) override;
    bool run_ahead(Cycle now) override;
    void end_burst(Cycle now) override;

    const PortInputs& sample_link(Cycle now);
    void sample_bursts(Cycle now);
    void on_edge(Cycle now);
    void on_edge_without_streams(Cycle now);
    Cycle use_buffers(Cycle now, const PortOutputs& outputs);
    Cycle use_sockets(Cycle now, const PortOutputs& outputs);
    void report_burst(Cycle now);
    Cycle use_link();
    bool extend_loan(Cycle now);
    void take_run_back(Cycle now);

    [[nodiscard]] bool moves_beats_by_link() const {
        return link.engine_alarm != nullptr
                   ? link.buffers.input == nullptr && link.buffers.output == nullptr
                   : !has_streams_;
    }

    std::unique_ptr<BlockCore> core_;
    AcceleratorModel* model_ = nullptr;  ///< The core, unless it is RTL.
    bool has_streams_ = true;
    std::vector<PortObserver*> observers_;
    bool shows_each_beat_ = false;
    Alarm alarm_;
    Cycle last_edge_ = 0;
    PortInputs inputs_;
    std::optional<RegisterReply> reply_;
    bool serves_a_manager_ = false;  ///< Another, on a thread of its own, waits its turn.
    bool faulted_ = false;
    StreamTarget writes_;
    StreamTarget reads_;
    Burst burst_;  ///< What the observers have not seen yet.
};

}  // namespace pqvp::models
