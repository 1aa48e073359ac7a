#include "models/dma/engine.h"

#include <gmock/gmock.h>

#include <numeric>

namespace pqvp::models {
namespace {

namespace offset = regs::dma::offset;
using testing::ElementsAre;

constexpr std::uint32_t rom_base = 0x1000;
constexpr std::uint32_t ram_base = 0x1100;
constexpr std::uint32_t ram_end = 0x2000;
constexpr std::uint32_t block = DmaSlots::all.base;
constexpr std::uint32_t join = regs::dma::field::channel_length_join.mask();
constexpr std::uint32_t interrupt = regs::dma::field::channel_length_interrupt.mask();

/// Each byte of memory starts as the low byte of its address. Slot 0 takes every beat at once.
class Dma : public testing::Test, public DmaMemory, public DmaObserver {
public:
    Dma() {
        ranges = {{{ram_base, ram_end - ram_base}}, {{rom_base, ram_base - rom_base}, false}};
        std::iota(cells.begin(), cells.end(), 0);
        engine.attach(DmaSlots::window(0), link);
        engine.observe(*this, DmaDetail::words);
    }

    std::uint64_t load(std::uint32_t address, unsigned size, Cycle /*now*/) override {
        return load_little_endian(std::span{cells}.subspan(address, size));
    }
    void store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle /*now*/) override {
        store_little_endian(std::span{cells}.subspan(address, size), data);
    }
    void on_write(const DmaTransfer& /*transfer*/, DmaEndpoint target, unsigned size,
                  Cycle /*now*/) override {
        written.emplace_back(target.address, size);
    }

    void start(unsigned channel, std::uint32_t from, std::uint32_t to, std::uint32_t length) {
        const std::uint32_t base = channel * regs::dma::channel_stride;
        engine.write(base + offset::channel_source, from, now);
        engine.write(base + offset::channel_destination, to, now);
        engine.write(base + offset::channel_length, length, now);
    }

    /// The cycles until the engine rests, if the CPU takes the port in each `cpu_period`th.
    Cycles run(Cycles cpu_period = never) {
        const Cycle first = now;
        while (engine.restless() || link.offered) {
            link.taken = link.offered.has_value();
            if (link.offered) {
                beats.push_back(*link.offered);
            }
            ++now;
            engine.edge(now, now % cpu_period != 0);
        }
        return now - first;
    }

    DmaError error_of(std::uint32_t from, std::uint32_t to, std::uint32_t length) {
        start(0, from, to, length);
        run();
        const auto error = DmaError{engine.read(offset::channel_error).value_or(0)};
        EXPECT_EQ(engine.irq(), error != DmaError::none);
        engine.write(offset::cancel, 1, now);
        return error;
    }

    Bytes cells = Bytes(ram_end);
    DmaEngine engine{dma_parameters(), *this};
    StreamLink link;
    Cycle now = 0;
    std::vector<Beat> beats;
    std::vector<std::pair<std::uint32_t, unsigned>> written;
};

TEST_F(Dma, FeedsOneBeatACycle) {
    start(0, ram_base, block, 800);
    EXPECT_EQ(run(), 100 + 4);
    start(0, ram_base + 3, block, 800);
    EXPECT_EQ(run(), 101 + 4);
}

TEST_F(Dma, CopiesAWordInTwoCycles) {
    start(0, ram_base, ram_base + 0x400, 800);
    EXPECT_EQ(run(), 200 + 2);
}

TEST_F(Dma, LosesTheCyclesThatTheCpuTakes) {
    start(0, ram_base, block, 800);
    EXPECT_EQ(run(2), 200 + 4);
}

TEST_F(Dma, RealignsBytesAndTouchesNoOthers) {
    start(0, ram_base + 1, ram_base + 0x46, 11);
    run();
    EXPECT_EQ(to_hex(std::span{cells}.subspan(ram_base + 0x45, 13)), "450102030405060708090A0B51");
    EXPECT_THAT(written, ElementsAre(std::pair{ram_base + 0x46, 2U}, std::pair{ram_base + 0x48, 8U},
                                     std::pair{ram_base + 0x50, 1U}));
}

TEST_F(Dma, GathersAChainIntoOnePacket) {
    constexpr std::uint32_t chain = ram_base + 0x100;
    std::uint32_t address = chain;
    for (const std::uint32_t word : {ram_base + 0x11, block, 3 | join, chain + 16,  //
                                     rom_base + 0x21, block, 7 | interrupt, 0U}) {
        store(std::exchange(address, address + 4), word, 4, now);
    }
    engine.write(offset::channel_chain, chain, now);
    run();
    EXPECT_THAT(beats,
                ElementsAre(Beat::of(0x2524'2322'2113'1211, 8, false), Beat::of(0x2726, 2, true)));
    EXPECT_TRUE(engine.irq());
    engine.write(offset::acknowledge, 1, now);
    EXPECT_FALSE(engine.irq());
}

TEST_F(Dma, ReportsEachMistakeAsAStatus) {
    EXPECT_EQ(error_of(ram_end - 8, block, 8), DmaError::none);
    EXPECT_EQ(error_of(0, block, 0), DmaError::none);
    EXPECT_EQ(error_of(ram_end - 8, block, 9), DmaError::bad_source);
    EXPECT_EQ(error_of(0xffff'fffc, block, 8), DmaError::bad_source);
    EXPECT_EQ(error_of(ram_base, rom_base, 8), DmaError::bad_destination);
    EXPECT_EQ(error_of(ram_base, block + DmaSlots::size, 8), DmaError::bad_destination);
    EXPECT_EQ(error_of(ram_base, block + DmaSlots::size, 0), DmaError::bad_destination);

    start(0, ram_base, block, 3 | join);
    run();
    EXPECT_EQ(error_of(ram_base, ram_base + 8, 8), DmaError::bad_join);

    engine.write(offset::channel_chain, ram_base + 4, now);
    run();
    EXPECT_EQ(error_of(ram_base, block, 8), DmaError::bad_descriptor);

    start(0, block, ram_base, 8);
    run();
    EXPECT_EQ(error_of(ram_base, block, 8), DmaError::channel_busy);

    start(1, block, ram_base, 8);
    run();
    EXPECT_EQ(error_of(block, ram_base, 8), DmaError::stream_owned);
}

TEST_F(Dma, CancelReleasesTheStream) {
    start(2, block, ram_base, 8);
    run();
    EXPECT_TRUE(link.accepting);
    EXPECT_EQ(engine.in_flight().size(), 1);

    engine.write(offset::cancel, 1U << 2, now);
    EXPECT_FALSE(link.accepting);
    EXPECT_TRUE(engine.in_flight().empty());
    EXPECT_EQ(engine.read(offset::status), 0);
}

}  // namespace
}  // namespace pqvp::models
