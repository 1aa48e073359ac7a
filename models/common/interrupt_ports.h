#pragma once

#include <deque>
#include <systemc>

#include "models/common/clock.h"
#include "models/common/interrupt_line.h"

namespace pqvp::models {

/// An `sc_in<bool>` that may stay unbound. Its owner connect()s a listener.
class InterruptInput final
    : public sc_core::sc_port<sc_core::sc_signal_in_if<bool>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>,
      public InterruptLine {
public:
    InterruptInput(const char* name, const Clock& clock, Listener listener);

private:
    void end_of_elaboration() override;

    const Clock& clock_;
};

/// An `sc_out<bool>` that may stay unbound. Its owner drive()s it, also ahead of the kernel.
class InterruptOutput final
    : public sc_core::sc_port<sc_core::sc_signal_inout_if<bool>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>,
      public InterruptLine {
public:
    InterruptOutput(const char* name, Clock& clock) : sc_port{name}, clock_{clock} {}

private:
    struct Change {
        Cycle from;
        bool level;
    };

    void end_of_elaboration() override;
    void announce(Change change);
    void write_due_changes();

    Clock& clock_;
    std::deque<Change> changes_;
    sc_core::sc_event change_due_;
};

/// A signal over which an InterruptOutput and an InterruptInput call each other directly, if it has
/// no other port. Its own value then stays false.
class Wire final : public sc_core::sc_signal<bool, sc_core::SC_MANY_WRITERS> {
public:
    explicit Wire(const char* name) : sc_signal{name} {}

    /// Null unless the two ends have agreed. Not before the end of elaboration.
    [[nodiscard]] InterruptInput* direct_input() const {
        return has_output_ && ports_ == 2 && !refuses_ ? input_ : nullptr;
    }

    void refuse_direct_calls() { refuses_ = true; }

private:
    void register_port(sc_core::sc_port_base& port, const char* interface_name) override;

    InterruptInput* input_ = nullptr;
    unsigned ports_ = 0;
    bool has_output_ = false;
    bool refuses_ = false;
};

}  // namespace pqvp::models
