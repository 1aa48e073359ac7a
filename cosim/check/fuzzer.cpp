#include "cosim/check/fuzzer.h"

#include <utility>

namespace pqvp::cosim {
namespace {

/// For a block with no generator of its own. Small numbers are the likeliest to be legal.
class SmallArguments final : public Generator {
public:
    explicit SmallArguments(std::size_t count) : count_{count} {}

    Stimulus next(Random& random) override {
        Stimulus stimulus;
        while (stimulus.command.words.size() < count_) {
            stimulus.command.words.push_back(random.between(0, random.pick({1U, 7U, 100U})));
        }
        return stimulus;
    }

private:
    std::size_t count_;
};

std::unique_ptr<Generator> generator_for(const BlockType& type, const Parameters& parameters) {
    return type.make_generator ? type.make_generator(parameters)
                               : std::make_unique<SmallArguments>(type.layout->argument_count);
}

}  // namespace

Fuzzer::Fuzzer(const BlockType& type, Parameters parameters, std::uint64_t seed)
    : type_{type},
      parameters_{std::move(parameters)},
      random_{seed},
      generator_{generator_for(type_, parameters_)} {
    if (type_.make_model) {
        model_ = type_.make_model(parameters_);
        rehearsal_.emplace(*type_.layout, *model_);
    }
}

Request Fuzzer::next() {
    if (std::exchange(owes_reset_, false)) {
        return rehearsed({.kind = Request::Kind::reset});
    }
    if (random_.one_in(200)) {
        return rehearsed({.kind = Request::Kind::zeroize});
    }
    if (random_.one_in(50)) {
        return cut_command(random_.one_in(3));
    }
    Request request = whole_command();
    if (random_.one_in(100)) {
        // A beat too many, for a block that is ready for too long. Only a reset may take it back.
        request.input.resize(request.input.size() + models::Beat::max_size, 0xa5);
        owes_reset_ = true;
    }
    return request;
}

Request Fuzzer::whole_command() {
    return rehearsed(draw_command());
}

Request Fuzzer::cut_command(bool by_reset) {
    Request request = draw_command();
    request.stop_after = random_.between(2, 2U << random_.between(0, 12));
    request.stops_by_reset = by_reset;
    return rehearsed(std::move(request));
}

Request Fuzzer::draw_command() {
    auto [command, input] = generator_->next(random_);
    Request request{.command = std::move(command), .input = std::move(input)};
    if (random_.one_in(2)) {
        request.input_stalls = stalls();
        request.output_stalls = stalls();
    }
    return request;
}

Request Fuzzer::rehearsed(Request request) {
    if (!rehearsal_ || rehearsal_->fault()) {
        return request;
    }
    const std::size_t given = request.input.size();
    const Bytes& taken = rehearsal_->run(request).request.input;
    if (taken.size() < given || taken.size() >= given + models::Beat::max_size) {
        request.input = taken;
    }
    return request;
}

void Fuzzer::follow(const Operation& operation) {
    if (operation.request.clears_state()) {
        generator_ = generator_for(type_, parameters_);
    }
}

std::vector<Stall> Fuzzer::stalls() {
    const std::uint32_t spacing = random_.pick({1U, 3U, 20U});
    std::vector<Stall> result(random_.between(0, 200));
    std::uint64_t beat = random_.between(0, spacing - 1);
    for (Stall& stall : result) {
        stall = {beat, random_.between(1, random_.one_in(16) ? 40 : 3)};
        beat += random_.between(1, spacing);
    }
    return result;
}

}  // namespace pqvp::cosim
