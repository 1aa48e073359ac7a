#include "cosim/blocks/cpu/test_board.h"

#include <algorithm>
#include <bit>

namespace pqvp::cosim {
namespace {

using models::Interrupt;

constexpr std::array lines{Interrupt::software, Interrupt::timer, Interrupt::external};
constexpr unsigned dma_alarm = lines.size();

}  // namespace

TestBoard::TestBoard(ByteView image, const Parameters& cpu, const models::CoreDescription& core)
    : ram{image.begin(), image.end()},
      rom{ram},
      machine{*this,
              agenda,
              data_port,
              control,
              {.memories = {{ram_base, ram_size}, {rom_base, rom_size}},
               .parameters = cpu,
               .core = core,
               .seed_address = provoker + 8}} {
    ram.resize(ram_size);
    rom.resize(rom_size);
    machine.hooks.time = [](Cycle now) { return now * 0x1'0000'0001 / 10; };

    const auto alarm = [this](auto on_edge) {
        return std::make_unique<models::Alarm>(agenda, models::Agenda::Phase::devices, on_edge);
    };
    for (unsigned i = 0; i < lines.size(); ++i) {
        alarms_[i] =
            alarm([this, i](Cycle now) { machine.interrupts.drive(lines[i], true, now + 1); });
    }
    alarms_[dma_alarm] = alarm([this](Cycle now) { use_data_port(now); });
}

void TestBoard::run(models::Core& core, Cycles quantum, Cycle limit) {
    control.resume();
    while (!control.halted() && machine.hart.cycle < limit) {
        core.run(std::min(machine.hart.cycle + quantum, limit));
        machine.catch_up();
    }
}

TestBoard::DirectMemory TestBoard::direct_memory(const models::AddressRange& range) {
    if (range.base == rom_base) {
        return {.bytes = rom.data(), .read_wait = rom_wait_states};
    }
    return {grants_dmi ? ram.data() : nullptr, true, ram_wait_states, ram_wait_states};
}

bool TestBoard::transport(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                          Cycle& now) {
    if (address - rom_base < rom_size && bytes.size() <= rom_base + rom_size - address) {
        return false;  // Only stores come this way.
    }
    if (debug(is_write, address, bytes)) {
        now += ram_wait_states;
        return true;
    }
    if (on_device_access) {
        on_device_access();
    }
    const Cycle arrival = now;
    agenda.run_before(arrival + 1);
    if (!is_write) {
        store_little_endian(bytes, history >> 32);
    }
    const auto value = static_cast<std::uint32_t>(load_little_endian(bytes));
    for (const std::uint64_t part :
         {arrival, std::uint64_t{address}, std::uint64_t{value}, bytes.size()}) {
        record(part);
    }
    now += 2 + (history >> 61);

    const bool is_provoker = address - provoker < 16;
    if (is_write && address == finisher) {
        control.finish(Verdict::firmware_exit(static_cast<int>(value >> 16)));
    } else if (is_write && address == uart) {
        console.push_back(bytes.front());
    } else if (is_write && is_provoker) {
        provoke(address - provoker, value, arrival);
    } else {
        return is_provoker;
    }
    return true;
}

bool TestBoard::debug(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes) {
    Bytes& cells = address >= ram_base ? ram : rom;
    const std::uint32_t base = address >= ram_base ? ram_base : rom_base;
    if (!models::AddressRange{base, cells.size()}.contains(address, bytes.size())) {
        return false;
    }
    const auto place = std::span{cells}.subspan(address - base, bytes.size());
    std::ranges::copy(is_write ? bytes : place, is_write ? place.begin() : bytes.begin());
    return true;
}

void TestBoard::provoke(std::uint32_t offset, std::uint32_t value, Cycle now) {
    if (offset == raise_offset) {
        alarms_[value % 4]->set(now + 1 + value / 4);
    } else if (offset == lower_all_offset) {
        for (const Interrupt line : lines) {
            machine.interrupts.drive(line, false, now + 1);
        }
    }
}

void TestBoard::use_data_port(Cycle now) {
    record(2 * now + (data_port.free_at(now) ? 1 : 0));
    if (now % 32 != 0) {
        alarms_[dma_alarm]->set(now + 1);
    }
}

void TestBoard::record(std::uint64_t value) {
    history = (std::rotl(history, 23) ^ value) * 0x9e37'79b9'7f4a'7c15;
}

}  // namespace pqvp::cosim
