#include "models/common/interrupt_ports.h"

#include <sysc/kernel/sc_dynamic_processes.h>

namespace pqvp::models {
namespace {

InterruptInput* direct_input_of(sc_core::sc_interface* signal) {
    const auto* wire = dynamic_cast<const Wire*>(signal);
    return wire != nullptr ? wire->direct_input() : nullptr;
}

/// Runs `method` at the start, and at each event.
void spawn_method(std::function<void()> method, const sc_core::sc_event& event) {
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.set_sensitivity(&event);
    sc_core::sc_spawn(std::move(method), nullptr, &options);
}

}  // namespace

InterruptInput::InterruptInput(const char* name, const Clock& clock, Listener listener)
    : sc_port{name}, clock_{clock} {
    connect(std::move(listener));
}

void InterruptInput::end_of_elaboration() {
    if (size() != 0 && direct_input_of(get_interface()) == nullptr) {
        spawn_method(
            [this] { drive((*this)->read(), clock_.cycles_for(sc_core::sc_time_stamp())); },
            (*this)->value_changed_event());
    }
}

void InterruptOutput::end_of_elaboration() {
    if (InterruptInput* input = direct_input_of(get_interface())) {
        connect([input](bool high, Cycle from) { input->drive(high, from); });
    } else if (size() != 0) {
        spawn_method([this] { write_due_changes(); }, change_due_);
        connect([this](bool high, Cycle from) { announce({from, high}); });
    }
}

void InterruptOutput::announce(Change change) {
    // What a wire is told last holds, even over a change that was announced for later.
    std::erase_if(changes_, [&](const Change& earlier) { return earlier.from >= change.from; });
    changes_.push_back(change);
    clock_.notify(change_due_, change.from);
}

void InterruptOutput::write_due_changes() {
    const Cycle now = clock_.cycle_at(sc_core::SC_ZERO_TIME);
    for (; !changes_.empty() && changes_.front().from <= now; changes_.pop_front()) {
        (*this)->write(changes_.front().level);
    }
    if (!changes_.empty()) {
        clock_.notify(change_due_, changes_.front().from);
    }
}

void Wire::register_port(sc_core::sc_port_base& port, const char* interface_name) {
    sc_signal::register_port(port, interface_name);
    ++ports_;
    if (auto* input = dynamic_cast<InterruptInput*>(&port)) {
        input_ = input;
    }
    has_output_ = has_output_ || dynamic_cast<InterruptOutput*>(&port) != nullptr;
}

}  // namespace pqvp::models
