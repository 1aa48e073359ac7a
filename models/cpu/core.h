#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "models/common/cycle.h"

namespace pqvp::models {

/// What moves a Machine forward: an engine, or RTL.
class Core {
public:
    virtual ~Core() = default;

    /// Runs until the hart's cycle has reached `end`, or the run is halted.
    virtual void run(Cycle end) = 0;

    /// Runs until one instruction has retired or one trap was taken, or the run is halted.
    virtual void step() = 0;

    /// The run is paused, and the host is about to change the hart or the instruction at its pc.
    /// False if this core could not go on from there.
    virtual bool allow_change() { return false; }

    /// The hart has been reset, and `first` is as cycle 0 to it. False if this core cannot follow.
    virtual bool reset(Cycle /*first*/) { return false; }

    /// The first cycle of which nothing has happened yet, if that is not the hart's.
    [[nodiscard]] virtual std::optional<Cycle> reached() const { return std::nullopt; }

    /// Adds the executions that it counted outside Machine::executions.
    virtual void add_executions(std::map<std::uint32_t, std::uint64_t>& /*counts*/) const {}
};

}  // namespace pqvp::models
