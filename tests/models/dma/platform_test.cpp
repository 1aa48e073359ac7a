// The DMA engine and an accelerator in a SystemC platform that is not ours.
#include <gmock/gmock.h>

#include <numeric>

#include "models/dma/dma.h"
#include "models/keccak/keccak.h"
#include "models/ram/ram.h"
#include "simulate.h"

namespace pqvp::models {
namespace {

namespace dma_offset = regs::dma::offset;
namespace block_offset = regs::accelerator::offset;
using Way = plain::Memory::Way;

Parameters keccak_parameters() {
    return {"keccak", {{"clock_divider", 1, 1, 16, ""}}};
}

void start_shake128(plain::Manager& keccak, std::uint32_t input, std::uint32_t output) {
    keccak.write(regs::keccak::offset::opcode,
                 static_cast<std::uint32_t>(regs::keccak::Opcode::hash));
    keccak.write(regs::keccak::offset::mode,
                 static_cast<std::uint32_t>(regs::keccak::Mode::shake128));
    keccak.write(regs::keccak::offset::input_length, input);
    keccak.write(regs::keccak::offset::output_length, output);
    keccak.write(block_offset::control, regs::accelerator::field::control_start.mask());
}

/// SHAKE128 of the bytes 0 to 199, as Python's hashlib gives it.
constexpr std::string_view digest_of_200 = "0C4234CA1E31801AE606F8B8D8E0665C66F42A21";

TEST(StreamSockets, TakeAndGiveBurstsByPlainBlockingTransport) {
    Clock clock{"clock", 100'000'000};
    Slot slot{"keccak", clock, std::make_unique<Keccak>(keccak_parameters())};
    plain::Manager registers{"registers"};
    plain::Manager source{"source"};
    plain::Manager sink{"sink"};
    registers.socket.bind(slot.socket);
    source.socket.bind(slot.input);
    sink.socket.bind(slot.output);

    simulate([&] {
        Bytes message(200);
        std::iota(message.begin(), message.end(), 0);
        start_shake128(registers, 200, 20);

        const auto write = [&](std::size_t first, std::size_t size) {
            const Cycle start = clock.cycle_at({});
            EXPECT_EQ(source.transport(tlm::TLM_WRITE_COMMAND, 0, &message[first], size),
                      tlm::TLM_OK_RESPONSE);
            return clock.cycle_at({}) - start;
        };
        EXPECT_EQ(write(0, 80), 10);
        EXPECT_EQ(write(80, 120), 15 + 24);  // One permutation lies between its beats.

        Bytes digest(20);
        EXPECT_EQ(sink.transport(tlm::TLM_READ_COMMAND, 0, digest.data(), digest.size()),
                  tlm::TLM_OK_RESPONSE);
        EXPECT_EQ(to_hex(digest), digest_of_200);

        EXPECT_EQ(sink.transport(tlm::TLM_WRITE_COMMAND, 0, digest.data(), 8),
                  tlm::TLM_COMMAND_ERROR_RESPONSE);
        EXPECT_EQ(source.transport(tlm::TLM_WRITE_COMMAND, 0, digest.data(), 0),
                  tlm::TLM_BURST_ERROR_RESPONSE);
    });
}

/// The engine behind a plain router, with keccak at an address that is no slot of the RTL.
class Rig final : public sc_core::sc_module, private DmaObserver {
public:
    static constexpr std::uint32_t first = 0;
    static constexpr std::uint32_t second = plain::Router::span;
    static constexpr std::uint32_t ours = 2 * plain::Router::span;  ///< Read-only for the engine.
    static constexpr AddressRange keccak_window{0x7000'0100, 0x100};
    static constexpr AddressRange loopback_window{0x7000'0200, 0x100};
    static constexpr Cycles our_wait_states = 3;

    Rig(const sc_core::sc_module_name& name, Clock& clock, bool spliced = false)
        : sc_module{name},
          // The second memory is smaller than the engine is told.
          dma{"dma",
              clock,
              data_port_,
              dma_parameters(),
              {{{first, 0x1000}}, {{second, 0x2000}}, {{ours, 0x100}, false}}},
          ram{"ram", clock, our_cells_, Ram::Access::read_write, our_wait_states},
          slot_{"keccak", clock, std::make_unique<Keccak>(keccak_parameters())} {
        std::iota(memory.cells.begin(), memory.cells.end(), 0);
        dma.observe(*this, DmaDetail::transfers);
        dma.memory.socket.bind(router_.socket);
        router_.targets.bind(memory.socket);
        router_.targets.bind(other_memory.socket);
        router_.targets.bind(ram.socket);
        registers.socket.bind(dma.socket);
        keccak.socket.bind(slot_.socket);

        DmaStreams& streams = dma.add_streams(keccak_window);
        if (spliced) {
            for (auto [from, to] : {std::pair{&streams.to_block, &slot_.input},
                                    {&streams.from_block, &slot_.output}}) {
                plain::Splice& splice = splices.emplace_back(sc_core::sc_gen_unique_name("splice"));
                from->bind(splice.in);
                splice.out.bind(*to);
            }
        } else {
            streams.to_block.bind(slot_.input);
            streams.from_block.bind(slot_.output);
        }
        DmaStreams& plain_streams = dma.add_streams(loopback_window);
        plain_streams.to_block.bind(loopback_.input);
        plain_streams.from_block.bind(loopback_.output);
    }

    void start(unsigned channel, std::uint32_t from, std::uint32_t to, std::uint32_t length) {
        const std::uint32_t base = channel * regs::dma::channel_stride;
        registers.write(base + dma_offset::channel_source, from);
        registers.write(base + dma_offset::channel_destination, to);
        registers.write(base + dma_offset::channel_length, length);
    }

    /// Waits for all channels, and gives the cycles from opening to closing of each transfer.
    std::vector<Cycles> finish() {
        while (regs::dma::field::status_busy.get(registers.read(dma_offset::status)) != 0) {
        }
        return std::exchange(durations_, {});
    }

    Cycles copy(std::uint32_t from, std::uint32_t to, std::uint32_t length) {
        start(0, from, to, length);
        return finish().at(0);
    }

    DmaError error_of_copy(std::uint32_t from, std::uint32_t to, std::uint32_t length) {
        start(0, from, to, length);
        finish();
        const DmaError error{registers.read(dma_offset::channel_error)};
        registers.write(dma_offset::cancel, 1);
        return error;
    }

    /// Hashes 200 bytes, gathered by a chain, into an unaligned place in the other memory.
    std::vector<Cycles> hash() {
        constexpr std::uint32_t chain = 0x800;
        constexpr std::uint32_t joined = regs::dma::field::channel_length_join.mask();
        const auto words =
            std::to_array<std::uint32_t>({first, keccak_window.base, 13 | joined, chain + 16,
                                          first + 13, keccak_window.base, 187, 0});
        std::memcpy(&memory.cells[chain], words.data(), sizeof words);
        std::ranges::fill(other_memory.cells, 0);

        start(1, keccak_window.base + 4, second + 3, 500);
        registers.write(dma_offset::channel_chain, chain);
        start_shake128(keccak, 200, 500);
        std::vector<Cycles> durations = finish();
        EXPECT_EQ(to_hex(std::span{other_memory.cells}.subspan(3, 20)), digest_of_200);
        return durations;
    }

    void change_memories(Way way, const sc_core::sc_time& latency) {
        memory.change(way, latency);
        other_memory.change(way, latency);
    }

private:
    void on_start(const DmaTransfer& transfer, Cycle now) override {
        opened_.at(transfer.channel) = now;
    }
    void on_end(const DmaTransfer& transfer, bool /*complete*/, Cycle now) override {
        durations_.push_back(now - opened_.at(transfer.channel));
    }

    DataPort data_port_;
    Bytes our_cells_ = Bytes(0x100, 0x5a);
    std::array<Cycle, regs::dma::channel_count> opened_{};
    std::vector<Cycles> durations_;

public:
    models::Dma dma;
    Ram ram;
    plain::Memory memory{"memory"};
    plain::Memory other_memory{"other_memory"};
    plain::Manager registers{"registers"};
    plain::Manager keccak{"keccak_registers"};
    std::deque<plain::Splice> splices;

private:
    Slot slot_;
    plain::Router router_{"router"};
    plain::Loopback loopback_{"loopback"};
};

class OtherPlatform : public testing::Test {
public:
    Clock clock{"clock", 100'000'000};
    Rig rig{"rig", clock};
};

TEST_F(OtherPlatform, AStrangerInTheStreamsChangesNoCycle) {
    Rig spliced{"spliced", clock, true};
    simulate([&] {
        EXPECT_EQ(spliced.hash(), rig.hash());
        EXPECT_EQ(spliced.splices[0].requests, 200 / 8);

        // A cancel takes back what is on offer, so the next command sees none of it.
        for (Rig* each : {&spliced, &rig}) {
            each->start(0, Rig::first + 77, Rig::keccak_window.base, 64);
            each->start(1, Rig::keccak_window.base, Rig::second, 64);
            sc_core::wait(clock.to_time(20));
            each->registers.write(dma_offset::cancel, 3);
            each->finish();
        }
        EXPECT_EQ(spliced.hash(), rig.hash());
        for (const plain::Splice& splice : spliced.splices) {
            EXPECT_EQ(splice.responses, splice.requests);
        }
    });
}

TEST_F(OtherPlatform, TheEngineFeedsAndDrainsAPlainTarget) {
    simulate([&] {
        rig.start(0, Rig::first, Rig::loopback_window.base, 256);
        rig.start(1, Rig::loopback_window.base, Rig::second, 256);
        rig.finish();
        EXPECT_EQ(to_hex(std::span{rig.other_memory.cells}.first(256)),
                  to_hex(std::span{rig.memory.cells}.first(256)));
    });
}

TEST_F(OtherPlatform, EachWayToMemoryTakesTheSameCycles) {
    simulate([&] {
        for (const Cycles latency : {0, 1, 5}) {
            rig.change_memories(Way::dmi, clock.to_time(latency));
            rig.memory.transports = 0;
            const std::vector<Cycles> by_dmi = rig.hash();
            EXPECT_EQ(rig.copy(Rig::first, Rig::second, 800), 200 * (1 + latency) + 1);
            EXPECT_EQ(rig.memory.transports, 0);

            for (const Way way : {Way::annotates, Way::waits}) {
                rig.change_memories(way, clock.to_time(latency));
                EXPECT_EQ(rig.hash(), by_dmi) << latency;
                EXPECT_EQ(rig.copy(Rig::first, Rig::second, 800), 200 * (1 + latency) + 1);
                EXPECT_GE(rig.memory.transports, 100);
            }
        }
    });
}

TEST_F(OtherPlatform, OurMemoryShowsItsWaitStatesBothWays) {
    simulate([&] {
        EXPECT_EQ(rig.copy(Rig::ours, Rig::first, 80), 10 * (2 + Rig::our_wait_states) + 1);
        EXPECT_EQ(rig.memory.cells[79], 0x5a);

        std::uint8_t byte = 0;
        plain::Payload payload;
        payload.set_read();
        payload.set_data_ptr(&byte);
        payload.set_data_length(1);
        payload.set_streaming_width(1);
        sc_core::sc_time delay;
        rig.ram.socket.get_base_interface().b_transport(payload, delay);
        EXPECT_EQ(delay, clock.to_time(Rig::our_wait_states));
    });
}

TEST_F(OtherPlatform, MistakesAndBusErrorsAreAStatus) {
    simulate([&] {
        EXPECT_EQ(rig.error_of_copy(Rig::first, Rig::ours, 8), DmaError::bad_destination);
        EXPECT_EQ(rig.error_of_copy(DmaSlots::all.base, Rig::first, 8), DmaError::bad_source);
        EXPECT_EQ(rig.error_of_copy(Rig::second + 0xff8, Rig::first, 16), DmaError::bad_source);
        EXPECT_EQ(rig.error_of_copy(Rig::first, Rig::second + 0xff8, 16),
                  DmaError::bad_destination);
        EXPECT_EQ(rig.error_of_copy(Rig::first, Rig::second + 0xff8, 8), DmaError::none);
    });
}

TEST_F(OtherPlatform, ACancelDropsTheWordThatIsOnItsWay) {
    simulate([&] {
        rig.change_memories(Way::waits, clock.to_time(50));
        rig.start(0, Rig::first, Rig::second, 8);
        sc_core::wait(clock.to_time(5));
        rig.registers.write(dma_offset::cancel, 1);
        rig.finish();
        rig.copy(Rig::first + 16, Rig::second, 8);
        EXPECT_EQ(to_hex(std::span{rig.other_memory.cells}.first(9)), "101112131415161700");
    });
}

TEST_F(OtherPlatform, LooseTimingFallsBackWhereItMust) {
    Rig spliced{"spliced", clock, true};
    simulate([&] {
        const std::vector<Cycles> exact = rig.hash();
        const Cycles copy = rig.copy(Rig::first, Rig::second, 800);
        rig.dma.set_timing(TimingMode::loose);
        spliced.dma.set_timing(TimingMode::loose);
        EXPECT_EQ(rig.hash(), exact);
        EXPECT_EQ(spliced.hash(), exact);

        // A burst is in memory long before its transfer ends.
        std::ranges::fill(rig.other_memory.cells, 0);
        rig.start(0, Rig::first, Rig::second, 800);
        sc_core::wait(clock.to_time(5));
        EXPECT_EQ(rig.other_memory.cells[799], 799 % 256);
        EXPECT_THAT(rig.finish(),
                    testing::ElementsAre(testing::AllOf(testing::Ge(copy), testing::Le(copy + 1))));

        rig.change_memories(Way::dmi, clock.to_time(1));
        EXPECT_EQ(rig.copy(Rig::first, Rig::second, 800), 200 * 2 + 1);
    });
}

}  // namespace
}  // namespace pqvp::models
