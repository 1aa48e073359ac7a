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
      generator_{generator_for(type_, parameters_)} {}

Request Fuzzer::next() {
    if (random_.one_in(100)) {
        return {.kind = random_.pick({Request::Kind::zeroize, Request::Kind::reset})};
    }
    auto [command, input] = generator_->next(random_);
    Request request{.command = std::move(command), .input = std::move(input)};
    if (random_.one_in(2)) {
        request.input_stalls = stalls();
        request.output_stalls = stalls();
    }
    if (random_.one_in(50)) {
        request.stop_after = random_.between(2, 2U << random_.between(0, 12));
        request.stops_by_reset = random_.one_in(3);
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
