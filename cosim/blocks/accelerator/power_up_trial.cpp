#include "cosim/blocks/accelerator/power_up_trial.h"

#include <fmt/core.h>

#include <algorithm>

#include "cosim/blocks/accelerator/block_rig.h"
#include "cosim/blocks/accelerator/rtl_accelerator.h"
#include "cosim/check/fuzzer.h"
#include "cosim/rtl/run/twins.h"

namespace pqvp::cosim {
namespace {

constexpr unsigned most_commands = 8;

/// Twins must take the same course, or counters that hold no data would differ too.
struct Course {
    Cycles busy;
    std::uint32_t error;
    std::size_t input_bytes;
    std::size_t output_bytes;

    static Course of(const Operation& operation) {
        return {operation.busy, operation.error.value, operation.request.input.size(),
                operation.output.size()};
    }
    bool operator==(const Course&) const = default;
};

struct Step {
    Request request;
    Course course;
    Bytes twins_input;

    [[nodiscard]] bool differs() const { return twins_input != request.input; }
};

/// Bits are only cleared, so that a number stays in its range.
Bytes with_other_data(Bytes input, Random& random) {
    for (std::uint8_t& byte : input) {
        byte &= static_cast<std::uint8_t>(random.word());
    }
    return input;
}

/// The twin's registers at the end. Data that changes its course, such as a program or a length,
/// is put back as it was, until the courses agree. Nothing if no data is left to differ.
std::optional<RegisterValues> run_twin(const BlockSetup& setup, std::vector<Step>& steps) {
    while (std::ranges::any_of(steps, &Step::differs)) {
        RtlRun run{setup.seed};
        const auto twin = make_rtl(setup, run);
        Bench bench{*setup.type->layout, *twin};
        const auto astray = std::ranges::find_if(steps, [&](const Step& step) {
            Request request = step.request;
            request.input = step.twins_input;
            if (!request.clears_state()) {
                request.stop_after =
                    step.course.busy + long_wait;  // A changed program may not end.
            }
            return Course::of(bench.run(request)) != step.course || bench.fault();
        });
        if (astray == steps.end()) {
            return twin->design().registers();
        }
        const auto cause = std::find_if(std::make_reverse_iterator(astray + 1), steps.rend(),
                                        std::mem_fn(&Step::differs));
        if (cause == steps.rend()) {
            break;
        }
        cause->twins_input = cause->request.input;
    }
    return std::nullopt;
}

}  // namespace

PowerUpTrial try_power_up(const BlockSetup& setup, unsigned number) {
    BlockRig rig{setup, true};
    Fuzzer fuzzer{*setup.type, setup.parameters, setup.seed};
    Random random{~setup.seed};
    std::vector<Step> steps;
    const auto take = [&](const Request& request) {
        const Operation& operation = rig.run(request);
        fuzzer.follow(operation);
        steps.push_back({operation.request, Course::of(operation),
                         with_other_data(operation.request.input, random)});
    };

    for (unsigned left = random.between(1, most_commands); left > 0; --left) {
        take(fuzzer.whole_command());
    }
    enum Ending { zeroize, abort, reset };
    const unsigned ending = number % 3;
    if (ending != zeroize) {
        take(fuzzer.cut_command(ending == reset));
    }
    const bool is_cleared = steps.back().request.clears_state();  // A command may end too soon.
    if (!is_cleared) {
        take({.kind = ending == reset ? Request::Kind::reset : Request::Kind::zeroize});
    }
    if (rig.auditor().failure()) {
        return {rig.auditor().failure()};
    }

    const RegisterValues registers = rig.rtl()->design().registers();
    const std::optional<RegisterValues> twin = run_twin(setup, steps);
    if (const auto names = twin ? residue(registers, *twin) : std::nullopt) {
        const char* clearing = ending == reset ? "a reset" : is_cleared ? "an abort" : "a zeroize";
        return {fmt::format("{} (RTL): {} leaves data in {}", setup.type->name, clearing, *names),
                true};
    }
    return {rig.finish(), twin.has_value()};
}

}  // namespace pqvp::cosim
