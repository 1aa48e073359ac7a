#include "cosim/check/monitor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/accelerator/control.h"

namespace pqvp::cosim {
namespace {

/// `idle_o` stays low during a register access, so the end of a command may be seen this late.
constexpr Cycles completion_slack = 2;

void append(Bytes& bytes, std::uint64_t data, unsigned size) {
    bytes.resize(bytes.size() + size);
    store_little_endian(std::span{bytes}.last(size), data);
}

}  // namespace

Monitor::Monitor(const regs::Layout& layout, Listener& listener, bool keeps_data)
    : listener_{listener},
      keeps_data_{keeps_data},
      arguments_{std::vector<std::uint32_t>(layout.argument_count)} {}

void Monitor::on_edge(Cycle now, const models::PortInputs& inputs,
                      const models::PortOutputs& outputs) {
    if (outputs.input_ready || outputs.output || input_.waiting_since || output_.waiting_since) {
        follow_streams(now, inputs, outputs);
    }
    if (outputs.access_taken && inputs.access->is_write) {
        follow_write(*inputs.access, now);
    }
    if (!outputs.fault.empty()) [[unlikely]] {
        fault(now, std::string{outputs.fault});
    } else if (outputs.completion) {
        end(*outputs.completion, now);
    }
    if (!busy_ && outputs.irq != (done_ && irq_enabled_)) [[unlikely]] {
        fault(now, outputs.irq ? "irq_o is high, but no enabled `done` is pending"
                               : "irq_o is low, but `done` is pending and enabled");
    }
}

void Monitor::on_burst(Cycle now, const models::Burst& burst) {
    const Cycle waiting_since =
        input_.waiting_since.value_or(output_.waiting_since.value_or(now + 1));
    operation_.stalled += now + 1 - waiting_since + burst.stalled;
    input_ = {.beats = input_.beats + burst.taken.all().size()};
    output_ = {.beats = output_.beats + burst.given.all().size()};
    if (keeps_data_) {
        for (const auto& [beat, cycle] : burst.taken.all()) {
            append(operation_.request.input, beat.data, models::Beat::max_size);
        }
    }
    for (const auto& [beat, cycle] : burst.given.all()) {
        record_output(beat, cycle);
    }
}

void Monitor::on_run(const models::RunSummary& run) {
    Flow& flow = run.is_input ? input_ : output_;
    flow.beats += run.beats;
    flow.waited = run.waiting;
    operation_.stalled += run.stalled;
}

[[gnu::always_inline]] inline void Monitor::follow_streams(Cycle now,
                                                           const models::PortInputs& inputs,
                                                           const models::PortOutputs& outputs) {
    const bool takes = outputs.input_ready && inputs.offered;
    if (!busy_) {
        if (takes || outputs.output) {
            fault(now, fmt::format("port {} a beat while no command runs",
                                   takes ? "s_axis takes" : "m_axis offers"));
        }
        return;
    }
    if (input_.waiting_since && output_.waiting_since) {
        operation_.stalled -= now - *output_.waiting_since;  // Each flow adds the same cycles.
    }
    Request& request = operation_.request;
    follow(input_, now, outputs.input_ready, inputs.offered.has_value(), request.input_stalls);
    follow(output_, now, outputs.output.has_value(), inputs.accepting, request.output_stalls);
    if (takes && keeps_data_) {
        append(request.input, inputs.offered->data, models::Beat::max_size);
    }
    if (outputs.output && inputs.accepting) {
        record_output(*outputs.output, now);
    }
}

[[gnu::always_inline]] inline void Monitor::follow(Flow& flow, Cycle now, bool block_ready,
                                                   bool other_ready, std::vector<Stall>& stalls) {
    const Cycles waited_before = flow.waited;
    if (flow.waiting_since) {
        operation_.stalled += now - *flow.waiting_since;
        flow.waited = flow.waited_by(now);
        flow.waiting_since.reset();
    }
    if (!block_ready) {
        return;
    }
    if (!other_ready) {
        flow.waiting_since = now;
        if (flow.waited >= long_wait && waited_before < long_wait) {
            listener_.on_long_wait(operation_, now);
        }
        return;
    }
    if (flow.waited != 0 && keeps_data_) {
        stalls.push_back({flow.beats, flow.waited});
    }
    flow.waited = 0;
    ++flow.beats;
}

void Monitor::record_output(const models::Beat& beat, Cycle now) {
    if (std::exchange(last_seen_, beat.last)) {
        fault(now, fmt::format("port m_axis gives the beat {:#018x} after TLAST", beat.data));
    }
    if (keeps_data_) {
        append(operation_.output, beat.data, beat.size());
        operation_.output_beats.push_back({operation_.output.size(), now});
    }
}

void Monitor::follow_write(const models::RegisterAccess& access, Cycle now) {
    if (std::uint32_t* argument = arguments_.find(access.word_offset())) {
        *argument = access.merged_into(*argument);
        return;
    }
    if (access.word_offset() == regs::accelerator::offset::irq_enable) {
        irq_enabled_ = (access.merged_into(irq_enabled_ ? 1 : 0) & 1) != 0;
    }
    const auto control = models::ControlRequest::of(access);
    done_ = done_ && !control.acknowledge;
    if (!busy_ && control.begins_operation()) {
        begin(control.start ? Request::Kind::command : Request::Kind::zeroize, now);
    } else if (busy_ && control.stop && !operation_.request.clears_state()) {
        keep_open_stalls(now);
        operation_.request.stop_after = now - operation_.start;
    }
}

void Monitor::begin(Request::Kind kind, Cycle now) {
    // The buffers stay, so that a run of small commands allocates nothing.
    Request& request = operation_.request;
    request.kind = kind;
    request.command = arguments_;
    request.input.clear();
    request.input_stalls.clear();
    request.output_stalls.clear();
    request.stop_after.reset();
    request.stops_by_reset = false;
    operation_.output.clear();
    operation_.output_beats.clear();
    operation_.start = now;
    operation_.busy = operation_.stalled = 0;
    operation_.error = {};
    ++operation_.number;

    input_ = output_ = {};
    busy_ = true;
    done_ = last_seen_ = false;
    listener_.on_begin(operation_);
}

void Monitor::end(const models::Completion& completion, Cycle now) {
    const Cycles seen = now - operation_.start;
    const Cycles lateness = static_cast<std::uint32_t>(seen - completion.busy);
    if (lateness > completion_slack) {
        fault(now, fmt::format("BUSY_CYCLES reads {}, but the block was busy for {} cycles",
                               completion.busy, seen));
    }
    if (output_.beats != 0 && !last_seen_ && completion.error.value == 0) {
        fault(now, "port m_axis ends the command without TLAST");
    }
    operation_.busy = seen - lateness;
    operation_.error = completion.error;
    busy_ = false;
    done_ = true;
    input_ = output_ = {};
    if (!faulted_) {
        listener_.on_operation(operation_);
    }
}

void Monitor::on_reset(Cycle now) {
    if (busy_) {
        keep_open_stalls(now);
        operation_.request.stop_after = now - operation_.start;
        operation_.request.stops_by_reset = true;
        operation_.error = regs::accelerator::Error::aborted;
        operation_.busy = now - operation_.start;
    } else {
        begin(Request::Kind::reset, now);
    }
    std::ranges::fill(arguments_.words, 0);
    busy_ = done_ = irq_enabled_ = false;
    input_ = output_ = {};
    listener_.on_operation(operation_);
}

void Monitor::fault(Cycle now, std::string text) {
    if (std::exchange(faulted_, true)) {
        return;
    }
    keep_open_stalls(now);
    listener_.on_fault(operation_, {now, std::move(text)});
}

// What happened in the middle of a stall needs that stall to happen again.
void Monitor::keep_open_stalls(Cycle now) {
    const auto keep = [&](const Flow& flow, std::vector<Stall>& stalls) {
        if (flow.waited_by(now + 1) != 0 && keeps_data_) {
            stalls.push_back({flow.beats, flow.waited_by(now + 1)});
        }
    };
    keep(input_, operation_.request.input_stalls);
    keep(output_, operation_.request.output_stalls);
}

}  // namespace pqvp::cosim
