#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

#include "base/bytes.h"
#include "models/accelerator/command.h"

namespace pqvp::cosim {

/// Seeded choices that are the same on every host, which the standard distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_{seed} {}

    std::uint64_t word() { return engine_(); }

    /// From `low` to `high`, both included.
    std::uint32_t between(std::uint32_t low, std::uint32_t high) {
        return low + static_cast<std::uint32_t>(word() % (std::uint64_t{high} - low + 1));
    }

    bool one_in(std::uint32_t count) { return word() % count == 0; }

    template <typename T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[word() % choices.size()];
    }

    Bytes bytes(std::size_t count) {
        Bytes result(count);
        for (std::uint8_t& byte : result) {
            byte = static_cast<std::uint8_t>(word());
        }
        return result;
    }

private:
    std::mt19937_64 engine_;
};

/// One command for `pqvp fuzz`. A block that takes more than `input` is fed random beats.
struct Stimulus {
    models::Command command;
    Bytes input;
};

/// Makes random commands for one block: mostly legal ones, with their corner cases. After an
/// abort, a zeroize or a reset a new generator takes its place, so it may track the block's state.
class Generator {
public:
    virtual ~Generator() = default;
    virtual Stimulus next(Random& random) = 0;
};

}  // namespace pqvp::cosim
