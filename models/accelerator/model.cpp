#include "models/accelerator/model.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "models/accelerator/stream_buffer.h"
#include "models/regs/accelerator_regs.h"

namespace pqvp::models {

namespace offset = regs::accelerator::offset;
namespace field = regs::accelerator::field;
using regs::accelerator::Error;

/// With fewer words, the block would have to take it back at once.
constexpr std::size_t shortest_lent_run = 3;

AcceleratorModel::AcceleratorModel(const regs::Layout& layout, const Parameters& parameters,
                                   std::uint32_t params)
    : layout_{layout},
      params_{params},
      clock_divider_{parameters.get("clock_divider")},
      arguments_{std::vector<std::uint32_t>(layout.argument_count)} {}

PortOutputs AcceleratorModel::edge(Cycle now, const PortInputs& inputs) {
    PortOutputs outputs{.reply = std::exchange(reply_, std::nullopt)};

    outputs.access_taken = inputs.access && !outputs.reply;
    if (outputs.access_taken) {
        reply_ = {.data = inputs.access->is_write ? 0 : peek(inputs.access->word_offset(), now)};
    }
    if (waiter_ && now >= due_) {
        move_beats(now, inputs, outputs);
    }
    if (outputs.access_taken && inputs.access->is_write) {
        write(*inputs.access, now);
    }
    if (activity_ != Activity::idle && !waiter_ && now >= last_step()) {
        activity_ = Activity::idle;
        done_ = true;
        error_ = result_;
        busy_cycles_ = now - started_;
        outputs.completion = {error_, busy_cycles_};
    }

    plan_next_edge(now);
    outputs.irq = done_ && irq_enable_;
    return outputs;
}

inline void AcceleratorModel::plan_next_edge(Cycle now) {
    next_edge_ = reply_                        ? now + 1
                 : activity_ == Activity::idle ? never
                 : !waiter_                    ? last_step()
                 : due_ > now                  ? due_
                                               : never;
}

void AcceleratorModel::run_ahead(Cycle now, StreamBuffers buffers, Burst& burst) {
    const auto [input, output] = buffers;
    while (waiter_ && !burst.full()) {
        const Cycle earliest = std::max(due_, now + 1);
        Cycle edge = earliest;
        if (takes_) {
            edge = std::max(edge, input != nullptr ? input->ready_at() : never);
        }
        if (gives_) {
            edge = std::max(edge, output != nullptr ? output->room_at() : never);
        }
        if (edge == never) {
            break;
        }

        ++burst.steps;
        burst.stalled += edge - earliest;
        if (takes_) {
            const Beat beat = input->front();
            input->pop(edge);
            burst.taken.add(beat, edge);
            taken_ = beat.data;
        }
        if (gives_) {
            output->push(gives_->data, gives_->size(), edge);
            burst.given.add(*gives_, edge);
        }
        finish_step(edge);
    }
    plan_next_edge(now);
}

/// Of a step that takes and gives, the beat that can move first does not wait for the other.
void AcceleratorModel::move_beats(Cycle now, const PortInputs& inputs, PortOutputs& outputs) {
    outputs.input_ready = takes_;
    outputs.output = gives_;
    if (takes_ && inputs.offered) {
        taken_ = inputs.offered->data;
        takes_ = false;
    }
    if (inputs.accepting) {
        gives_.reset();
    }
    if (!takes_ && !gives_) {
        finish_step(now);
    }
}

inline void AcceleratorModel::finish_step(Cycle now) {
    if (run_.left() != 0) {
        due_ = now + (run_.takes() ? run_.take(taken_) : run_.give());
        if (run_.left() != 0) {
            return show_run();
        }
    }
    due_ = now + clock_divider_;
    std::exchange(waiter_, {}).resume();
    taken_ = 0;
    collect_result();
}

void AcceleratorModel::show_run() {
    takes_ = run_.left() != 0 && run_.takes();
    gives_.reset();
    if (run_.left() != 0 && !run_.takes()) {
        gives_.emplace(run_.next_to_give());
    }
}

Cycle AcceleratorModel::lend_run(StreamLink& link) {
    // The engine looks at a stream when a beat has moved.
    const bool has_moved = run_.takes() ? link.taken : link.given.has_value();
    if (run_.left() < shortest_lent_run || !has_moved || reply_) {
        return next_edge_;
    }
    LentRun& lent = link.lent;
    lent.run = run_;
    lent.stalled = 0;
    (run_.takes() ? lent.take_due : lent.give_due) = due_;
    return due_ + run_.length();
}

RunSummary AcceleratorModel::take_run_back(LentRun& lent, Cycle now) {
    const std::size_t beats = std::exchange(run_, lent.run).left() - lent.run.left();
    due_ = lent.due();
    lent.take_due = lent.give_due = never;
    show_run();
    const Cycles waiting = now - std::min(now, due_);
    return {run_.takes(), beats, lent.stalled + waiting, waiting};
}

void AcceleratorModel::collect_result() {
    if (task_->await_ready()) {
        result_ = task_->await_resume();
        task_.reset();
    }
}

std::uint32_t AcceleratorModel::peek(std::uint32_t word, Cycle now) {
    const bool busy = activity_ != Activity::idle;
    switch (word) {
        case offset::id: return layout_.identity;
        case offset::version: return layout_.version;
        case offset::params: return params_;
        case offset::status:
            return field::status_busy.make(busy) | field::status_done.make(done_) |
                   field::status_overrun.make(overrun_) |
                   field::status_failed.make(error_ != Error::none);
        case offset::irq_enable: return irq_enable_ ? 1 : 0;
        case offset::error: return error_.value;
        case offset::busy_cycles:
            return static_cast<std::uint32_t>(busy ? std::max(now, started_ + 1) - started_ - 1
                                                   : busy_cycles_);
        default:
            const std::uint32_t* argument = arguments_.find(word);
            return argument != nullptr ? *argument : 0;
    }
}

void AcceleratorModel::write(const RegisterAccess& access, Cycle now) {
    const std::uint32_t word = access.word_offset();
    if (word == offset::control) {
        control(ControlRequest::of(access), now);
    } else if (word == offset::irq_enable) {
        irq_enable_ = (access.merged_into(irq_enable_ ? 1 : 0) & 1) != 0;
    } else if (std::uint32_t* argument = arguments_.find(word)) {
        *argument = access.merged_into(*argument);
    }
}

void AcceleratorModel::control(ControlRequest request, Cycle now) {
    if (request.acknowledge) {
        done_ = overrun_ = false;
    }
    if (activity_ != Activity::idle) {
        overrun_ = overrun_ || request.start;
        if (request.stop && activity_ == Activity::running) {
            start_wipe(now, Error::aborted);
        }
    } else if (request.zeroize) {
        begin(now);
        start_wipe(now, Error::none);
    } else if (request.start) {
        begin(now);
        work(1);  // Decoding.
        command_ = arguments_;
        task_.emplace(execute(command_));
        collect_result();
    }
}

void AcceleratorModel::begin(Cycle now) {
    activity_ = Activity::running;
    done_ = false;
    error_ = {};
    started_ = now;
    due_ = now + clock_divider_;
}

void AcceleratorModel::start_wipe(Cycle now, ErrorCode result) {
    cancel();
    activity_ = Activity::wiping;
    result_ = result;
    due_ = now + clock_divider_;
    work(wipe());
}

void AcceleratorModel::cancel() {
    waiter_ = {};
    taken_ = 0;
    run_ = {};
    task_.reset();
}

void AcceleratorModel::reset() {
    cancel();
    wipe();
    std::ranges::fill(arguments_.words, 0);
    activity_ = Activity::idle;
    done_ = overrun_ = irq_enable_ = false;
    error_ = {};
    busy_cycles_ = 0;
    reply_.reset();
    next_edge_ = never;
}

AcceleratorModel::StreamStep AcceleratorModel::take_words(std::span<std::uint64_t> words,
                                                          unsigned bits_per_step) {
    run_ = WordRun::taking(words, clock_divider_, bits_per_step);
    show_run();
    return {this};
}

AcceleratorModel::StreamStep AcceleratorModel::give_words(std::span<const std::uint64_t> words,
                                                          unsigned bits_per_step) {
    run_ = WordRun::giving(words, clock_divider_, bits_per_step);
    show_run();
    return {this};
}

static_assert(std::endian::native == std::endian::little, "a beat's bytes are copied as they are");

Task<Bytes> AcceleratorModel::receive(std::size_t size) {
    std::vector<std::uint64_t> words(ceil_div(size, Beat::max_size));
    co_await take_words(words);
    const auto* const first = std::bit_cast<const std::uint8_t*>(words.data());
    co_return Bytes(first, first + size);
}

Task<> AcceleratorModel::send(Bytes bytes, bool last) {
    if (bytes.empty()) {
        co_return;
    }
    std::vector<std::uint64_t> words(ceil_div(bytes.size(), Beat::max_size));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    co_await give_words(std::span{words}.first(words.size() - 1));
    const auto rest = static_cast<unsigned>((bytes.size() - 1) % Beat::max_size + 1);
    co_await give(Beat::of(words.back(), rest, last));
}

}  // namespace pqvp::models
