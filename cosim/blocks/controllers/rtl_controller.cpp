#include "cosim/blocks/controllers/rtl_controller.h"

#include <fmt/core.h>

#include <utility>

namespace pqvp::cosim {
namespace {

std::string describe(const models::Pulse& pulse) {
    using enum models::Pulse::Kind;
    return pulse.kind == none ? "off"
                              : fmt::format("{} at {:#x} with the data {:#010x}",
                                            pulse.kind == erase ? "an erase" : "a write",
                                            pulse.address, pulse.data);
}

std::string describe(const models::RegisterReply& reply) {
    return reply.ok ? fmt::format("{:#x}", reply.data) : "an error";
}

std::string difference(const models::Controller::Outputs& rtl,
                       const models::Controller::Outputs& model) {
    const auto text = [](const char* what, const auto& in_rtl, const auto& in_model) {
        return fmt::format("{} is {} in the RTL, but {} in the model", what, in_rtl, in_model);
    };
    if (rtl.pulse != model.pulse) {
        return text("the pulse", describe(rtl.pulse), describe(model.pulse));
    }
    if (rtl.hidden_regions != model.hidden_regions) {
        return text("hidden_o", rtl.hidden_regions, model.hidden_regions);
    }
    return rtl.irq != model.irq
               ? text("irq_o", +rtl.irq, +model.irq)
               : text("reset_request_o", +rtl.requests_reset, +model.requests_reset);
}

}  // namespace

RtlController::RtlController(const RtlContext& context, models::Controller& model,
                             models::Controller::Wiring wiring)
    : RtlDevice{context, {std::string{model.layout().name}, {}}, models::Agenda::Phase::devices},
      model_{model},
      wiring_{std::move(wiring)} {}

void RtlController::reset(models::ResetCause cause, Cycle now) {
    pull_reset(cause);
    model_.reset(cause);
    after_edge(now);
}

void RtlController::before_edge(Cycle now, const PortEvents& events) {
    if (events.taken != nullptr) {
        taken_ = *events.taken;
        const std::uint32_t offset = taken_.word_offset();
        const bool exists = model_.layout().find(offset) != nullptr;
        expected_ = {exists, exists ? model_.read(offset, now) : 0};
        if (exists && taken_.is_write) {
            model_.write(offset, taken_.merged_into(expected_.data), now);
        }
    }
    if (events.reply) {
        compare_reply(*events.reply, now);
    }
}

void RtlController::compare_reply(const models::RegisterReply& reply, Cycle now) {
    ++checked_accesses_;
    const bool has_data = reply.ok && !taken_.is_write;
    if (reply.ok != expected_.ok || (has_data && reply.data != expected_.data)) {
        const regs::Register* known = model_.layout().find(taken_.offset);
        fail(now, fmt::format("the {} {} gives {} in the RTL, but {} in the model",
                              taken_.is_write ? "write to" : "read of",
                              known != nullptr ? std::string{known->name}
                                               : fmt::format("{:#x}", taken_.offset),
                              describe(reply), describe(expected_)));
    }
}

void RtlController::after_edge(Cycle now) {
    const Outputs outputs = sample();
    if (const Outputs expected = model_.outputs(now + 1); outputs != expected) {
        return fail(now + 1, difference(outputs, expected));
    }
    irq.drive(outputs.irq, now + 1);
    wiring_(outputs, now + 1);

    // RTL that is wrongly idle would otherwise miss that edge unseen.
    if (const Cycle change = model_.next_change(now + 1); change != never) {
        clock_by(change - 1);
    }
}

}  // namespace pqvp::cosim
