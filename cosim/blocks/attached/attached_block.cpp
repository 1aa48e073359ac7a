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
      divider_{description.clock_divider} {
    for (const BusPort& port : attached_.ports()) {
        if (port.protocol->family == Protocol::Family::stream && port.side == Side::manager) {
            transactors_.push_back(&drainer_.emplace(port));
        } else if (port.protocol->family == Protocol::Family::stream) {
            feeder_.emplace(port);
        } else if (port.side == Side::manager) {
            ManagerLink& link = make_link();
            managers_.push_back({link, make_responder(port, link)});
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
        Interrupt& interrupt =
            known != interrupts_.end() ? *known : interrupts_.emplace_back(Interrupt{source});
        interrupt.pins.push_back(wiring.take(given.pin, output_pin).signal());
    };
    if (description.interrupts) {
        std::ranges::for_each(*description.interrupts, add);
    }
    if (irq != 0 && std::ranges::count(interrupts_, 0U, &Interrupt::source) == 0) {
        add(only_interrupt(description, wiring));
    }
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
        follow_interrupts();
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
    }
    for (Manager& manager : managers_) {
        manager.link.now = now;
        manager.responder->sample();
    }
    if (has_streams()) {
        outputs.input_ready = feeder_ && feeder_->sample();
        outputs.output = drainer_ ? drainer_->sample() : std::nullopt;
    }
    design_.rise(now);
    if (driver_) {
        driver_->drive();
    }
    for (Manager& manager : managers_) {
        manager.responder->drive();
    }
    const bool rests = idle_.high() && !inputs.offered && is_idle();
    idle_edges_ = rests ? idle_edges_ + 1 : 0;
}

/// Returns whether one has changed.
inline bool AttachedBlock::follow_interrupts() {
    bool has_changed = false;
    for (Interrupt& interrupt : interrupts_) {
        bool level = false;
        for (const Signal& pin : interrupt.pins) {
            level = level || pin.high();
        }
        has_changed = std::exchange(interrupt.level, level) != level || has_changed;
    }
    return has_changed;
}

bool AttachedBlock::is_idle() const {
    return !(driver_ && driver_->busy()) && !(drainer_ && drainer_->shows_data()) &&
           std::ranges::none_of(managers_,
                                [](const Manager& port) { return port.responder->busy(); });
}

void AttachedBlock::conclude(Cycle now, const models::PortInputs& inputs,
                             models::PortOutputs& outputs) {
    for (Interrupt& interrupt : interrupts_) {
        interrupt.line.drive(interrupt.level, now + 1);
        outputs.irq = interrupt.source == 0 ? interrupt.level : outputs.irq;
    }
    const bool sleeps = idle_edges_ >= idle_edges_before_sleep && !inputs.offered;
    next_edge_ = sleeps ? never : clocked_from(now + 1);
    // A slot wakes only a block that shows interest in a stream.
    outputs.input_ready = outputs.input_ready || (sleeps && feeder_);

    const auto has_fault = [](const Transactor* port) { return !port->fault().empty(); };
    const auto faulty = std::ranges::find_if(transactors_, has_fault);
    if (design_.failed() || faulty != transactors_.end()) [[unlikely]] {
        fault_ = design_.failed() ? design_.failure() : (*faulty)->fault();
        context_.fail(name_, now, fault_);
        outputs.fault = fault_;
    }
}

/// Managers and streams act on the rest of the SoC, so each of their edges must come in its turn.
Cycle AttachedBlock::coast(Cycle from, Cycle until, const models::PortInputs& inputs) {
    if (has_streams() || has_managers() || inputs.access || driver_->busy() || is_ahead_) {
        return from;
    }
    Cycle now = clocked_from(from);
    for (; now < until; now += divider_) {
        design_.settle(now);
        driver_->sample();
        design_.rise(now);
        driver_->drive();
        idle_edges_ = idle_.high() ? idle_edges_ + 1 : 0;
        if (follow_interrupts() || idle_edges_ >= idle_edges_before_sleep || design_.failed() ||
            !driver_->fault().empty()) {
            is_ahead_ = true;
            break;
        }
    }
    return next_edge_ = std::min(now, until);
}

}  // namespace pqvp::cosim
