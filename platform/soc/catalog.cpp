#include "platform/soc/catalog.h"

#include "base/names.h"
#include "cosim/blocks/registry.h"
#include "models/bus/bus.h"
#include "models/clint/clint.h"
#include "models/cpu/config.h"
#include "models/dma/dma.h"
#include "models/finisher/finisher.h"
#include "models/plic/plic.h"
#include "models/slot/slot.h"
#include "models/trng/trng.h"
#include "models/uart/uart.h"

namespace pqvp::platform {
namespace {

using Kind = CatalogEntry::Kind;

std::vector<Parameter> listed(const Parameters& parameters) {
    return {parameters.begin(), parameters.end()};
}

std::vector<Parameter> memory_at(std::uint32_t base, std::uint32_t size) {
    return {{"base", base, 0, 0xffff'f000, "First address, a multiple of 4096"},
            {"size", size, 0x1000, 0x8000'0000, "Bytes, a multiple of 4096"}};
}

std::deque<CatalogEntry> platform_blocks() {
    using namespace models;
    return {
        {.name = "cpu",
         .description = "RV32IMAC hart in machine mode",
         .parameters = listed(cpu_parameters())},
        {.name = "bus",
         .description = "AXI4-Lite interconnect",
         .parameters = listed(Bus::default_parameters())},
        {.name = "ram",
         .description = "Memory for code and data",
         .parameters = memory_at(0x8000'0000, 128 << 20),
         .parameters_shape_rtl = false},
        {.name = "rom",
         .description = "Read-only memory",
         .kind = Kind::optional,
         .parameters = memory_at(0x2000'0000, 32 << 20),
         .has_rtl = false},
        {.name = "dma",
         .description = "DMA engine for memory and the accelerators' streams",
         .parameters = listed(dma_parameters()),
         .layout = &regs::dma::layout,
         .window_size = Dma::window_size},
        {.name = "uart",
         .description = "16550 serial port",
         .layout = &Uart::layout,
         .window_size = Uart::window_size},
        {.name = "clint",
         .description = "Timer and software interrupt",
         .parameters = listed(Clint::default_parameters()),
         .parameters_shape_rtl = false,
         .layout = &Clint::layout,
         .window_size = Clint::window_size},
        {.name = "plic",
         .description = "Interrupt controller",
         .layout = &Plic::layout,
         .window_size = Plic::window_size},
        {.name = "trng",
         .description = "Entropy source with health tests",
         .kind = Kind::optional,
         .parameters = listed(Noise::default_parameters()),
         .parameters_shape_rtl = false,
         .layout = &regs::trng::layout,
         .window_size = Trng::window_size},
        {.name = "finisher",
         .description = "Ends the run with a status",
         .has_rtl = false,
         .layout = &Finisher::layout,
         .window_size = Finisher::window_size},
    };
}

}  // namespace

const std::deque<CatalogEntry>& catalog() {
    static std::deque<CatalogEntry> entries = platform_blocks();
    static std::size_t accelerators_listed = 0;  // A board file can register more at any time.
    while (accelerators_listed < cosim::accelerators().size()) {
        const cosim::BlockType& type = cosim::accelerators()[accelerators_listed++];
        entries.push_back(
            {.name = type.name,
             .description = type.description,
             .kind = type.board_file.empty() ? Kind::accelerator : Kind::user_accelerator,
             .parameters = type.parameters,
             .layout = type.layout,
             .window_size = models::Slot::window_size});
    }
    return entries;
}

cosim::Design design_of(const Parameters& block, cosim::RtlSources sources) {
    for (const cosim::BlockType& type : cosim::accelerators()) {
        if (!type.rtl_folder.empty()) {
            sources.try_emplace(type.name, type.rtl_folder);
        }
    }
    const bool shaped = find_named(catalog(), "block", block.block()).parameters_shape_rtl;
    return cosim::Design::of(shaped ? block : Parameters{block.block(), {}}, std::move(sources));
}

}  // namespace pqvp::platform
