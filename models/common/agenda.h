#pragma once

#include <algorithm>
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
    enum class Phase { accelerators, transport, devices };

    /// Neither an alarm nor the horizon comes before this cycle.
    [[nodiscard]] Cycle next_due() const { return next_due_; }

    /// Whether nothing is to come. An alarm that is ringing does not count.
    [[nodiscard]] bool empty() const { return earliest_but(nullptr) == never; }

    /// Whether the caller is within an edge, which must not wait.
    [[nodiscard]] bool is_ringing() const { return ringing_; }

    /// Runs the edges of all cycles before `end`.
    void run_before(Cycle end) {
        while (next_due_ < end) {
            run_next();
        }
    }

    /// Whether the last edge left a device that may have many uneventful ones ahead.
    [[nodiscard]] bool can_coast() const { return coaster_ != nullptr; }

    /// Lets that device run those edges in one go, as far as no other alarm is due. The caller
    /// vouches that no initiator will act before cycle `until`.
    void coast(Cycle until);

    /// Something outside may act before the edge of this cycle. So on_horizon is called first, with
    /// the horizon removed. It may wait, and set a later one.
    void set_horizon(Cycle horizon) {
        horizon_ = horizon;
        others_due_ = std::min(others_due_, horizon);
        if (!ringing_) {
            next_due_ = earliest_but(nullptr);
        }
    }
    [[nodiscard]] Cycle horizon() const { return horizon_; }
    std::function<void(Cycle horizon)> on_horizon;

private:
    friend class Alarm;

    void run_next();
    void run_all_due(Cycle now);
    void enlist(Alarm& alarm);
    [[nodiscard]] Cycle earliest_but(const Alarm* left_out) const;

    Alarm* first_ = nullptr;  ///< All that are set, and some that were, in the order of an edge.
    Alarm* coaster_ = nullptr;
    Alarm* latest_ = nullptr;   ///< The last that rang. It is often the next too, and alone.
    Cycle others_due_ = never;  ///< No other alarm, nor the horizon, comes before this.
    Cycle next_due_ = never;
    Cycle horizon_ = never;
    unsigned alarms_made_ = 0;
    bool ringing_ = false;
};

/// One device's next clock edge. It rings once for each time that it is set.
class Alarm {
public:
    Alarm(Agenda& agenda, Agenda::Phase phase, std::function<void(Cycle)> on_edge);
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    ~Alarm();

    /// Replaces the time that was set; `never` cancels it.
    [[gnu::always_inline]] void set(Cycle due) {
        due_ = due;
        if (!is_listed_ && due != never) {
            agenda_.enlist(*this);
        }
        if (agenda_.latest_ != this) {
            agenda_.others_due_ = std::min(agenda_.others_due_, due);
        }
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
    Cycle due_ = never;
    Alarm* next_ = nullptr;
    std::uint64_t rank_;  ///< By phase, and then by age.
    bool is_listed_ = false;
};

}  // namespace pqvp::models
