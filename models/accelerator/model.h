#pragma once

#include <coroutine>
#include <optional>
#include <span>

#include "base/bytes.h"
#include "base/parameters.h"
#include "models/accelerator/block_core.h"
#include "models/accelerator/control.h"
#include "models/accelerator/task.h"
#include "models/regs/layout.h"

namespace pqvp::models {

/// Cycles of the block's own clock, which is `clock_divider` times slower than the CPU's.
using Steps = std::uint64_t;

/// The base of every accelerator model: registers, interrupt, abort, clock divider and stalls.
///
/// A model writes each command as a coroutine that computes with plain C++ and says what takes
/// time. Each beat is one step, and one more step decodes the command before execute() begins.
class AcceleratorModel : public BlockCore {
public:
    PortOutputs edge(Cycle now, const PortInputs& inputs) final;
    void run_ahead(Cycle now, StreamBuffers buffers, Burst& burst) final;
    [[nodiscard]] Cycle next_edge() const final { return next_edge_; }
    std::uint32_t peek(std::uint32_t word, Cycle now) final;
    void reset() final;

    /// After an edge: lends its run, if a beat has moved that way and enough are left. Gives the
    /// next edge, at which it must have the run back.
    Cycle lend_run(StreamLink& link);
    RunSummary take_run_back(LentRun& lent, Cycle now);

protected:
    /// `params` is the content of the PARAMS register.
    AcceleratorModel(const regs::Layout& layout, const Parameters& parameters,
                     std::uint32_t params = 0);

    virtual Task<ErrorCode> execute(const Command& command) = 0;

    /// Clears all state, to what the constructor left, and says how long the hardware takes.
    virtual Steps wipe() = 0;

    /// Steps in which no beat moves.
    void work(Steps steps) { due_ += steps * clock_divider_; }

    /// A step in which beats move. Awaiting it gives the data that was taken.
    struct StreamStep {
        AcceleratorModel* model;

        [[nodiscard]] bool await_ready() const { return !model->takes_ && !model->gives_; }
        void await_suspend(std::coroutine_handle<> waiter) const { model->waiter_ = waiter; }
        std::uint64_t await_resume() const { return model->taken_; }  // NOLINT(*-use-nodiscard)
    };

    [[nodiscard]] StreamStep take() {
        takes_ = true;
        gives_.reset();
        return {this};
    }
    [[nodiscard]] StreamStep give(Beat beat) { return giving_step(false, beat); }
    [[nodiscard]] StreamStep exchange(Beat beat) { return giving_step(true, beat); }

    /// Fills `words`, each from a beat, as fast as a block that uses up so many bits in a step.
    /// The host needs far less time for this than for a take() of each.
    [[nodiscard]] StreamStep take_words(std::span<std::uint64_t> words,
                                        unsigned bits_per_step = 64);

    /// Likewise gives a beat of each word, with no TLAST. The first goes in the next step.
    [[nodiscard]] StreamStep give_words(std::span<const std::uint64_t> words,
                                        unsigned bits_per_step = 64);

    /// Takes `size` bytes, a beat each step. The rest of the last beat is dropped.
    Task<Bytes> receive(std::size_t size);

    /// Gives the bytes, a beat each step. `last` puts TLAST on the final one.
    Task<> send(Bytes bytes, bool last = true);

private:
    enum class Activity { idle, running, wiping };

    StreamStep giving_step(bool takes, const Beat& beat) {
        takes_ = takes;
        // Field by field, as the model has just made them. A wider load would wait for those
        // stores.
        gives_.emplace(beat.data, beat.keep, beat.last);
        return {this};
    }

    void move_beats(Cycle now, const PortInputs& inputs, PortOutputs& outputs);
    void finish_step(Cycle now);
    void show_run();
    void plan_next_edge(Cycle now);
    void write(const RegisterAccess& access, Cycle now);
    void control(ControlRequest request, Cycle now);
    void begin(Cycle now);
    void start_wipe(Cycle now, ErrorCode result);
    void collect_result();
    void cancel();

    /// The edge of the latest step that has been accounted for.
    [[nodiscard]] Cycle last_step() const { return due_ - clock_divider_; }

    const regs::Layout& layout_;
    std::uint32_t params_;
    Cycles clock_divider_;

    Command arguments_;
    bool done_ = false;
    bool overrun_ = false;
    bool irq_enable_ = false;
    ErrorCode error_;
    Cycles busy_cycles_ = 0;
    std::optional<RegisterReply> reply_;

    Activity activity_ = Activity::idle;
    Cycle started_ = 0;
    Cycle due_ = 0;  ///< The edge of the next step, unless it stalls.
    Cycle next_edge_ = never;
    Command command_;
    std::optional<Task<ErrorCode>> task_;
    ErrorCode result_;

    std::coroutine_handle<> waiter_;  ///< Set while a stream step is still to come.
    bool takes_ = false;
    std::optional<Beat> gives_;
    std::uint64_t taken_ = 0;
    WordRun run_;  ///< From the step to come on, if that is in one.
};

}  // namespace pqvp::models
