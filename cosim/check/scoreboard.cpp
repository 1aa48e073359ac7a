#include "cosim/check/scoreboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cosim/check/describe.h"
#include "models/regs/accelerator_regs.h"

namespace pqvp::cosim {
namespace {

namespace offset = regs::accelerator::offset;
using regs::accelerator::Error;

constexpr std::size_t word_size = models::Beat::max_size;

Cycle end_of(const Operation& operation) {
    return operation.start + operation.busy;
}

std::string word_at(ByteView bytes, std::size_t index) {
    const ByteView rest = bytes.subspan(std::min(bytes.size(), index * word_size));
    const ByteView word = rest.first(std::min(rest.size(), word_size));
    return word.empty() ? "missing"
                        : fmt::format("0x{:0{}x}", load_little_endian(word), 2 * word.size());
}

std::optional<Finding> compare_output(const Operation& operation, ByteView expected) {
    const Bytes& actual = operation.output;
    const auto [ours, theirs] = std::ranges::mismatch(actual, expected);
    if (ours == actual.end() && theirs == expected.end()) {
        return std::nullopt;
    }
    const std::size_t byte = ours - actual.begin();
    const auto beat =
        std::ranges::upper_bound(operation.output_beats, byte, {}, &Operation::OutputBeat::end);
    const std::size_t word = byte / word_size;
    return Finding{
        beat != operation.output_beats.end() ? beat->cycle : end_of(operation),
        fmt::format(
            "output word {} is {}, but the golden reference has {}", word, word_at(actual, word),
            theirs == expected.end() && byte % word_size == 0 ? "none" : word_at(expected, word))};
}

std::optional<Finding> compare(const regs::Layout& layout, const Operation& operation,
                               const Expected& expected) {
    if (operation.error != expected.error) {
        return Finding{
            end_of(operation),
            fmt::format("the error code is {}, but the golden reference has {}",
                        error_name(layout, operation.error), error_name(layout, expected.error))};
    }
    return compare_output(operation, expected.output);
}

// A stall costs at most its own length. RTL with FIFOs may hide some of it, which is no failure.
std::optional<Finding> compare_timing(const Operation& rtl, const Operation& model,
                                      double tolerance) {
    const Cycles work = model.busy - model.stalled;
    const auto slack = static_cast<Cycles>(static_cast<double>(rtl.busy) * tolerance / 100);
    if (work <= rtl.busy + slack && rtl.busy <= work + rtl.stalled + slack) {
        return std::nullopt;
    }
    const std::string stalls =
        rtl.stalled == 0 ? "with no stall" : fmt::format("{} of them in stalls", rtl.stalled);
    return Finding{end_of(rtl),
                   fmt::format("done comes {}: the block was busy for {} cycles, {}, but the model "
                               "predicts {} cycles of work; no output word differs",
                               rtl.busy < work ? "early" : "late", rtl.busy, stalls, work)};
}

}  // namespace

Scoreboard::Scoreboard(const BlockSetup& setup, bool against_model)
    : type_{setup.type}, parameters_{setup.parameters}, tolerance_{setup.tolerance} {
    if (against_model && type_->make_model) {
        model_ = type_->make_model(parameters_);
        model_bench_ = std::make_unique<Bench>(*type_->layout, *model_);
    }
}

Scoreboard::Expectation Scoreboard::expect(const Command& command, ByteView input) {
    if (!checker_) {
        checker_ = type_->make_checker(parameters_);
    }
    InputStream stream{input};
    try {
        Expected expected = checker_->expect(command, stream);
        return {std::move(expected), stream.rest().size()};
    } catch (const InputStream::Exhausted&) {
        return {};
    }
}

std::optional<Finding> Scoreboard::check(const Operation& operation) {
    const Request& request = operation.request;
    if (request.stop_after) {
        return check_aborted(operation);
    }
    Expectation expectation{.unread = 0};
    if (request.kind == Request::Kind::command) {
        expectation = expect(request.command, request.input);
    } else {
        checker_.reset();
    }

    const std::size_t taken = request.input.size() / word_size;
    if (!expectation.unread) {
        return Finding{end_of(operation),
                       fmt::format("the block ended with error code {} before input word {}, which "
                                   "the golden reference needs",
                                   error_name(*type_->layout, operation.error), taken)};
    }
    if (auto finding = compare(*type_->layout, operation, expectation.expected)) {
        return finding;
    }
    if (*expectation.unread != 0) {
        return Finding{
            end_of(operation),
            fmt::format("the block took {} input words, but the golden reference needs {}", taken,
                        taken - *expectation.unread / word_size)};
    }
    return model_ ? check_model(operation, expectation.expected) : std::nullopt;
}

std::optional<Finding> Scoreboard::check_model(const Operation& operation,
                                               const Expected& expected) {
    const Operation& predicted = model_bench_->run(operation.request);
    predicted_cycles_ += predicted.busy;
    std::optional<Finding> finding = model_bench_->fault();
    if (!finding) {
        finding = compare(*type_->layout, predicted, expected);
    }
    if (!finding && predicted.request.input.size() != operation.request.input.size()) {
        finding = {.text = fmt::format("it took {} input words, but the golden reference needs {}",
                                       predicted.request.input.size() / word_size,
                                       operation.request.input.size() / word_size)};
    }
    if (finding) {
        return Finding{end_of(operation), "the RTL is right, but not the model: " + finding->text};
    }
    return compare_timing(operation, predicted, tolerance_);
}

std::optional<Finding> Scoreboard::check_aborted(const Operation& operation) {
    std::optional<Finding> finding;
    if (operation.error != Error::aborted) {
        finding = compare(*type_->layout, operation, {Error::aborted});
    } else if (!operation.output.empty()) {
        if (!checker_) {
            checker_ = type_->make_checker(parameters_);
        }
        const std::size_t size = operation.output.size();
        const auto [expected, unread] =
            expect(checker_->cut_short(operation.request.command, size), operation.request.input);
        if (unread) {
            finding = compare_output(
                operation, ByteView{expected.output}.first(std::min(size, expected.output.size())));
        }
    }
    checker_.reset();

    if (model_) {
        // A model that is faster than the RTL may end before the abort comes.
        const Operation& predicted = model_bench_->run(operation.request);
        const bool was_aborted = predicted.request.clears_state();
        predicted_cycles_ += predicted.busy;
        if (!was_aborted) {
            model_bench_->run({.kind = Request::Kind::reset});
        }
    }
    return finding;
}

void Scoreboard::skip(const Request& request) {
    if (request.clears_state()) {
        checker_.reset();
    } else {
        expect(request.command, request.input);
    }
    if (model_) {
        model_bench_->run(request.clears_state() ? Request{.kind = Request::Kind::reset} : request);
    }
}

std::optional<std::string> Scoreboard::check_unfinished(const Operation& operation,
                                                        bool wants_input) {
    const auto [expected, unread] = expect(operation.request.command, operation.request.input);
    if (unread && wants_input) {
        return fmt::format(
            "the block hangs: port s_axis waits for input word {}, which the "
            "command does not have",
            operation.request.input.size() / word_size);
    }
    if (unread && operation.output.size() >= expected.output.size()) {
        return fmt::format(
            "the block hangs: port m_axis offers output word {}, which the command "
            "does not have",
            operation.output_beats.size());
    }
    return std::nullopt;
}

std::optional<std::string> Scoreboard::check_identity(models::BlockCore& core) {
    for (const std::uint32_t word : {offset::id, offset::version, offset::params}) {
        if (model_ && core.peek(word, 0) != model_->peek(word, 0)) {
            return fmt::format("the register `{}` reads {:#x}, but {:#x} in the model",
                               type_->layout->find(word)->name, core.peek(word, 0),
                               model_->peek(word, 0));
        }
    }
    return std::nullopt;
}

}  // namespace pqvp::cosim
