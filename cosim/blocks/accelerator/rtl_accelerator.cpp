#include "cosim/blocks/accelerator/rtl_accelerator.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "cosim/check/operation.h"
#include "models/accelerator/control.h"

namespace pqvp::cosim {
namespace {

namespace offset = regs::accelerator::offset;
namespace field = regs::accelerator::field;
using models::Beat;
using models::PortInputs;
using models::PortOutputs;

constexpr Cycle off_clock = ClockedDesign::off_clock;

bool is_run_from_lowest_byte(unsigned keep) {
    return keep != 0 && (keep & (keep + 1)) == 0;
}

}  // namespace

RtlAccelerator::StreamPins RtlAccelerator::stream_pins(const Plugin& plugin, bool is_input) {
    const auto name = [&](std::string_view signal, bool with_the_data = true) {
        return fmt::format("{}_axis_t{}_{}", is_input ? 's' : 'm', signal,
                           is_input == with_the_data ? 'i' : 'o');
    };
    return {.valid = plugin.pin<std::uint8_t>(name("valid"), 1),
            .ready = plugin.pin<std::uint8_t>(name("ready", false), 1),
            .keep = plugin.pin<std::uint8_t>(name("keep"), 8),
            .last = plugin.pin<std::uint8_t>(name("last"), 1),
            .data = plugin.pin<std::uint64_t>(name("data"), 64)};
}

RtlAccelerator::RtlAccelerator(const BlockType& type, const Parameters& parameters,
                               const RtlSources& sources, RtlRun& run)
    : design_{Design::of(parameters, sources), run},
      patience_{type.patience * parameters.get("clock_divider")} {
    reset();
}

void RtlAccelerator::reset() {
    registers_.clear();
    drive_streams({});
    design_.reset();
    if (out_.valid != 0) {
        report("port m_axis breaks the protocol: TVALID is high in reset");
    }
    if (registers_.shows_response()) {
        report("port s_axi breaks the protocol: BVALID or RVALID is high in reset");
    }
    for (Cycles cycle = 0; idle_ == 0 && fault_.empty(); ++cycle) {
        design_.settle(off_clock);
        design_.rise(off_clock);
        if (cycle == patience_) {
            report(
                fmt::format("the block hangs: idle_o is still low {} cycles after reset", cycle));
        }
    }
    next_edge_ = never;
    ahead_ = Ahead::nothing;
    started_ = dormant_from_ = std::nullopt;
    unaccepted_.reset();
    known_.clear();
    for (const std::uint32_t constant : {offset::id, offset::version, offset::params}) {
        known_[constant] = read_off_clock(constant);
    }
}

PortOutputs RtlAccelerator::edge(Cycle now, const PortInputs& inputs) {
    if (dormant_from_) [[unlikely]] {
        catch_up(now);
    }
    drive_streams(inputs);
    if (inputs.access && !registers_.busy()) {
        registers_.begin(*inputs.access);
    }

    PortOutputs outputs;
    const Ahead ahead = std::exchange(ahead_, Ahead::nothing);
    if (ahead == Ahead::nothing) {
        design_.settle(now);
    }
    if (ahead != Ahead::risen) {
        outputs.input_ready = in_.ready != 0;
        if (out_.valid != 0) {
            const std::uint64_t kept = low_bits(8 * std::bit_width(out_.keep));
            outputs.output.emplace(out_.data & kept, out_.keep, out_.last != 0);
        }
        if (registers_.busy() || registers_.shows_response()) {
            outputs.reply = registers_.sample();
            outputs.access_taken = registers_.taken();
        }
        design_.rise(now);
        if (registers_.busy()) {
            registers_.drive();
        }
    }
    outputs.irq = irq_ != 0;
    // A beat that was taken must not show in cycles off the clock.
    in_.valid &= static_cast<std::uint8_t>(!outputs.input_ready);

    if (outputs.output || unaccepted_) {
        check_output(inputs, outputs);
    }
    check_progress(inputs, outputs);
    if (outputs.access_taken) {
        note_access(*inputs.access, now);
    }
    if (started_ && idle_ != 0 && !registers_.busy()) {
        outputs.completion = read_completion();
    }

    next_edge_ = idle_ != 0 && !registers_.busy() ? never : now + 1;
    if (stalled_ > long_wait && !registers_.busy()) [[unlikely]] {
        dormant_from_ = std::exchange(next_edge_, never);
    }
    if (design_.failed() || !registers_.fault().empty()) [[unlikely]] {
        report(design_.failed() ? design_.failure() : registers_.fault());
    }
    outputs.fault = fault_;
    return outputs;
}

Cycle RtlAccelerator::coast(Cycle from, Cycle until, const PortInputs& inputs) {
    if (inputs.access || registers_.busy()) {
        return from;
    }
    drive_streams(inputs);
    until = std::min(until, from + patience_ - worked_);
    const std::uint8_t irq = irq_;
    Cycle now = from;
    for (; now < until; ++now) {
        design_.settle(now);
        if ((in_.ready | out_.valid) != 0 || registers_.shows_response()) {
            ahead_ = Ahead::settled;
            break;
        }
        design_.rise(now);
        if (idle_ != 0 || irq_ != irq || design_.failed()) {
            ahead_ = Ahead::risen;
            break;
        }
    }
    worked_ += now - from;
    return next_edge_ = now;
}

void RtlAccelerator::catch_up(Cycle now) {
    for (Cycle cycle = *dormant_from_; cycle < now; ++cycle) {
        design_.settle(cycle);
        design_.rise(cycle);
    }
    dormant_from_.reset();
}

inline void RtlAccelerator::drive_streams(const PortInputs& inputs) {
    const Beat beat = inputs.offered.value_or(Beat{});
    in_.valid = inputs.offered ? 1 : 0;
    in_.data = beat.data;
    in_.keep = beat.keep;
    in_.last = beat.last ? 1 : 0;
    out_.ready = inputs.accepting ? 1 : 0;
}

void RtlAccelerator::check_output(const PortInputs& inputs, const PortOutputs& outputs) {
    // A cancelled transfer takes its offer back, and with it a step that would also have given.
    const bool offer_withdrawn = was_offered_ && !inputs.offered;
    if (unaccepted_ && outputs.output != unaccepted_ && !offer_withdrawn) {
        report(
            fmt::format("port m_axis breaks the protocol: {} before the beat {:#018x} was accepted",
                        outputs.output ? "the payload changed" : "TVALID fell", unaccepted_->data));
    }
    if (outputs.output && !is_run_from_lowest_byte(outputs.output->keep)) {
        report(
            fmt::format("port m_axis breaks the protocol: TKEEP is {:#04x}", outputs.output->keep));
    }
    unaccepted_ = inputs.accepting ? std::nullopt : outputs.output;
    was_offered_ = inputs.offered.has_value();
}

inline void RtlAccelerator::check_progress(const PortInputs& inputs, const PortOutputs& outputs) {
    const bool moves =
        (outputs.input_ready && inputs.offered) || (outputs.output && inputs.accepting);
    const bool shows_interest = outputs.input_ready || outputs.output;
    stalled_ = started_ && shows_interest && !moves ? stalled_ + 1 : 0;
    worked_ = idle_ == 0 && !shows_interest ? worked_ + 1 : 0;
    if (worked_ > patience_) [[unlikely]] {
        report(fmt::format("the block hangs: busy for {} cycles with no beat on s_axis or m_axis",
                           patience_));
    }
}

void RtlAccelerator::note_access(const models::RegisterAccess& access, Cycle now) {
    const auto request = models::ControlRequest::of(access);
    if (!started_ && request.begins_operation()) {
        started_ = now;
        worked_ = 0;
    }
    if (request.stop) {
        unaccepted_.reset();  // An abort takes back a beat that is still waiting.
    }
    const std::uint32_t word = access.word_offset();
    if (access.is_write && (word == offset::irq_enable || word >= regs::first_argument)) {
        known_[word] = access.merged_into(known_[word]);
    }
}

models::Completion RtlAccelerator::read_completion() {
    started_.reset();
    const std::uint32_t status = read_off_clock(offset::status);
    const models::Completion completion{ErrorCode{read_off_clock(offset::error)},
                                        read_off_clock(offset::busy_cycles)};
    if (field::status_busy.get(status) != 0 || field::status_done.get(status) == 0 ||
        (field::status_failed.get(status) != 0) != (completion.error.value != 0)) {
        report(fmt::format("idle_o has risen, but STATUS is {:#x} and ERROR {}", status,
                           completion.error.value));
    }
    return completion;
}

std::uint32_t RtlAccelerator::read_off_clock(std::uint32_t word) {
    // A beat on offer stays so, as AXI4-Stream demands. An idle block does not take it.
    const std::uint8_t accepting = std::exchange(out_.ready, 0);
    registers_.begin(models::RegisterAccess::read(word));
    std::optional<models::RegisterReply> reply;
    while (!reply && registers_.fault().empty()) {
        design_.settle(off_clock);
        if (in_.valid != 0 && in_.ready != 0) {
            report("port s_axis takes a beat while no command runs");
        }
        reply = registers_.sample();
        design_.rise(off_clock);
        registers_.drive();
    }
    out_.ready = accepting;
    return reply ? reply->data : 0;
}

std::uint32_t RtlAccelerator::peek(std::uint32_t word, Cycle now) {
    return idle_ != 0 && !registers_.busy() ? read_off_clock(word) : infer_while_busy(word, now);
}

// A busy block cannot be asked without moving it on, so this goes by what its port has seen.
std::uint32_t RtlAccelerator::infer_while_busy(std::uint32_t word, Cycle now) {
    if (word == offset::status) {
        return field::status_busy.mask();
    }
    if (word == offset::busy_cycles && started_ && now > *started_) {
        return static_cast<std::uint32_t>(now - *started_ - 1);
    }
    const auto found = known_.find(word);
    return found != known_.end() ? found->second : 0;
}

void RtlAccelerator::report(std::string fault) {
    if (fault_.empty()) {
        fault_ = std::move(fault);
    }
}

}  // namespace pqvp::cosim
