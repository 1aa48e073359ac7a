#include <gmock/gmock.h>

#include <deque>

#include "base/bytes.h"
#include "models/bus/bus.h"
#include "models/clint/clint.h"
#include "models/plic/plic.h"
#include "models/ram/ram.h"
#include "models/uart/uart.h"

#include <tlm_utils/simple_initiator_socket.h>

namespace pqvp::models {
namespace {

constexpr std::uint32_t claim_address = Plic::base_address + Plic::claim_offset;
constexpr std::uint32_t ram_base = 0x8000'0000;
constexpr std::uint32_t rom_base = ram_base + 0x100;
constexpr std::uint32_t uart_base = 0x1000'0000;
constexpr std::uint32_t mtimecmp = 0x0200'4000;
constexpr std::uint32_t mtime = 0x0200'bff8;
constexpr std::uint32_t plic_enables = Plic::base_address + 0x2000;
constexpr std::uint32_t plic_threshold = claim_address - 4;

struct FakeConsole final : Console {
    std::string output;
    std::deque<std::uint8_t> waiting;

    void put(std::uint8_t byte) override { output += static_cast<char>(byte); }
    Input input(Cycle /*now*/) override { return waiting.empty() ? Input::not_yet : Input::ready; }
    std::uint8_t front() override { return waiting.front(); }
    void pop() override { waiting.pop_front(); }
};

/// The devices behind a bus, and an initiator that keeps its own time.
struct DeviceBench final : sc_core::sc_module {
    explicit DeviceBench(const sc_core::sc_module_name& name = "bench") : sc_module{name} {
        socket.bind(bus.socket);
        bus.map(ram_base, 0x100, ram.socket, Bus::Kind::memory);  // Half of its cells.
        bus.map(rom_base, 0x100, rom.socket, Bus::Kind::memory);
        bus.map(uart_base, Uart::window_size, uart.socket, Bus::Kind::device);
        bus.map(Clint::layout.base_address, Clint::window_size, clint.socket, Bus::Kind::device);
        bus.map(Plic::base_address, Plic::window_size, plic.socket, Bus::Kind::device);
        clint.timer_irq.connect(
            [this](bool level, Cycle from) { timer_changes.emplace_back(level, from); });
    }

    tlm::tlm_generic_payload& prepare(tlm::tlm_command command, std::uint32_t address,
                                      unsigned size) {
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(data.data());
        payload.set_data_length(size);
        payload.set_streaming_width(size);
        payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
        return payload;
    }

    bool transport(tlm::tlm_command command, std::uint32_t address, unsigned size) {
        sc_core::sc_time delay = clock.to_time(now);
        socket->b_transport(prepare(command, address, size), delay);
        now = clock.cycle_at(delay);
        return payload.is_response_ok();
    }

    bool write(std::uint32_t address, std::uint32_t value, unsigned size = 4) {
        store_little_endian(data, value);
        return transport(tlm::TLM_WRITE_COMMAND, address, size);
    }

    std::optional<std::uint64_t> read(std::uint32_t address, unsigned size = 4) {
        data = {};
        return transport(tlm::TLM_READ_COMMAND, address, size)
                   ? std::optional{load_little_endian(data)}
                   : std::nullopt;
    }

    Cycle now = 0;
    std::array<std::uint8_t, 4> data{};
    tlm::tlm_generic_payload payload;
    tlm_utils::simple_initiator_socket<DeviceBench> socket{"socket"};
    std::vector<std::pair<bool, Cycle>> timer_changes;

    Bytes ram_cells = Bytes(0x200);
    Bytes rom_cells = Bytes(0x100, 0x5a);
    FakeConsole console;
    Clock clock{"clock", 100'000'000};
    Bus bus{"bus", clock};
    Ram ram{"ram", clock, ram_cells};
    Ram rom{"rom", clock, rom_cells, Ram::Access::read_only};
    Uart uart{"uart", clock, console};
    Clint clint{"clint", clock, Clint::default_parameters()};
    Plic plic{"plic", clock};
};

class Devices : public testing::Test {
protected:
    void SetUp() override { sc_core::sc_start(sc_core::SC_ZERO_TIME); }

