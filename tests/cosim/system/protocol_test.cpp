#include <gmock/gmock.h>

#include <list>

#include "cosim/blocks/registry.h"
#include "cosim/blocks/system/rtl_bus.h"
#include "cosim/blocks/system/rtl_ram.h"
#include "models/clint/clint.h"
#include "models/cpu/cpu.h"
#include "models/dma/dma.h"
#include "models/finisher/finisher.h"
#include "models/plic/plic.h"
#include "models/ram/storage.h"
#include "models/slot/slot.h"
#include "models/uart/uart.h"
#include "platform/formats/elf/elf_image.h"
#include "protocol_checker.h"
#include "tests/support/paths.h"

namespace pqvp::test {
namespace {

using namespace models;

/// Types empty lines, and drops what is printed.
struct Enter final : Console {
    void put(std::uint8_t /*byte*/) override {}
    Input input(Cycle /*now*/) override { return Input::ready; }
    std::uint8_t front() override { return '\n'; }
    void pop() override {}
};

class BaseProtocol : public testing::Test {
public:
    static constexpr AddressRange memory{0x8000'0000, 8 << 20};

    ProtocolChecker& checker_before(TargetSocket& target) {
        ProtocolChecker& checker = checkers.emplace_back(sc_core::sc_gen_unique_name("checker"));
        checker.to_target.bind(target);
        return checker;
    }

    /// Runs the tour with a checker in every connection.
    void check_tour(Bus& bus, Ram& ram) {
        const platform::ElfImage image{build_dir() / "tests/cosim/system/tour.elf"};
        for (const platform::Segment& segment : image.segments()) {
            std::ranges::copy(segment.bytes, &storage.bytes()[segment.address - memory.base]);
        }
        DataPort data_port;
        Enter console;
        Cpu cpu{"cpu", clock, data_port, control, {.entry = image.entry(), .memories = {memory}}};
        Dma dma{"dma", clock, data_port, dma_parameters(), memory.base, memory.size};
        Clint clint{"clint", clock, Clint::default_parameters()};
        Plic plic{"plic", clock};
        Uart uart{"uart", clock, console};
        Finisher finisher{"finisher", clock, control};
        const cosim::BlockType& type = cosim::find_accelerator("keccak");
        Slot keccak{"keccak", clock, type.make_model(type.defaults())};

        const auto connect = [&](auto& device, const regs::Layout& layout) {
            bus.map(layout.base_address, device.window_size,
                    checker_before(device.socket).from_initiator);
        };
        cpu.socket.bind(checker_before(bus.socket).from_initiator);
        dma.memory.socket.bind(checker_before(bus.socket).from_initiator);
        bus.map(memory.base, memory.size, checker_before(ram.socket).from_initiator);
        connect(dma, regs::dma::layout);
        connect(clint, Clint::layout);
        connect(plic, Plic::layout);
        connect(uart, Uart::layout);
        connect(finisher, Finisher::layout);
        connect(keccak, *type.layout);

        dma.attach(0, keccak.link);
        dma.irq.connect(plic.input(regs::dma::layout.interrupt_source));
        uart.irq.connect(plic.input(Uart::layout.interrupt_source));
        keccak.irq.connect(plic.input(type.layout->interrupt_source));
        plic.irq.connect(cpu.interrupt_input(Interrupt::external));
        clint.timer_irq.connect(cpu.interrupt_input(Interrupt::timer));
        cpu.hooks().time = [&](Cycle now) { return clint.mtime(now); };

        cpu.run();
        EXPECT_EQ(control.verdict().value_or(Verdict{}).firmware_status, 0);
        std::array<std::uint8_t, 4> word{};
        EXPECT_TRUE(cpu.read_memory(Clint::layout.base_address, word));
        for (const ProtocolChecker& checker : checkers) {
            EXPECT_THAT(checker.violations, testing::IsEmpty()) << checker.name();
            EXPECT_GT(checker.transports, 0) << checker.name();
        }
    }

    Clock clock{"clock", 100'000'000};
    RunControl control;
    Storage storage{memory.size};
    std::list<ProtocolChecker> checkers;
};

TEST_F(BaseProtocol, HoldsBetweenTheModels) {
    Bus bus{"bus", clock};
    Ram ram{"ram", storage.bytes()};
    check_tour(bus, ram);
}

TEST_F(BaseProtocol, HoldsAroundTheRtlBusAndRam) {
    cosim::RtlRun rtl_run;
    const cosim::RtlContext context{clock.agenda(), control, rtl_run};
    cosim::RtlBus bus{"bus", clock, Bus::default_parameters(), context, {memory}};
    cosim::RtlRam ram{"ram", clock, context, storage.bytes()};
    check_tour(bus, ram);
}

/// Breaks rules as initiator and as target.
struct Sloppy final : sc_core::sc_module {
    explicit Sloppy(const sc_core::sc_module_name& name) : sc_module{name} {
        target.register_b_transport(this, &Sloppy::b_transport);
    }
    // NOLINTNEXTLINE(*-static): a socket calls a member.
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        *payload.get_data_ptr() ^= 1;
        delay = sc_core::SC_ZERO_TIME;
    }

    tlm_utils::simple_initiator_socket<Sloppy> initiator{"initiator"};
    tlm_utils::simple_target_socket<Sloppy> target{"target"};
};

TEST_F(BaseProtocol, CheckerCatchesPlantedViolations) {
    Sloppy sloppy{"sloppy"};
    ProtocolChecker& checker = checker_before(sloppy.target);
    sloppy.initiator.bind(checker.from_initiator);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);

    std::uint8_t byte = 0;
    tlm::tlm_generic_payload payload;
    payload.set_write();
    payload.set_data_ptr(&byte);
    payload.set_data_length(1);
    payload.set_dmi_allowed(true);
    sc_core::sc_time delay = clock.to_time(1);
    sloppy.initiator->b_transport(payload, delay);
    EXPECT_THAT(checker.violations, testing::UnorderedElementsAre(
                                        "stale DMI hint", "no streaming width",
                                        "changed attributes", "no response", "time went back"));
}

}  // namespace
}  // namespace pqvp::test
