#include "models/common/agenda.h"

#include <bit>
#include <utility>

namespace pqvp::models {

inline Cycle Agenda::earliest_of(std::uint64_t alarms) const {
    Cycle earliest = never;
    for (; alarms != 0; alarms &= alarms - 1) {
        earliest = std::min(earliest, due_[std::countr_zero(alarms)]);
    }
    return earliest;
}

void Agenda::run_next() {
    const Cycle now = next_due_;
    coaster_ = nullptr;
    for (std::uint64_t rest = armed_; rest != 0;) {
        const int index = std::countr_zero(rest);
        if (due_[index] <= now) {
            due_[index] = never;
            armed_ &= ~(std::uint64_t{1} << index);
            alarms_[index]->on_edge_(now);
        }
        rest = armed_ & (~std::uint64_t{1} << index);
    }
    next_due_ = earliest_of(armed_);
}

void Agenda::coast(Cycle until) {
    Alarm& alarm = *std::exchange(coaster_, nullptr);
    const Cycle others_due = earliest_of(armed_ & ~(std::uint64_t{1} << alarm.index_));
    until = std::min(until, others_due);
    if (Cycle& due = due_[alarm.index_]; due < until) {
        due = alarm.on_coast(due, until);
        next_due_ = std::min(due, others_due);
    }
}

Alarm::Alarm(Agenda& agenda, Agenda::Phase phase, std::function<void(Cycle)> on_edge)
    : agenda_{agenda}, on_edge_{std::move(on_edge)}, index_{static_cast<unsigned>(phase)} {
    while (agenda_.alarms_.at(index_) != nullptr) {
        ++index_;
    }
    agenda_.alarms_[index_] = this;
    set(never);
}

Alarm::~Alarm() {
    set(never);
    agenda_.coaster_ = agenda_.alarms_[index_] = nullptr;
}

}  // namespace pqvp::models
