#include "cosim/blocks/attached/attached_block.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cosim/attach/pin_names.h"

namespace pqvp::cosim {
namespace {

/// A command may take a few cycles to reach the idle signal, and its end to reach the interrupt.
constexpr Cycles idle_edges_before_sleep = 16;

constexpr auto output_pin = Wiring::Direction::output;

RtlDescription::Interrupt only_interrupt(const RtlDescription& description, const Wiring& wiring) {
    std::vector<const abi::Pin*> outputs = wiring.free_pins();
    std::erase_if(outputs, [](const abi::Pin* pin) { return pin->is_input; });
    const auto is_likely = [](const abi::Pin* pin) { return looks_like_interrupt(*pin); };
    if (std::ranges::count_if(outputs, is_likely) != 1) {
        std::vector<std::string_view> names;
        std::ranges::transform(outputs, std::back_inserter(names), &abi::Pin::name);
        throw description.error_at(
            description.line,
            names.empty()
                ? "it has no output for its interrupt"
                : fmt::format("say by `irq` which output is its interrupt; choose from {}",
                              fmt::join(names, ", ")));
    }
    const abi::Pin& pin = **std::ranges::find_if(outputs, is_likely);
    return {{pin.name, description.line, looks_active_low(pin)}};
}

}  // namespace

AttachedBlock::AttachedBlock(const RtlDescription& description, RtlContext context, unsigned irq,
                             const MakeLink& make_link)
    : name_{description.name},
      context_{std::move(context)},
      attached_{description, context_.run},
      divider_{description.clock_divider},
      next_edge_{clocked_from(0)} {
    for (const BusPort& port : attached_.ports()) {
        if (port.protocol->family == Protocol::Family::stream && port.side == Side::manager) {
            transactors_.push_back(&drainer_.emplace(port));
        } else if (port.protocol->family == Protocol::Family::stream) {
            feeder_.emplace(port);
        } else if (port.side == Side::manager) {
            ManagerLink& link = make_link();
            managers_.push_back({port, link, make_responder(port, link)});
            transactors_.push_back(managers_.back().responder.get());
        } else {
            driver_ = make_driver(port);
            transactors_.push_back(driver_.get());
        }
    }
    if (description.idle) {
        idle_ = attached_.wiring().take(*description.idle, output_pin, 1).signal();
    }
    add_interrupts(description, irq);
    attached_.start();
}

void AttachedBlock::add_interrupts(const RtlDescription& description, unsigned irq) {
    Wiring& wiring = attached_.wiring();
    const auto add = [&](const RtlDescription::Interrupt& given) {
        const unsigned source = given.source != irq ? given.source : 0;
        auto known = std::ranges::find(interrupts_, source, &Interrupt::source);
        const Interrupt& interrupt =
            known != interrupts_.end() ? *known : interrupts_.emplace_back(Interrupt{source});
        interrupt_pins_.push_back({wiring.take(given.pin, output_pin).signal(), &interrupt});
    };
    if (description.interrupts) {
        std::ranges::for_each(*description.interrupts, add);
    }
    if (irq != 0 && std::ranges::count(interrupts_, 0U, &Interrupt::source) == 0) {
        add(only_interrupt(description, wiring));
    }
}

/// The transactors of the ports on which the design may be under way start afresh too.
void AttachedBlock::reset() {
    for (Manager& manager : managers_) {
        manager.link.drop_request();
        auto responder = make_responder(manager.port, manager.link);
        *std::ranges::find(transactors_, manager.responder.get()) = responder.get();
        manager.responder = std::move(responder);
    }
    for (const BusPort& port : attached_.ports()) {
        if (port.protocol->family == Protocol::Family::stream && port.side == Side::manager) {
            drainer_.emplace(port).drive();
        } else if (port.protocol->family == Protocol::Family::stream) {
            feeder_.emplace(port).drive();
        }
    }
    design_.reset();
    design_.settle(ClockedDesign::off_clock);
    follow_interrupt_pins();
    next_edge_ = idle_edges_ = 0;
    is_ahead_ = false;
}

std::uint64_t AttachedBlock::transfers() const {
    std::uint64_t count = transfers_;
    for (const Manager& manager : managers_) {
        count += manager.link.served;
    }
    return count;
}

models::PortOutputs AttachedBlock::edge(Cycle now, const models::PortInputs& inputs) {
    models::PortOutputs outputs;
    if (inputs.access && !driver_) {
        outputs.access_taken = true;
        outputs.reply = {.ok = false};
    } else if (inputs.access && !driver_->busy()) {
        outputs.access_taken = true;
        driver_->begin(*inputs.access);
        idle_edges_ = 0;
    }
    if (!std::exchange(is_ahead_, false) && clocked_from(now) == now) {
        clock(now, inputs, outputs);
        follow_interrupt_pins();
    }
    conclude(now, inputs, outputs);
    return outputs;
}

inline void AttachedBlock::clock(Cycle now, const models::PortInputs& inputs,
                                 models::PortOutputs& outputs) {
    if (feeder_) {
        feeder_->offer(inputs.offered);
        feeder_->drive();
    }
    if (drainer_) {
        drainer_->accept(inputs.accepting);
        drainer_->drive();
    }
    design_.settle(now);
    if (driver_) {
        outputs.reply = driver_->sample();
        transfers_ += outputs.reply ? 1 : 0;
    }
    sample_managers(now);
    if (has_streams()) {
        outputs.input_ready = feeder_ && feeder_->sample();
        outputs.output = drainer_ ? drainer_->sample() : std::nullopt;
        transfers_ += (outputs.input_ready && inputs.offered ? 1 : 0) +
                      (outputs.output && inputs.accepting ? 1 : 0);
    }
    design_.rise(now);
    if (driver_) {
        driver_->drive();
    }
    drive_managers();
    idle_edges_ = idle_.high() && !inputs.offered && is_idle() ? idle_edges_ + 1 : 0;
}

/// An edge with no access and no stream. Returns whether it has brought no news either.
[[gnu::always_inline]] inline bool AttachedBlock::clock_quietly(Cycle now) {
    design_.settle(now);
    if (driver_) {
        driver_->sample_while_idle();
    }
    sample_managers(now);
    design_.rise(now);
    drive_managers();
    idle_edges_ = idle_.high() && is_idle() ? idle_edges_ + 1 : 0;
    is_ahead_ = follow_interrupt_pins() || idle_edges_ >= idle_edges_before_sleep ||
                design_.failed() || faulty_port() != nullptr;
    return !is_ahead_;
}

inline void AttachedBlock::sample_managers(Cycle now) {
    for (Manager& manager : managers_) {
        manager.link.now = now;
        manager.responder->sample();
    }
}

inline void AttachedBlock::drive_managers() {
    for (Manager& manager : managers_) {
        manager.responder->drive();
    }
}

/// Returns whether one has changed.
inline bool AttachedBlock::follow_interrupt_pins() {
    for (InterruptPin& pin : interrupt_pins_) {
        if (pin.signal.high() != pin.level) {
            pin.level = !pin.level;
            interrupts_changed_ = true;
        }
    }
    return interrupts_changed_;
}

void AttachedBlock::drive_interrupts(Cycle from) {
    for (Interrupt& interrupt : interrupts_) {
        const bool level = std::ranges::any_of(interrupt_pins_, [&](const InterruptPin& pin) {
            return pin.interrupt == &interrupt && pin.level;
        });
        interrupt.line.drive(level, from);
        own_interrupt_ = interrupt.source == 0 ? level : own_interrupt_;
    }
}

bool AttachedBlock::is_idle() const {
    return !(driver_ && driver_->busy()) && !(drainer_ && drainer_->shows_data()) &&
           std::ranges::none_of(managers_,
                                [](const Manager& port) { return port.responder->busy(); });
}

inline const Transactor* AttachedBlock::faulty_port() const {
    for (const Transactor* port : transactors_) {
        if (!port->fault().empty()) {
            return port;
        }
    }
    return nullptr;
}

inline void AttachedBlock::conclude(Cycle now, const models::PortInputs& inputs,
                                    models::PortOutputs& outputs) {
    if (std::exchange(interrupts_changed_, false)) {
        drive_interrupts(now + 1);
    }
    outputs.irq = own_interrupt_;
    const bool sleeps = idle_edges_ >= idle_edges_before_sleep && !inputs.offered;
    next_edge_ = sleeps ? never : clocked_from(now + 1);
    // A slot wakes only a block that shows interest in a stream.
    outputs.input_ready = outputs.input_ready || (sleeps && feeder_);

    if (design_.failed() || faulty_port() != nullptr) [[unlikely]] {
        fault_ = design_.failed() ? design_.failure() : faulty_port()->fault();
        context_.fail(name_, now, fault_);
        outputs.fault = fault_;
    }
}

Cycle AttachedBlock::tick(Cycle now) {
    if (is_ahead_ || now != next_edge_ || (driver_ && driver_->busy()) || !clock_quietly(now)) {
        return now;
    }
    return next_edge_ = now + divider_;
}

/// Managers and streams act on the rest of the SoC, so each of their edges must come in its turn.
Cycle AttachedBlock::coast(Cycle from, Cycle until, const models::PortInputs& inputs) {
    if (has_streams() || has_managers() || inputs.access || driver_->busy() || is_ahead_) {
        return from;
    }
    while (next_edge_ < until && clock_quietly(next_edge_)) {
        next_edge_ += divider_;
    }
    return std::min(next_edge_, until);
}

}  // namespace pqvp::cosim
