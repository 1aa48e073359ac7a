#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "base/bytes.h"
#include "models/cpu/core.h"
#include "models/cpu/machine.h"

namespace pqvp::cosim {

/// A small SoC without SystemC, so that one process can run many programs on any core. It has
/// RAM, a ROM, the UART's transmitter and the finisher where `virt` has them, and a device that
/// provokes the CPU. Each access takes a time of its own.
class TestBoard final : public models::SystemPort {
public:
    static constexpr std::uint32_t ram_base = 0x8000'0000;
    static constexpr std::uint32_t ram_size = 0x1'0000;
    static constexpr std::uint32_t rom_base = 0x2000'0000;
    static constexpr std::uint32_t rom_size = 0x1000;
    static constexpr std::uint32_t finisher = 0x0010'0000;
    static constexpr std::uint32_t uart = 0x1000'0000;
    static constexpr std::uint32_t unmapped = 0x05f0'0000;

    /// Its registers follow. Any other of its first 16 bytes reads as noise.
    static constexpr std::uint32_t provoker = 0x0600'0000;
    /// Raises the interrupt line in the low two bits, after as many cycles as the rest says. Line 3
    /// stands for a DMA transfer that wants the data port for a while.
    static constexpr std::uint32_t raise_offset = 0;
    static constexpr std::uint32_t lower_all_offset = 4;

    /// Loads `image` at the start of RAM.
    TestBoard(ByteView image, const Parameters& cpu, const models::CoreDescription& core = {});

    /// Runs in slices of `quantum` cycles until the run ends or pauses, or to cycle `limit`.
    void run(models::Core& core, Cycles quantum, Cycle limit);

    DirectMemory direct_memory(const models::AddressRange& range) override;
    bool transport(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                   Cycle& now) override;
    bool debug(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes) override;

    Bytes ram;
    Bytes rom;  ///< It holds the start of the image.
    Bytes console;
    /// A digest of each device access and each cycle of the data port that DMA saw, with its time.
    std::uint64_t history = 0;
    bool grants_dmi = true;  ///< To the RAM.
    Cycles ram_wait_states = 0;
    Cycles rom_wait_states = 0;
    std::function<void()> on_device_access;

    models::Agenda agenda;
    models::DataPort data_port;
    models::RunControl control;
    models::Machine machine;

private:
    void provoke(std::uint32_t offset, std::uint32_t value, Cycle now);
    void use_data_port(Cycle now);
    void record(std::uint64_t value);

    std::array<std::unique_ptr<models::Alarm>, 4> alarms_;
};

}  // namespace pqvp::cosim
