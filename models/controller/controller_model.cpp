#include "models/controller/controller_model.h"

#include <utility>

namespace pqvp::models {

ControllerModel::ControllerModel(const sc_core::sc_module_name& name, Clock& clock,
                                 Controller& logic, Controller::Wiring wiring)
    : Peripheral{name, clock},
      logic_{logic},
      wiring_{std::move(wiring)},
      alarm_{clock.agenda(), Agenda::Phase::devices, [this](Cycle now) { show(now + 1); }} {
    for (const regs::Register& known : logic.layout().registers) {
        const std::uint32_t offset = known.offset;
        add_register(offset,
                     {.value = [this, offset](Cycle now) { return logic_.read(offset, now); },
                      .write =
                          [this, offset](std::uint32_t value, Cycle now) {
                              logic_.write(offset, value, now);
                              show(now + 1);
                          }});
    }
}

void ControllerModel::reset(ResetCause cause, Cycle now) {
    logic_.reset(cause);
    show(now + 1);
}

void ControllerModel::show(Cycle from) {
    const Controller::Outputs outputs = logic_.outputs(from);
    irq.drive(outputs.irq, from);
    wiring_(outputs, from);
    const Cycle change = logic_.next_change(from);
    alarm_.set(change != never ? change - 1 : never);
}

}  // namespace pqvp::models
