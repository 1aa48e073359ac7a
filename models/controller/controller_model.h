#pragma once

#include "models/common/interrupt_ports.h"
#include "models/common/peripheral.h"
#include "models/controller/controller.h"

namespace pqvp::models {

/// A Controller on the bus. One alarm marks the next change of its outputs.
class ControllerModel final : public Peripheral {
public:
    InterruptOutput irq{"irq", clock()};

    ControllerModel(const sc_core::sc_module_name& name, Clock& clock, Controller& logic,
                    Controller::Wiring wiring);

    /// At the edge of `now`.
    void reset(ResetCause cause, Cycle now);

private:
    void show(Cycle from);

    Controller& logic_;
    Controller::Wiring wiring_;
    Alarm alarm_;
};

}  // namespace pqvp::models
