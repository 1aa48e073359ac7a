#include "platform/analysis/leak/block_taint.h"

#include <fmt/core.h>

#include <utility>

#include "models/regs/accelerator_regs.h"

namespace pqvp::platform {
namespace {

namespace header = regs::accelerator;

/// The handshakes that an observer of the pins can time.
auto timing_of(const models::PortOutputs& outputs) {
    return std::tuple{outputs.input_ready, outputs.output ? outputs.output->size() : 0,
                      outputs.completion.has_value()};
}

}  // namespace

BlockTaint::BlockTaint(const cosim::BlockSetup& setup, std::uint32_t base, const CpuTaint& cpu,
                       DmaTaint& dma, Findings& findings)
    : type_{*setup.type},
      base_{base},
      cpu_{cpu},
      dma_{dma},
      findings_{findings},
      parameters_{setup.parameters},
      random_{setup.seed},
      arguments_{std::vector<std::uint32_t>(type_.layout->argument_count)},
      command_{arguments_} {
    renew_twins();
}

/// A new model is like a wiped one, once it has been given the arguments.
void BlockTaint::renew_twins() {
    constexpr Cycles access_cycles = 3;
    for (std::unique_ptr<models::BlockCore>& twin : twins_) {
        twin = type_.make_model(parameters_);
        for (std::uint32_t i = 0; i < arguments_.words.size(); ++i) {
            const models::RegisterAccess write{true, regs::first_argument + 4 * i,
                                               arguments_.words[i]};
            for (Cycle now = 0; now < access_cycles; ++now) {
                twin->edge(i * access_cycles + now,
                           {.access = now == 0 ? std::optional{write} : std::nullopt});
            }
        }
    }
    twins_in_step_ = true;
    twins_excused_ = false;
}

void BlockTaint::reset() {
    std::ranges::fill(arguments_.words, 0);
    busy_ = wiping_ = holds_secret_ = false;
    renew_twins();
}

void BlockTaint::on_edge(Cycle now, const models::PortInputs& inputs,
                         const models::PortOutputs& outputs) {
    const bool takes = inputs.offered && outputs.input_ready;
    const std::uint64_t taint = takes ? dma_.offered(base_, inputs.offered->size()) : 0;
    holds_secret_ = holds_secret_ || taint != 0;
    if (outputs.output) {
        dma_.set_output_secret(base_, holds_secret_);
    }
    if (twins_in_step_) {
        run_twins(now, inputs, outputs, time_is_public_ ? 0 : taint);
    }
    if (outputs.access_taken && inputs.access->is_write) {
        write_register(*inputs.access);
    }
    if (outputs.completion) {
        busy_ = false;
        if (wiping_ && twins_excused_) {
            renew_twins();
        }
        // A command that is refused leaves the state that it would have replaced.
        const bool failed = outputs.completion->error != header::Error::none;
        holds_secret_ =
            !std::exchange(wiping_, false) && (holds_secret_ || (failed && held_secret_at_start_));
    }
}

void BlockTaint::write_register(const models::RegisterAccess& access) {
    if (std::uint32_t* argument = arguments_.find(access.word_offset())) {
        *argument = access.merged_into(*argument);
    }
    const std::uint32_t bits =
        access.word_offset() == header::offset::control ? access.merged_into(0) : 0;
    const bool aborts = header::field::control_abort.get(bits) != 0;
    if (header::field::control_zeroize.get(bits) != 0 || (aborts && busy_)) {
        busy_ = wiping_ = true;
    } else if (header::field::control_start.get(bits) != 0 && !aborts && !busy_) {
        busy_ = true;
        command_ = arguments_;
        started_from_ = cpu_.call_path();
        time_is_public_ = std::exchange(next_time_is_public_, false);
        if (twins_excused_ && !time_is_public_) {
            report("time",
                   "busy time");  // It may depend on the secrets that sent the twins astray.
        }
        held_secret_at_start_ = holds_secret_;
        holds_secret_ = holds_secret_ && !(type_.starts_afresh && type_.starts_afresh(command_));
    }
}

void BlockTaint::run_twins(Cycle now, const models::PortInputs& inputs,
                           const models::PortOutputs& outputs, std::uint64_t taint) {
    for (const std::unique_ptr<models::BlockCore>& twin : twins_) {
        models::PortInputs altered = inputs;
        if (taint != 0) {
            const std::uint64_t other = twin == twins_.front() ? 0 : random_();
            altered.offered->data = (inputs.offered->data & ~taint) | (other & taint);
        }
        if (twin->next_edge() < now) {
            return on_twin_astray("time", "busy time");
        }
        const models::PortOutputs answer = twin->edge(now, altered);
        if (timing_of(answer) != timing_of(outputs)) {
            return on_twin_astray("time", "busy time");
        }
        if (answer.completion && answer.completion->error != outputs.completion->error &&
            !time_is_public_) {
            return report("error", "error code");
        }
    }
}

void BlockTaint::on_twin_astray(std::string_view kind, std::string_view aspect) {
    if (!time_is_public_) {
        return report(kind, aspect);
    }
    twins_in_step_ = false;
    twins_excused_ = true;
}

/// A twin that has gone its own way cannot be brought back, so a block has one finding at most.
void BlockTaint::report(std::string_view kind, std::string_view aspect) {
    twins_in_step_ = twins_excused_ = false;
    const std::string opcode = type_.layout->arguments().front().describe(command_.words.front());
    findings_.add(kind, fmt::format("the {} of {} '{}'", aspect, type_.name, opcode),
                  started_from_);
}

}  // namespace pqvp::platform
