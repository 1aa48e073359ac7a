#include "models/trng/trng.h"

namespace pqvp::models {
namespace {

namespace offset = regs::trng::offset;
namespace field = regs::trng::field;

constexpr std::size_t fifo_depth = 16;

// SP 800-90B, 4.4, for half a bit of min-entropy in a sample, and false alarms at 2^-40.
constexpr unsigned window = 1024;
constexpr unsigned repetition_cutoff = 81;
constexpr unsigned proportion_cutoff = 824;

}  // namespace

Trng::Trng(const sc_core::sc_module_name& name, Clock& clock, const Noise& noise)
    : Peripheral{name, clock},
      noise_{noise},
      next_sample_{clock.agenda(), Agenda::Phase::devices,
                   [this](Cycle now) { take_sample(now); }} {
    const auto write_control = [this](std::uint32_t value, Cycle now) {
        enabled_ = field::control_enable.get(value) != 0;
        if (!enabled_) {
            source_ = {};
        }
        settle(now);
    };
    const auto status = [this](Cycle) {
        return static_cast<std::uint32_t>(source_.fifo.size()) | source_.alarms;
    };
    const auto write_irq_enable = [this](std::uint32_t value, Cycle now) {
        irq_enable_ = value & (field::irq_enable_full.mask() | field::irq_enable_alarm.mask());
        settle(now);
    };
    const auto oldest = [this](Cycle) {
        return source_.fifo.empty() ? 0 : source_.fifo.front().value;
    };
    const auto pop = [this](Cycle now) {
        // The read did not see a word that came at its own edge.
        if (!source_.fifo.empty() && source_.fifo.front().pushed < now) {
            source_.fifo.pop_front();
        }
        settle(now);
    };
    const auto enable_and_pop = [this, pop](Cycle now) {
        enabled_ = true;
        pop(now);
    };
    add_register(offset::seed,
                 {.value = [this](Cycle) { return seed(); }, .after_read = enable_and_pop});
    add_register(offset::control, {[this](Cycle) { return enabled_ ? 1U : 0U; }, write_control});
    add_register(offset::status, {status});
    add_register(offset::irq_enable, {[this](Cycle) { return irq_enable_; }, write_irq_enable});
    add_register(offset::data, {.value = oldest, .after_read = pop});
}

void Trng::reset(Cycle now) {
    enabled_ = false;
    irq_enable_ = 0;
    source_ = {};
    settle(now);
}

std::uint32_t Trng::seed() const {
    enum State : std::uint32_t { testing, waiting, has_entropy, dead };
    if (source_.fifo.empty()) {
        return field::seed_state.make(source_.alarms != 0         ? dead
                                      : source_.samples >= window ? waiting
                                                                  : testing);
    }
    const std::uint32_t word = source_.fifo.front().value;
    return field::seed_state.make(has_entropy) |
           field::seed_entropy.make((word ^ word >> 16) & 0xffff);
}

void Trng::take_sample(Cycle now) {
    const bool sample = noise_.sample();
    test_health(sample);
    source_.recent = source_.recent >> 1 | std::uint32_t{sample} << 31;
    ++source_.samples;
    if (source_.alarms != 0) {
        source_.fifo.clear();
    } else if (source_.samples > window && source_.samples % 32 == 0) {
        source_.fifo.push_back({source_.recent, now});
    }
    settle(now);
}

void Trng::test_health(bool sample) {
    source_.run = sample == (source_.recent >> 31 != 0) ? source_.run + 1 : 1;
    if (source_.samples % window == 0) {
        source_.first_in_window = sample;
        source_.matches = 0;
    }
    source_.matches += sample == source_.first_in_window ? 1 : 0;
    source_.alarms = field::status_repetition_alarm.make(source_.run == repetition_cutoff) |
                     field::status_proportion_alarm.make(source_.matches == proportion_cutoff);
}

/// Sets up the cycle after the edge of `now`.
void Trng::settle(Cycle now) {
    const bool full = source_.fifo.size() == fifo_depth;
    const bool alarmed = source_.alarms != 0;
    const std::uint32_t causes =
        field::irq_enable_full.make(full) | field::irq_enable_alarm.make(alarmed);
    irq.drive((causes & irq_enable_) != 0, now + 1);
    next_sample_.set(enabled_ && !full && !alarmed ? now + 1 : never);
}

}  // namespace pqvp::models
