#include "models/common/agenda.h"

#include <utility>

namespace pqvp::models {

Cycle Agenda::earliest_but(const Alarm* left_out) const {
    Cycle earliest = horizon_;
    for (const Alarm* alarm = first_; alarm != nullptr; alarm = alarm->next_) {
        earliest = std::min(earliest, alarm != left_out ? alarm->due_ : never);
    }
    return earliest;
}

void Agenda::run_next() {
    const Cycle now = next_due_;
    coaster_ = nullptr;
    if (others_due_ <= now || latest_ == nullptr || latest_->due_ != now) {
        return run_all_due(now);
    }
    Alarm& alarm = *latest_;
    alarm.due_ = never;
    ringing_ = true;
    alarm.on_edge_(now);
    ringing_ = false;
    next_due_ = std::min(alarm.due_, others_due_);
}

[[gnu::noinline]] void Agenda::run_all_due(Cycle now) {
    if (horizon_ <= now) [[unlikely]] {
        set_horizon(never);
        return on_horizon(now);
    }

    ringing_ = true;
    for (Alarm* alarm = first_; alarm != nullptr; alarm = alarm->next_) {
        if (alarm->due_ <= now) {
            alarm->due_ = never;
            latest_ = alarm;
            alarm->on_edge_(now);
        }
    }
    ringing_ = false;

    Cycle earliest = horizon_;
    for (Alarm** place = &first_; Alarm* alarm = *place;) {
        if (alarm->due_ == never) {
            alarm->is_listed_ = false;
            *place = alarm->next_;
        } else {
            earliest = std::min(earliest, alarm != latest_ ? alarm->due_ : never);
            place = &alarm->next_;
        }
    }
    others_due_ = earliest;
    next_due_ = std::min(earliest, latest_ != nullptr ? latest_->due_ : never);
}

void Agenda::enlist(Alarm& alarm) {
    Alarm** place = &first_;
    while (*place != nullptr && (*place)->rank_ < alarm.rank_) {
        place = &(*place)->next_;
    }
    alarm.next_ = *place;
    alarm.is_listed_ = true;
    *place = &alarm;
}

void Agenda::coast(Cycle until) {
    Alarm& alarm = *std::exchange(coaster_, nullptr);
    const Cycle others_due = earliest_but(&alarm);
    until = std::min(until, others_due);
    if (alarm.due_ < until) {
        alarm.due_ = alarm.on_coast(alarm.due_, until);
        next_due_ = std::min(alarm.due_, others_due);
    }
}

Alarm::Alarm(Agenda& agenda, Agenda::Phase phase, std::function<void(Cycle)> on_edge)
    : agenda_{agenda},
      on_edge_{std::move(on_edge)},
      rank_{static_cast<std::uint64_t>(phase) << 32 | agenda.alarms_made_++} {}

Alarm::~Alarm() {
    for (Alarm** place = &agenda_.first_; *place != nullptr; place = &(*place)->next_) {
        if (*place == this) {
            *place = next_;
            break;
        }
    }
    agenda_.coaster_ = agenda_.latest_ = nullptr;
}

}  // namespace pqvp::models
