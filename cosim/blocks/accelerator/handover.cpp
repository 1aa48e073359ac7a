#include "cosim/blocks/accelerator/handover.h"

#include <utility>

#include "cosim/blocks/accelerator/block_rig.h"
#include "models/regs/accelerator_regs.h"

namespace pqvp::cosim {
namespace {

namespace offset = regs::accelerator::offset;
namespace field = regs::accelerator::field;
using models::RegisterAccess;

}  // namespace

Handover::Handover(Auditor& auditor, const Monitor& monitor, RtlRun& run)
    : auditor_{auditor},
      monitor_{monitor},
      waveform_{run.waveform()},
      core_{make_core(auditor.setup(), run)},
      waiting_rtl_{make_rtl(auditor.setup(), run)} {}

models::PortOutputs Handover::edge(Cycle now, const models::PortInputs& inputs) {
    if (requested_ && waiting_rtl_ && monitor_.in_flight() == nullptr &&
        core_->next_edge() == never) {
        hand_over(now);
    }
    return core_->edge(now, inputs);
}

void Handover::hand_over(Cycle now) {
    const Waveform::Pause unrecorded{waveform_};
    const regs::Layout& layout = *auditor_.setup().type->layout;
    Bench bench{layout, *waiting_rtl_};
    bench.run({.kind = Request::Kind::zeroize});
    auditor_.journal().for_each_since_clear([&](const Request& request) { bench.run(request); });

    for (const regs::Register& argument : layout.arguments()) {
        bench.access(RegisterAccess::write(argument.offset, core_->peek(argument.offset, now)));
    }
    bench.access(RegisterAccess::write(offset::irq_enable, core_->peek(offset::irq_enable, now)));
    if (field::status_done.get(core_->peek(offset::status, now)) == 0) {
        bench.access(RegisterAccess::write(offset::control, field::control_acknowledge.mask()));
    }
    core_ = std::move(waiting_rtl_);
    auditor_.switch_to_rtl();
}

}  // namespace pqvp::cosim
