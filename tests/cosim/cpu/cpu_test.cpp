#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>

#include "cosim/blocks/cpu/fuzzer.h"
#include "cosim/blocks/cpu/random_program.h"
#include "cosim/blocks/cpu/test_board.h"
#include "cosim/rtl/run/rtl_run.h"
#include "models/cpu/interpreter.h"
#include "tests/support/edited_rtl.h"
#include "tests/support/program.h"

namespace pqvp::cosim {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using Settings = std::map<std::string, std::uint64_t>;

void expect_agreement(std::uint64_t seeds, const RtlSources* rtl, const Settings& settings = {},
                      const models::CoreDescription& core = {}) {
    Parameters cpu = models::cpu_parameters();
    for (const auto& [name, value] : settings) {
        cpu.set(name, value);
    }
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        RtlRun run{seed};
        const CpuTrial trial = try_random_program(run, cpu, rtl, core);
        ASSERT_EQ(trial.failure.value_or(""), "") << "seed " << seed;
        ASSERT_GT(trial.instructions, 10'000);
    }
}

/// Since version 8.1 QEMU has Zfa, which is on by default and needs F.
std::string our_hart_on_qemu() {
    const std::string version = test::run_program({"qemu-system-riscv32", "--version"}).out;
    const bool has_zfa = std::stod(version.substr(version.find("version ") + 8)) > 8.05;
    return std::string{
               "rv32,f=false,d=false,h=false,s=false,mmu=false,zbkb=true,zbkc=true,"
               "zbkx=true,zknd=true,zkne=true,zknh=true"} +
           (has_zfa ? ",zfa=false" : "");
}

void expect_qemu_agrees(std::uint64_t seeds) {
    const std::string hart = our_hart_on_qemu();
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const Bytes program = random_program(seed, Portability::qemu);
        TestBoard board{program, models::cpu_parameters()};
        board.run(*std::make_unique<models::Interpreter>(board.machine), 1'000'000, 1'000'000);

        test::ScratchDir scratch;
        const auto image = scratch.write("image", std::string{program.begin(), program.end()});
        const test::Outcome qemu = test::run_program(
            {"timeout", "60", "qemu-system-riscv32", "-M", "virt", "-bios", "none", "-display",
             "none", "-monitor", "none", "-serial", "stdio", "-kernel", image, "-cpu", hart});
        ASSERT_EQ(qemu.status, 0) << "seed " << seed << ": " << qemu.err;
        ASSERT_EQ(to_hex(board.console), to_hex(to_bytes(qemu.out))) << "seed " << seed;
    }
}

const RtlSources our_rtl;

TEST(RandomPrograms, RunAlikeOnBothEngines) {
    expect_agreement(200, nullptr);
}
TEST(RandomPrograms, RunAlikeOnTheRtl) {
    expect_agreement(60, &our_rtl);
}
TEST(RandomPrograms, RunAlikeWithASlowMultiplierAndACache) {
    expect_agreement(30, &our_rtl, {{"multiplier_bits", 4}, {"icache_bytes", 512}});
}
TEST(RandomPrograms, RunAlikeOnBothEnginesOfAnyCore) {
    models::CoreDescription core;
    core[models::InstructionKind::load] = 2;
    core[models::InstructionKind::branch_taken] = 5;
    core.exceptions[models::Op::rori] = 3;
    core.device = 0;
    core.divide_by_zero = core.csr_flush = core.load_use = core.prefetch_words = 2;
    expect_agreement(60, nullptr, {}, core);
    expect_agreement(40, nullptr, {{"icache_bytes", 4096}, {"icache_ways", 4}}, core);
    expect_agreement(20, nullptr, {{"isa", 0}, {"pmp_entries", 0}}, core);
}
TEST(RandomPrograms, RunAlikeOnQemu) {
    expect_qemu_agrees(20);
}

TEST(NightlyRandomPrograms, RunAlikeOnQemu) {
    expect_qemu_agrees(1'000);
}
TEST(NightlyRandomPrograms, RunAlikeOnTheRtl) {
    expect_agreement(5'000, &our_rtl);
    for (const unsigned multiplier_bits : {1, 2, 8, 16}) {
        expect_agreement(100, &our_rtl, {{"multiplier_bits", multiplier_bits}});
    }
}
TEST(NightlyRandomPrograms, RunAlikeOnTheRtlOfOtherHarts) {
    expect_agreement(100, &our_rtl,
                     {{"isa", 0},
                      {"pmp_entries", 0},
                      {"icache_bytes", 16},
                      {"icache_line_bytes", 8},
                      {"icache_ways", 1}});
    expect_agreement(100, &our_rtl,
                     {{"isa", models::Isa::parse("rv32ic_zbb_zbkc_zknd").bits},
                      {"pmp_entries", 5},
                      {"icache_bytes", 4096},
                      {"icache_line_bytes", 64},
                      {"icache_ways", 8}});
}

/// What the first random program says of RTL in which `right` has become `wrong`.
std::string failure_with(const std::string& file, const std::string& right,
                         const std::string& wrong, unsigned icache_bytes = 0) {
    const test::EditedRtl copy{"cpu", {{file, right, wrong}}};
    const RtlSources sources{{"cpu", copy.path()}};
    Parameters cpu = models::cpu_parameters();
    cpu.set("icache_bytes", icache_bytes);
    RtlRun run;
    return try_random_program(run, cpu, &sources).failure.value_or("");
}

// A stale operand is the first thing to go wrong, before any result or branch does.
TEST(Lockstep, CatchesLostForwardingAtTheFirstStaleOperand) {
    EXPECT_THAT(
        failure_with("cpu_registers.sv", "writes && indices[port]",
                     "port == 0 && writes && indices[port]"),
        AllOf(StartsWith("cpu: instruction 26 (sw t0"), HasSubstr("the second operand is")));
}

TEST(NightlyLockstep, CatchesALateInstruction) {
    EXPECT_THAT(failure_with("cpu.sv", "inside {Mret, FenceI}", "inside {Mret, FenceI, Auipc}"),
                HasSubstr("it takes 2 cycles in the RTL, but 1 in the timing table"));
}

TEST(NightlyLockstep, CatchesAStoreToTheWrongLane) {
    EXPECT_THAT(failure_with("cpu_load_store.sv", "span)) << lane", "span)) << lane[1:0]"),
                HasSubstr("memory after the store"));
}

TEST(NightlyLockstep, CatchesACacheThatUsesOneWay) {
    EXPECT_THAT(failure_with("cpu_icache.sv", "victim + 1'b1", "victim", 512),
                HasSubstr("cycles in the RTL"));
}

TEST(NightlyLockstep, CatchesAHang) {
    EXPECT_THAT(failure_with("cpu.sv", "steps_left_q - 1", "steps_left_q"),
                HasSubstr("has not retired"));
}

}  // namespace
}  // namespace pqvp::cosim
