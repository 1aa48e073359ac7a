#pragma once

#include <cstdint>

#include "models/common/cycle.h"

namespace pqvp::models {

/// The far end of a serial line.
class Console {
public:
    enum class Input { ready, not_yet, ended };

    /// After `not_yet`, it is no use to ask again within this many cycles.
    static constexpr Cycles poll_interval = 100'000;

    virtual ~Console() = default;

    virtual void put(std::uint8_t byte) = 0;

    /// Whether a byte waits. Asking consumes nothing.
    virtual Input input(Cycle now) = 0;

    /// The byte that waits, and its removal. Both need `ready`.
    virtual std::uint8_t front() = 0;
    virtual void pop() = 0;
};

}  // namespace pqvp::models
