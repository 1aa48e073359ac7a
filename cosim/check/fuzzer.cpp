#include "cosim/check/fuzzer.h"

#include <utility>

namespace pqvp::cosim {

Fuzzer::Fuzzer(const BlockType& type, Parameters parameters, std::uint64_t seed)
    : type_{type},
      parameters_{std::move(parameters)},
      random_{seed},
      generator_{type_.make_generator(parameters_)} {}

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
        generator_ = type_.make_generator(parameters_);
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
