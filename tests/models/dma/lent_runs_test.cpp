// A model that lends its runs to the engine must look the same as one that moves each beat itself.
#include <gmock/gmock.h>

#include <deque>
#include <numeric>
#include <random>

#include "cosim/check/monitor.h"
#include "models/accelerator/model.h"
#include "models/dma/dma.h"
#include "models/regs/keccak_regs.h"
#include "simulate.h"

namespace pqvp::models {
namespace {

using Log = std::vector<std::uint64_t>;

/// Passes on its input in pieces. It borrows the registers of keccak.
class Relay final : public AcceleratorModel {
public:
    struct Arguments {
        std::uint32_t pieces, words, bits_per_step, pause;
    };

    explicit Relay(std::uint32_t clock_divider)
        : AcceleratorModel{regs::keccak::layout,
                           {"relay", {{"clock_divider", clock_divider, 1, 16, ""}}}} {}

private:
    Task<ErrorCode> execute(const Command& command) override {
        const auto [pieces, words, bits_per_step, pause] = command.as<Arguments>();
        std::vector<std::uint64_t> piece(words);
        for (unsigned left = pieces; left-- > 0;) {
            co_await take_words(piece, bits_per_step);
            work(pause);
            co_await give_words(std::span{piece}.first(words - 1),
                                left % 2 == 0 ? 64 : bits_per_step);
            co_await give({.data = piece.back(), .last = left == 0});
        }
        co_return ErrorCode{};
    }
    Steps wipe() override { return 1; }
};

/// A relay in its slot, with a monitor.
class Station final : private cosim::Monitor::Listener, private PortObserver {
public:
    Station(Clock& clock, std::uint32_t clock_divider, bool lends, Log& log)
        : slot{sc_core::sc_gen_unique_name("slot"), clock, std::make_unique<Relay>(clock_divider)},
          log_{log},
          monitor_{regs::keccak::layout, *this, !lends} {
        registers.socket.bind(slot.socket);
        slot.observe(monitor_);
        slot.observe(*this);
    }

    void start(const Relay::Arguments& arguments) {
        std::uint32_t offset = regs::first_argument;
        for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, 4>>(arguments)) {
            registers.write(std::exchange(offset, offset + 4), word);
        }
        control(regs::accelerator::field::control_start.mask());
    }
    void control(std::uint32_t bits) { registers.write(regs::accelerator::offset::control, bits); }

    Slot slot;
    plain::Manager registers{sc_core::sc_gen_unique_name("registers")};
    std::uint64_t lent_beats = 0;

private:
    void on_operation(const cosim::Operation& operation) override {
        log_.insert(log_.end(), {operation.busy, operation.stalled, operation.error.value,
                                 std::exchange(beats_, 0)});
    }
    void on_fault(const cosim::Operation& /*operation*/, const cosim::Finding& finding) override {
        ADD_FAILURE() << finding.text;
    }

    void on_edge(Cycle /*now*/, const PortInputs& inputs, const PortOutputs& outputs) override {
        beats_ += (inputs.offered && outputs.input_ready ? 1 : 0) +
                  (inputs.accepting && outputs.output ? 1 : 0);
    }
    [[nodiscard]] bool needs_each_beat() const override { return false; }
    void on_run(const RunSummary& run) override {
        beats_ += run.beats;
        lent_beats += run.beats;
    }

    Log& log_;
    cosim::Monitor monitor_;
    std::uint64_t beats_ = 0;
};

/// From memory through two relays and back, on three channels.
class Line final : public sc_core::sc_module {
public:
    Line(const sc_core::sc_module_name& name, Clock& clock, std::uint32_t divider, bool lends)
        : sc_module{name},
          clock_{clock},
          dma_{"dma", clock, data_port_, dma_parameters(), {{{0, 0x1000}}}} {
        dma_.memory.socket.bind(memory_.socket);
        registers_.socket.bind(dma_.socket);
        for (unsigned i = 0; i < 2; ++i) {
            dma_.attach(DmaSlots::window(i),
                        stations_.emplace_back(clock, i == 0 ? 1 : divider, lends, log_).slot);
        }
    }

