#pragma once

#include <set>
#include <span>
#include <vector>

#include "base/spool.h"
#include "platform/studies/compare/pair.h"
#include "platform/studies/compare/poll_filter.h"

namespace pqvp::platform {

class Soc;

/// Writes the traffic of the pairs, which the SoC must tap, as a log of Sighting.
class TrafficRecorder {
public:
    TrafficRecorder(Soc& soc, std::span<const Pair> pairs, Spool& traffic);
    TrafficRecorder(const TrafficRecorder&) = delete;
    TrafficRecorder& operator=(const TrafficRecorder&) = delete;

    /// For a run of firmware: finds its polling loops, and notes in its log of Event which pairs it
    /// uses between two marks.
    void follow_firmware(Spool& events);

    /// Ends the log, after the run.
    void finish();

private:
    void listen_to(std::uint32_t index);
    void on_interrupt(const Sighting& change, bool level);
    void release_interrupts(Cycle until);
    void note_use(std::uint32_t index);

    Soc& soc_;
    std::span<const Pair> pairs_;
    Spool& traffic_;
    Spool* events_ = nullptr;
    PollFilter filter_;
    std::vector<Sighting> held_interrupts_;  ///< A line may fall again within its cycle.
    std::set<std::uint32_t> used_since_mark_;
};

}  // namespace pqvp::platform
