#include <gmock/gmock.h>

#include "cores.h"
#include "cosim/blocks/cpu/assembler.h"
#include "cosim/blocks/cpu/test_board.h"
#include "models/cpu/interpreter.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

const Words slow_card{"--board=smartcard", "--set=rom.wait_states=3", "--set=ram.wait_states=1"};

TEST(WaitStates, CostTheSameOnEveryCore) {
    const std::uint64_t fast =
        run_firmware("workload", {"--set=rom.wait_states=0", "--board=smartcard"})
            .number("/cycles");
    const Outcome slow =
        run_alike("workload", slow_card, {"--engine=interp", "--quantum=100", "--check-protocol"});
    EXPECT_GT(slow.number("/cycles"), fast + 3 * slow.number("/instructions"));
    run_alike("workload", {"--set=ram.wait_states=2"}, {"--rtl=cpu", "--rtl=cpu,ram"});
}

TEST(NightlyWaitStates, CostTheSameInTheRtlSoc) {
    run_alike("workload", slow_card, {"--rtl=cpu", "--rtl=all"});
    run_alike("workload", {"--set=ram.wait_states=2", "--set=cpu.icache_bytes=256"},
              {"--rtl=all", "--rtl=cpu,ram"});
}

/// The cycles of `count` instructions of four bytes, of which `loop` repeat.
Cycles cycles_of_loop(unsigned loop, unsigned count, unsigned ways) {
    cosim::Assembler a{cosim::TestBoard::ram_base};
    for (unsigned i = 1; i < loop; ++i) {
        a.addi(0, 0, 0);
    }
    a.aim(a.jal(0), cosim::TestBoard::ram_base);
    Parameters cpu = models::cpu_parameters();
    cpu.set("icache_bytes", 64);
    cpu.set("icache_ways", ways);
    cosim::TestBoard board{a.code(), cpu};
    board.ram_wait_states = 2;
    models::Interpreter core{board.machine};
    for (unsigned i = 0; i < count; ++i) {
        core.step();
    }
    return board.machine.hart.cycle - 1 - count - count / loop;
}

TEST(InstructionCache, MissesAsItsShapeSays) {
    constexpr Cycles miss = 4 * (1 + 2) + 1;
    EXPECT_EQ(cycles_of_loop(16, 160, 2), 4 * miss);
    // The fifth line shares a set with the first, or with the first and the third.
    EXPECT_EQ(cycles_of_loop(20, 200, 1), (3 + 2 * 10) * miss);
    EXPECT_EQ(cycles_of_loop(20, 200, 2), (2 + 3 * 10) * miss);
}

TEST(InstructionCache, ShowsInTheProfile) {
    ScratchDir scratch;
    const auto profiled = [&](const std::string& engine) {
        return run_firmware("workload", {"--set=cpu.icache_bytes=1024", "--set=ram.wait_states=2",
                                         engine, "--profile", scratch.path() / "callgrind.out"});
    };
    const Outcome outcome = profiled("--engine=jit");
    const std::uint64_t misses = outcome.number("/profile/icache/misses");
    EXPECT_EQ(outcome.number("/profile/icache/hits") + misses, outcome.number("/instructions"));
    EXPECT_GT(outcome.number("/profile/regions/keygen/icache/misses"), misses / 2);
    EXPECT_GT(outcome.number("/profile/functions/keccak_f1600/icache/misses"), 0);
    EXPECT_LT(outcome.number("/profile/functions/by_value/icache/misses"), 100);
    EXPECT_THAT(outcome.err, HasSubstr("icache hits"));
    EXPECT_EQ(profiled("--engine=interp").text("/profile"), outcome.text("/profile"));
}

TEST(InstructionCache, RefusesAShapeThatCannotBe) {
    for (const char* bytes : {"3000", "32"}) {
        const Outcome outcome =
            run_firmware("workload", {std::string{"--set=cpu.icache_bytes="} + bytes});
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr("a power of two from 64"));
    }
}

Outcome run_on_core(const std::string& description) {
    ScratchDir scratch;
    scratch.write("mine.toml", description);
    return run_firmware(
        "workload", {"--board", scratch.write("b.toml", "format = 1\n[cpu]\ncore = 'mine.toml'")});
}

TEST(CoreFile, ChangesWhatItNames) {
    const Outcome own = run_firmware("workload", {});
    const std::uint64_t cycles = own.number("/cycles");
    EXPECT_EQ(run_on_core("format = 1").number("/cycles"), cycles);
    EXPECT_EQ(run_on_core("\xef\xbb\xbf"
                          "FORMAT = 1\r\n[Extra]\r\nReset = 8\r\n")
                  .number("/cycles"),
              cycles + 7);
    const std::uint64_t slower = run_on_core("format = 1\ncycles.divide = 34").number("/cycles");
    const std::uint64_t divisions = slower - cycles;
    EXPECT_GE(divisions, 300);  // A compiler can spare all others, whose divisors are constant.
    EXPECT_EQ(run_on_core("format = 1\ncycles.divide = 43").number("/cycles"),
              cycles + 10 * divisions);
    EXPECT_EQ(run_on_core("format = 1\n[instructions]\ndiv = 34\ndivu = 34\nrem = 34\nremu = 34")
                  .number("/cycles"),
              slower);
}

TEST(CoreFile, NamesAMistakeWithItsLine) {
    for (const auto& [text, message] :
         {std::pair{"format = 2", "mine.toml:1: format 2"},
          {"format = 1\n[cycles]\nlaod = 2", "mine.toml:3: unknown key 'laod'"},
          {"format = 1\n[cycles]\nload = 0", "mine.toml:3: load must be from 1 to 1000"},
          {"format = 1\n[cycles]\nbranch = 3", "mine.toml:2: branch_taken must be at least"}}) {
        const Outcome outcome = run_on_core(text);
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_THAT(run_firmware("workload", {"--set=cpu.core=ibx"}).err, HasSubstr("ibex"));
    EXPECT_EQ(run_firmware("workload", {"--set=cpu.core=ibex", "--rtl=cpu"}).status, 125);
    EXPECT_EQ(
        run_firmware("workload", {"--set=cpu.core=ibex", "--set=cpu.multiplier_bits=4"}).status,
        125);
}

}  // namespace
}  // namespace pqvp::test
