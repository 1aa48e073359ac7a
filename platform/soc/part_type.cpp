#include "platform/soc/part_type.h"

#include "cosim/blocks/registry.h"
#include "models/plic/plic.h"
#include "platform/soc/parts/parts.h"

namespace pqvp::platform {
namespace {

Parameter base_parameter(std::uint32_t base) {
    return {"base", base, 0, 0xffff'fffc, "First address"};
}

Parameter irq_parameter(unsigned source) {
    return {"irq", source, 0, models::Plic::sources - 1, "PLIC source, or 0 for none"};
}

}  // namespace

const std::deque<PartType>& part_types() {
    static std::deque<PartType> types{cpu_type(),
                                      bus_type(),
                                      ram_type(),
                                      rom_type(),
                                      flash_type(),
                                      otp_type(),
                                      dma_type(),
                                      uart_type(),
                                      clint_type(),
                                      plic_type(),
                                      trng_type(),
                                      watchdog_type(),
                                      reset_controller_type(),
                                      finisher_type(),
                                      stub_type()};
    static std::size_t accelerators_listed = 0;  // A board file can register more at any time.
    while (accelerators_listed < cosim::accelerators().size()) {
        types.push_back(accelerator_type(cosim::accelerators()[accelerators_listed++]));
    }
    return types;
}

std::vector<Parameter> listed(const Parameters& parameters) {
    return {parameters.begin(), parameters.end()};
}

std::vector<Parameter> placement_of(const regs::Layout& layout) {
    std::vector<Parameter> placement{base_parameter(layout.base_address)};
    if (layout.interrupt_source != 0) {
        placement.push_back(irq_parameter(layout.interrupt_source));
    }
    return placement;
}

std::vector<Parameter> free_placement() {
    return {base_parameter(0), {"size", 0x1000, 4, 0x8000'0000, "Bytes"}, irq_parameter(0)};
}

}  // namespace pqvp::platform
