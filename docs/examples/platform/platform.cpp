// pqvp's CPU, DMA engine and Keccak block in a platform of your own. Usage: platform IMAGE

#include <fstream>
#include <iostream>

#include "models/accelerator/defaults.h"
#include "models/cpu/cpu.h"
#include "models/dma/dma.h"
#include "models/finisher/finisher.h"
#include "models/keccak/keccak.h"
#include "models/uart/uart.h"
#include "own_parts.h"

namespace {

using namespace pqvp::models;

struct Screen final : Console {
    void put(std::uint8_t byte) override { std::cout << byte; }
    Input input(pqvp::Cycle /*now*/) override { return Input::ended; }
    std::uint8_t front() override { return 0; }
    void pop() override {}
};

constexpr AddressRange ram{0x8000'0000, 8 << 20};
constexpr AddressRange keccak_window{0x0400'0000, Slot::window_size};

}  // namespace

int sc_main(int argc, char** argv) {
    std::ifstream image{argc == 2 ? argv[1] : "", std::ios::binary};
    if (!image) {
        std::cerr << "usage: platform IMAGE\n";
        return 2;
    }
    Router router{"router"};
    Memory memory{"memory", ram.size};
    image.read(reinterpret_cast<char*>(memory.cells.data()), ram.size);

    Clock clock{"clock", 100'000'000};
    DataPort data_port;
    RunControl control;
    Screen screen;
    Cpu cpu{"cpu", clock, data_port, control, {.entry = ram.base, .memories = {ram}}};
    Dma dma{"dma", clock, data_port, dma_parameters(), {{ram}}};
    Slot keccak{"keccak", clock, std::make_unique<Keccak>(accelerator_defaults("keccak"))};
    Uart uart{"uart", clock, screen};
    Finisher finisher{"finisher", clock, control};
    sc_core::sc_signal<bool> interrupt{"interrupt"};

    cpu.socket.bind(router.managers);
    dma.memory.socket.bind(router.managers);
    dma.attach(keccak_window, keccak);
    keccak.irq.bind(interrupt);
    cpu.external_irq.bind(interrupt);
    router.map(ram.base, ram.size, memory.socket);
    router.map(keccak_window.base, keccak_window.size, keccak.socket);
    router.map(0x0500'0000, Dma::window_size, dma.socket);
    router.map(0x1000'0000, Uart::window_size, uart.socket);
    router.map(0x0010'0000, Finisher::window_size, finisher.socket);

    sc_core::sc_start();
    const pqvp::Verdict verdict = control.verdict().value_or(pqvp::Verdict{pqvp::Status::crash});
    std::cout << cpu.cycles() << " cycles " << verdict.message << '\n';
    return verdict.passed() ? 0 : 1;
}
