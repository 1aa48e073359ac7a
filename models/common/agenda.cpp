#include "models/common/agenda.h"

#include <bit>
#include <utility>

namespace pqvp::models {

inline Cycle Agenda::earliest_of(std::uint64_t alarms) const {
    Cycle earliest = never;
    for (; alarms != 0; alarms &= alarms - 1) {
        earliest = std::min(earliest, alarms_[std::countr_zero(alarms)]->due_);
    }
    return earliest;
}

void Agenda::run_next() {
    const Cycle now = next_due_;
    coaster_ = nullptr;
    for (std::uint64_t rest = armed_; rest != 0;) {
        Alarm& alarm = *alarms_[std::countr_zero(rest)];
        const std::uint64_t later = ~(rest ^ (rest - 1));
        if (alarm.due_ <= now) {
            alarm.due_ = never;
            armed_ &= ~alarm.bit_;
            alarm.on_edge_(now);
        }
        rest = armed_ & later;
    }
    next_due_ = earliest_of(armed_);
}

void Agenda::coast(Cycle until) {
    Alarm& alarm = *std::exchange(coaster_, nullptr);
    const Cycle others_due = earliest_of(armed_ & ~alarm.bit_);
    until = std::min(until, others_due);
    if (alarm.due_ < until) {
        alarm.due_ = alarm.on_coast(alarm.due_, until);
        next_due_ = std::min(alarm.due_, others_due);
    }
}

Alarm::Alarm(Agenda& agenda, Agenda::Phase phase, std::function<void(Cycle)> on_edge)
    : agenda_{agenda}, on_edge_{std::move(on_edge)} {
    auto index = static_cast<unsigned>(phase);
    while (agenda_.alarms_.at(index) != nullptr) {
        ++index;
    }
    agenda_.alarms_[index] = this;
    bit_ = std::uint64_t{1} << index;
}

Alarm::~Alarm() {
    set(never);
    agenda_.coaster_ = agenda_.alarms_[std::countr_zero(bit_)] = nullptr;
}

}  // namespace pqvp::models