    /// All that a manager sees of a random job, which it pries into and sometimes breaks off.
    Log run(unsigned seed) {
        random_.seed(seed);
        std::iota(memory_.cells.begin(), memory_.cells.end(), seed);
        start_job();
        const Cycle start = clock_.cycle_at({});
        const unsigned longest_pause = 1 + below(60);
        for (unsigned i = 0; i < 50; ++i) {
            sc_core::wait(clock_.to_time(1 + below(longest_pause)));
            pry();
            log_.push_back(clock_.cycle_at({}) - start);
        }
        registers_.write(regs::dma::offset::cancel, 7);
        for (Station& station : stations_) {
            station.control(regs::accelerator::field::control_zeroize.mask());
            sc_core::wait(clock_.to_time(10));
        }
        log_.insert(log_.end(), memory_.cells.begin(), memory_.cells.end());
        return std::exchange(log_, {});
    }

    [[nodiscard]] std::uint64_t lent_beats() const {
        return stations_[0].lent_beats + stations_[1].lent_beats;
    }

private:
    static constexpr std::uint32_t job_words = 240;

    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }

    void start_job() {
        for (Station& station : stations_) {
            const std::uint32_t words = std::array{2U, 5U, 16U, 40U, 120U}[below(5)];
            station.start({job_words / words, words, std::array{64U, 64U, 48U, 20U}[below(4)],
                           below(2) * below(30)});
        }
        const std::array ends{below(2) * below(8), DmaSlots::window(0).base,
                              DmaSlots::window(1).base, 0x800 + below(2) * below(8)};
        for (unsigned channel = 0; channel < 3; ++channel) {
            const std::uint32_t base = channel * regs::dma::channel_stride;
            registers_.write(base + regs::dma::offset::channel_source, ends[channel]);
            registers_.write(base + regs::dma::offset::channel_destination, ends[channel + 1]);
            registers_.write(base + regs::dma::offset::channel_length,
                             8 * job_words - (below(4) == 0 ? below(600) : 0));
        }
    }

    void pry() {
        namespace block = regs::accelerator;
        Station& station = stations_[below(2)];
        const unsigned channel = below(3);
        const unsigned choice = below(100);
        if (choice == 0) {
            station.control(block::field::control_abort.mask());
        } else if (choice == 1) {
            registers_.write(regs::dma::offset::cancel, 1U << channel);
        } else if (choice < 10) {
            registers_.write(regs::dma::offset::acknowledge, 0);
        } else if (choice < 20) {
            station.registers.write(block::offset::irq_enable, 0);
        } else if (choice < 40) {
            log_.push_back(station.registers.read(block::offset::status));
        } else if (choice < 50) {
            log_.push_back(registers_.read(regs::dma::offset::status));
        } else {
            log_.push_back(registers_.read(channel * regs::dma::channel_stride +
                                           regs::dma::offset::channel_remaining));
        }
    }

    Clock& clock_;
    DataPort data_port_;
    models::Dma dma_;
    plain::Memory memory_{"memory"};
    plain::Manager registers_{"registers"};
    Log log_;
    std::deque<Station> stations_;
    std::mt19937 random_;
};

class LentRuns : public testing::TestWithParam<std::uint32_t> {};

TEST_P(LentRuns, ChangeNothingThatAManagerOrAMonitorSees) {
    Clock clock{"clock", 100'000'000};
    Line plain_line{"plain", clock, GetParam(), false};
    Line lending_line{"lending", clock, GetParam(), true};
    simulate([&] {
        for (unsigned seed = 0; seed < 400; ++seed) {
            ASSERT_TRUE(lending_line.run(seed) == plain_line.run(seed)) << "seed " << seed;
        }
    });
    EXPECT_EQ(plain_line.lent_beats(), 0U);
    EXPECT_GT(lending_line.lent_beats(), 50'000U);
}

INSTANTIATE_TEST_SUITE_P(ClockDivider, LentRuns, testing::Values(1, 3));

}  // namespace
}  // namespace pqvp::models
