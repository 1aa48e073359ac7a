#include "models/common/agenda.h"

#include <bit>

namespace pqvp::models {

void Agenda::run_next() {
    const Cycle now = next_due_;
    for (std::uint64_t rest = armed_; rest != 0;) {
        const int index = std::countr_zero(rest);
        Alarm& alarm = *alarms_[index];
        if (alarm.due_ <= now) {
            alarm.set(never);
            alarm.on_edge_(now);
        }
        rest = armed_ & (~std::uint64_t{1} << index);
    }

    next_due_ = never;
    for (std::uint64_t rest = armed_; rest != 0; rest &= rest - 1) {
        next_due_ = std::min(next_due_, alarms_[std::countr_zero(rest)]->due_);
    }
}

Alarm::Alarm(Agenda& agenda, Agenda::Phase phase, std::function<void(Cycle)> on_edge)
    : agenda_{agenda}, on_edge_{std::move(on_edge)}, index_{static_cast<unsigned>(phase)} {
    while (agenda_.alarms_.at(index_) != nullptr) {
        ++index_;
    }
    agenda_.alarms_[index_] = this;
}

Alarm::~Alarm() {
    set(never);
    agenda_.alarms_[index_] = nullptr;
}

}  // namespace pqvp::models
