#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "models/accelerator/command.h"
#include "models/common/cycle.h"

namespace pqvp::cosim {

/// A stall of this length is suspect: nobody may be going to end it.
inline constexpr Cycles long_wait = 1U << 18;

/// The block was ready for this beat, and had to wait.
struct Stall {
    std::uint64_t beat;
    Cycles cycles;

    bool operator==(const Stall&) const = default;
};

/// What was done to a block: enough to do it again.
struct Request {
    enum class Kind { command, zeroize, reset };

    Kind kind = Kind::command;
    models::Command command;
    Bytes input;                      ///< Whole beats.
    std::vector<Stall> input_stalls;  ///< By rising beat.
    std::vector<Stall> output_stalls;

    /// Cycles from the start to an abort, or to a reset that cuts the command off.
    std::optional<Cycles> stop_after;
    bool stops_by_reset = false;

    [[nodiscard]] bool clears_state() const { return kind != Kind::command || stop_after; }

    bool operator==(const Request&) const = default;
};

/// A request and what the block made of it, as seen at its ports.
struct Operation {
    Request request;
    std::uint64_t number = 0;  ///< From 1, for each block.
    Cycle start = 0;
    Cycles busy = 0;
    Cycles stalled = 0;
    models::ErrorCode error;
    Bytes output;

    struct OutputBeat {
        std::size_t end;  ///< In `output`.
        Cycle cycle;
    };
    std::vector<OutputBeat> output_beats;
};

/// What a check found.
struct Finding {
    Cycle cycle;
    std::string text;
};

}  // namespace pqvp::cosim