    DeviceBench bench;
};

TEST_F(Devices, BusRoutesByWindowAndTakesFourCyclesWithADevice) {
    EXPECT_EQ(bench.read(uart_base + 5, 1), 0x60);
    EXPECT_EQ(bench.now, 4);
    EXPECT_EQ(bench.read(0x4000'0000), std::nullopt);
    EXPECT_EQ(bench.now, 8);
    EXPECT_TRUE(bench.write(ram_base + 0xfc, 0x0403'0201));
    EXPECT_EQ(bench.read(ram_base + 0xfd, 2), 0x0302);
    EXPECT_EQ(bench.read(ram_base + 0xfe), std::nullopt) << "it straddles two windows";
    EXPECT_FALSE(bench.write(rom_base, 1));
    EXPECT_EQ(bench.read(rom_base), 0x5a5a'5a5a);
}

TEST_F(Devices, BusClipsDirectMemoryToTheWindow) {
    tlm::tlm_dmi ram;
    ASSERT_TRUE(bench.socket->get_direct_mem_ptr(
        bench.prepare(tlm::TLM_READ_COMMAND, ram_base + 8, 4), ram));
    EXPECT_EQ(ram.get_dmi_ptr(), bench.ram_cells.data());
    EXPECT_EQ(ram.get_start_address(), ram_base);
    EXPECT_EQ(ram.get_end_address(), rom_base - 1);

    tlm::tlm_dmi rom;
    ASSERT_TRUE(
        bench.socket->get_direct_mem_ptr(bench.prepare(tlm::TLM_READ_COMMAND, rom_base, 4), rom));
    EXPECT_FALSE(rom.is_write_allowed());
}

TEST_F(Devices, TimerLineChangesInTheExactCycle) {
    bench.write(mtimecmp, 7);  // Arrives in cycle 1.
    bench.now = 999;
    EXPECT_EQ(bench.read(mtime), 100);
    bench.write(mtime + 4, ~0U);
    bench.write(mtime, ~0U - 4);  // Five ticks before the wrap, from cycle 1009.
    bench.clock.agenda().run_before(2000);
    using Change = std::pair<bool, Cycle>;
    EXPECT_THAT(bench.timer_changes,
                testing::ElementsAre(Change{true, 0}, Change{false, 2}, Change{true, 70},
                                     Change{false, 1050}, Change{true, 1120}));

    bench.now = 2000;
    bench.write(mtimecmp + 4, ~0U);
    EXPECT_TRUE(bench.clock.agenda().empty()) << "a deadline past all time sets no alarm";
}

TEST_F(Devices, PlicServesByPriorityThenNumber) {
    for (const auto& [source, priority] : {std::pair{3U, 1U}, {40U, 2U}, {64U, 2U}, {65U, 0U}}) {
        bench.write(Plic::base_address + 4 * source, priority);
        bench.plic.input(source).drive(true, bench.now);
    }
    bench.plic.input(3).drive(false, bench.now);
    EXPECT_FALSE(bench.plic.irq.level());
    for (const std::uint32_t word : {0, 4, 8}) {
        bench.write(plic_enables + word, ~0U);
    }
    bench.write(plic_threshold, 2);
    EXPECT_FALSE(bench.plic.irq.level());
    bench.write(plic_threshold, 0);
    EXPECT_TRUE(bench.plic.irq.level());

    bench.socket->transport_dbg(bench.prepare(tlm::TLM_READ_COMMAND, claim_address, 4));
    for (const unsigned source : {40, 64, 3, 0}) {
        EXPECT_EQ(bench.read(claim_address), source);
    }
    bench.write(claim_address, 3);
    EXPECT_FALSE(bench.plic.irq.level());
    bench.write(claim_address, 64);
    EXPECT_EQ(bench.read(claim_address), 64) << "its line is still high";
}

TEST_F(Devices, PlicIgnoresSourcesAndContextsThatItLacks) {
    for (const std::uint32_t offset :
         {4 * 96, 4 * 1023, 0x100c, 0x200c, 0x207c, 0x2080, 0x201004}) {
        EXPECT_TRUE(bench.write(Plic::base_address + offset, ~0U)) << offset;
        EXPECT_EQ(bench.read(Plic::base_address + offset), 0) << offset;
    }
    EXPECT_EQ(bench.read(plic_enables), 0);
}

TEST_F(Devices, UartBehavesAsA16550) {
    bench.write(uart_base + 3, 0x80, 1);
    bench.write(uart_base, 'D', 1);
    bench.write(uart_base + 3, 0x03, 1);
    bench.write(uart_base, 'x', 1);
    EXPECT_EQ(bench.console.output, "x") << "the first byte was the divisor";
    EXPECT_EQ(bench.read(uart_base + 8, 1), std::nullopt);

    bench.write(uart_base + 1, 0x03, 1);
    EXPECT_TRUE(bench.uart.irq.level());
    EXPECT_EQ(bench.read(uart_base + 2, 1), 0x02);
    EXPECT_EQ(bench.read(uart_base + 2, 1), 0x01);

    bench.console.waiting = {'y'};
    bench.now += Console::poll_interval;
    EXPECT_EQ(bench.read(uart_base + 2, 1), 0x04);
    EXPECT_EQ(bench.read(uart_base + 5, 1), 0x61);
    EXPECT_EQ(bench.read(uart_base, 1), 'y');
    EXPECT_FALSE(bench.uart.irq.level());
}

}  // namespace
}  // namespace pqvp::models
