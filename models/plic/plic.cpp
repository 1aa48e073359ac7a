#include "models/plic/plic.h"

#include <bit>

namespace pqvp::models {
namespace {

namespace offset {
constexpr std::uint32_t priority = 0;
constexpr std::uint32_t pending = 0x1000;
constexpr std::uint32_t enable = 0x2000;
constexpr std::uint32_t threshold = 0x20'0000;
constexpr std::uint32_t claim = Plic::claim_offset;
}  // namespace offset

constexpr auto registers = std::to_array<regs::Register>({
    {"priority[]", offset::priority, regs::Access::read_write, {}, Plic::sources},
    {"pending[]", offset::pending, regs::Access::read, {}, Plic::sources / 32},
    {"enable[]", offset::enable, regs::Access::read_write, {}, Plic::sources / 32},
    {"threshold", offset::threshold, regs::Access::read_write},
    {"claim", offset::claim, regs::Access::read_write},
});

constexpr std::uint32_t highest_priority = 7;

constexpr std::uint32_t bit(unsigned source) {
    return 1U << (source % 32);
}

}  // namespace

const regs::Layout Plic::layout{
    .name = "plic", .base_address = base_address, .registers = registers};

Plic::Plic(const sc_core::sc_module_name& name, Clock& clock) : Peripheral{name, clock} {
    for (unsigned source = 0; source < sources; ++source) {
        inputs_.emplace_back(("source_" + std::to_string(source)).c_str(), clock,
                             listener_for(source));
        add_register(offset::priority + 4 * source,
                     setting(priority_[source], source == 0 ? 0 : highest_priority));
    }
    for (unsigned word = 0; word < pending_.size(); ++word) {
        add_register(offset::pending + 4 * word,
                     {.value = [this, word](Cycle) { return pending_[word]; }});
        add_register(offset::enable + 4 * word, setting(enabled_[word], ~0U));
    }
    add_register(offset::threshold, setting(threshold_, highest_priority));
    add_register(offset::claim,
                 {.value = [this](Cycle) { return last_read_ = most_urgent(); },
                  .write = [this](std::uint32_t source, Cycle now) { complete(source, now); },
                  .after_read = [this](Cycle now) { claim(now); }});
    // A driver may clear all the sources and contexts that a PLIC can have.
    ignore_other_offsets();
}

void Plic::reset(Cycle now) {
    priority_ = {};
    threshold_ = 0;
    enabled_ = pending_ = in_service_ = {};
    update(now + 1);
}

InterruptLine::Listener Plic::listener_for(unsigned source) {
    return [this, &word = high_.at(source / 32), source, requested_from = never](
               bool level, Cycle from) mutable {
        // A line that falls in the cycle in which it was to rise has never been high.
        std::uint32_t& pending = pending_[source / 32];
        if (!level && from == requested_from) {
            pending &= ~bit(source);
        }
        requested_from = level && (pending & bit(source)) == 0 ? from : never;
        word = level ? word | bit(source) : word & ~bit(source);
        update(from);
    };
}

Peripheral::Register Plic::setting(std::uint32_t& variable, std::uint32_t writable) {
    return {.value = [&variable](Cycle) { return variable; },
            .write =
                [this, &variable, writable](std::uint32_t value, Cycle now) {
                    variable = value & writable;
                    update(now + 1);
                }};
}

/// Of the requests above the threshold. A tie goes to the lower number.
unsigned Plic::most_urgent() const {
    unsigned best = 0;
    std::uint32_t to_beat = threshold_;
    for (unsigned word = 0; word < pending_.size(); ++word) {
        for (std::uint32_t rest = pending_[word] & enabled_[word]; rest != 0; rest &= rest - 1) {
            const unsigned source = 32 * word + std::countr_zero(rest);
            if (priority_[source] > to_beat) {
                best = source;
                to_beat = priority_[source];
            }
        }
    }
    return best;
}

void Plic::claim(Cycle now) {
    pending_[last_read_ / 32] &= ~bit(last_read_);
    in_service_[last_read_ / 32] |= bit(last_read_);
    update(now + 1);
}

void Plic::complete(std::uint32_t source, Cycle now) {
    if (source < sources) {
        in_service_[source / 32] &= ~(bit(source) & enabled_[source / 32]);
        update(now + 1);
    }
}

void Plic::update(Cycle from) {
    for (unsigned word = 0; word < pending_.size(); ++word) {
        pending_[word] |= high_[word] & ~in_service_[word];
    }
    irq.drive(most_urgent() != 0, from);
}

}  // namespace pqvp::models
