#include <gmock/gmock.h>

#include <filesystem>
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

void expect_agreement(std::uint64_t seeds, const RtlSources* rtl, unsigned multiplier_bits = 32) {
    Parameters cpu = models::cpu_parameters();
    cpu.set("multiplier_bits", multiplier_bits);
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        RtlRun run{seed};
        const CpuTrial trial = try_random_program(run, cpu, rtl);
        ASSERT_EQ(trial.failure.value_or(""), "") << "seed " << seed;
        ASSERT_GT(trial.instructions, 10'000);
    }
}

void expect_qemu_agrees(std::uint64_t seeds) {
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const Bytes program = random_program(seed, Portability::qemu);
        TestBoard board{program, models::cpu_parameters()};
        board.run(*std::make_unique<models::Interpreter>(board.machine), 1'000'000, 1'000'000);

        test::ScratchDir scratch;
        const auto image = scratch.write("image", std::string{program.begin(), program.end()});
        const test::Outcome qemu = test::run_program(
            {"timeout", "60", "qemu-system-riscv32", "-M", "virt", "-bios", "none", "-display",
             "none", "-monitor", "none", "-serial", "stdio", "-kernel", image, "-cpu",
             std::string{"rv32,f=false,d=false,h=false,s=false,u=false,zba=false,zbb=false,"
                         "zbc=false,zbs=false,mmu=false,pmp=false"}});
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
TEST(RandomPrograms, RunAlikeWithASlowMultiplier) {
    expect_agreement(15, &our_rtl, 4);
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
        expect_agreement(100, &our_rtl, multiplier_bits);
    }
}

/// What the first random program says of RTL in which `right` has become `wrong`.
std::string failure_with(const std::string& file, const std::string& right,
                         const std::string& wrong) {
    const test::EditedRtl copy{"cpu", {{file, right, wrong}}};
    const RtlSources sources{{"cpu", copy.path()}};
    RtlRun run;
    return try_random_program(run, models::cpu_parameters(), &sources).failure.value_or("");
}

// A stale operand is the first thing to go wrong, before any result or branch does.
TEST(Lockstep, CatchesLostForwardingAtTheFirstStaleOperand) {
    EXPECT_THAT(failure_with("cpu_registers.sv", "writes && indices[port]",
                             "port == 0 && writes && indices[port]"),
                AllOf(StartsWith("cpu: instruction 9 (sw t0"), HasSubstr("the second operand is")));
}

TEST(NightlyLockstep, CatchesALateInstruction) {
    EXPECT_THAT(failure_with("cpu.sv", "else jumps = decoded.kind == FenceI",
                             "else jumps = decoded.kind inside {FenceI, Auipc}"),
                HasSubstr("it takes 2 cycles in the RTL, but 1 in the timing table"));
}

TEST(NightlyLockstep, CatchesAStoreToTheWrongLane) {
    EXPECT_THAT(failure_with("cpu_load_store.sv", "16'(mask) << lane", "16'(mask) << lane[1:0]"),
                HasSubstr("memory after the store"));
}

TEST(NightlyLockstep, CatchesAHang) {
    EXPECT_THAT(failure_with("cpu.sv", "done = step_q == DividerSteps", "done = 1'b0"),
                HasSubstr("has not retired"));
}

}  // namespace
}  // namespace pqvp::cosim
