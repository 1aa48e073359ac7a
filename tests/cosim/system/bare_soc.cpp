// The reference for the speed of `--rtl all`: the same plug-in with an SRAM, a clock and no more.
// It runs firmware that needs only the SoC's own devices, until that writes to the finisher.

#include <algorithm>
#include <cstdio>
#include <exception>

#include <systemc>

#include "cosim/blocks/system/rtl_soc.h"
#include "models/bus/bus.h"
#include "models/common/storage.h"
#include "platform/formats/elf/elf_image.h"

namespace pqvp {
namespace {

constexpr models::AddressRange ram{0x8000'0000, 128 << 20};
constexpr models::AddressRange finisher{0x10'0000, 0x1000};
constexpr std::uint32_t finisher_pass = 0x5555;

bool passes(const platform::ElfImage& image) {
    const models::Storage storage{ram.size};
    for (const platform::Segment& segment : image.segments()) {
        std::ranges::copy(segment.bytes, &storage.bytes()[segment.address - ram.base]);
    }
    cosim::RtlRun run;
    cosim::ClockedDesign soc{
        cosim::RtlSoc::design_of(models::cpu_parameters(), models::Bus::default_parameters(),
                                 models::dma_parameters(), {}),
        run};
    cosim::SramPins sram{soc, storage.bytes()};
    const cosim::SubordinatePins ports{soc, cosim::SocPorts::count};
    auto& cycle = soc.pin<std::uint64_t>("cycle_i", 64);
    soc.pin<std::uint8_t>("sram_fetch_ready_i", 1) = soc.pin<std::uint8_t>("sram_ready_i", 1) = 1;
    cosim::DmaMemories{.ram = ram}.strap(soc);
    soc.pin<std::uint32_t>("boot_address_i", 32) = image.entry();
    cosim::PinVector{soc, "window_base_i", cosim::SocPorts::count, 32}.set(0, finisher.base);
    cosim::PinVector{soc, "window_size_i", cosim::SocPorts::count, 32}.set(0, finisher.size);

    soc.reset();
    for (soc.settle(cycle); ports.wvalid == 0; soc.rise_and_settle()) {
        sram.access();
        sram.respond();
        ++cycle;
    }
    return ports.wdata == finisher_pass;
}

}  // namespace
}  // namespace pqvp

int sc_main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: bare_soc ELF\n", stderr);
        return 2;
    }
    return pqvp::passes(pqvp::platform::ElfImage{argv[1]}) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bare_soc: %s\n", error.what());
    return 2;
}
