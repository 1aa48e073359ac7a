#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "models/common/cycle.h"

namespace pqvp::models {

class Alarm;

/// The clock edges at which some device has work, run in order of time.
///
/// An initiator that is ahead of the SystemC kernel runs these edges itself as it passes them.
/// So temporal decoupling costs no accuracy, and a cycle with no alarm costs nothing.
class Agenda {
public:
    /// The order within one edge. An alarm may set one of a later phase for the same edge.
    enum class Phase : unsigned { accelerators = 0, transport = 32, devices = 40 };

    /// No alarm is due before this cycle.
    [[nodiscard]] Cycle next_due() const { return next_due_; }

    /// Whether no alarm is set. One that is ringing does not count.
    [[nodiscard]] bool empty() const { return armed_ == 0; }

    /// Runs the edges of all cycles before `end`.
    void run_before(Cycle end) {
        while (next_due_ < end) {
            run_next();
        }
    }

    /// Runs the edge of cycle next_due().
    void run_next();

    /// Whether the last edge left a device that may have many uneventful ones ahead.
    [[nodiscard]] bool can_coast() const { return coaster_ != nullptr; }

    /// Lets that device run those edges in one go, as far as no other alarm is due. The caller
    /// vouches that no initiator will act before cycle `until`.
    void coast(Cycle until);

private:
    friend class Alarm;

    [[nodiscard]] Cycle earliest_of(std::uint64_t alarms) const;

    std::array<Alarm*, 64> alarms_{};
    Alarm* coaster_ = nullptr;
    std::uint64_t armed_ = 0;  ///< One bit for each entry of alarms_.
    Cycle next_due_ = never;
};

/// One device's next clock edge. It rings once for each time that it is set.
class Alarm {
public:
    Alarm(Agenda& agenda, Agenda::Phase phase, std::function<void(Cycle)> on_edge);
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    ~Alarm();

    /// Replaces the time that was set; `never` cancels it.
    void set(Cycle due) {
        due_ = due;
        agenda_.armed_ = due == never ? agenda_.armed_ & ~bit_ : agenda_.armed_ | bit_;
        agenda_.next_due_ = std::min(agenda_.next_due_, due);
    }

    void set_no_later_than(Cycle due) {
        if (due < due_) {
            set(due);
        }
    }

    /// Offers `on_coast` in the place of the next edges, if this is the only alarm that is due.
    void offer_to_coast() { agenda_.coaster_ = this; }

    /// Runs edges from `from` on, and gives the first one that needs the alarm, or else `until`.
    std::function<Cycle(Cycle from, Cycle until)> on_coast;

private:
    friend class Agenda;

    Agenda& agenda_;
    std::function<void(Cycle)> on_edge_;
    std::uint64_t bit_ = 0;  ///< Its place in the agenda.
    Cycle due_ = never;
};

}  // namespace pqvp::models
