#include <gmock/gmock.h>

#include "tests/support/edited_rtl.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;
using Options = std::vector<std::string>;

Outcome reboot(Options options = {}) {
    ScratchDir folder;
    const std::string board = folder.write(
        "b.toml", "format = 1\naccelerators = 'all'\n[trng]\n[watchdog]\n[reset_controller]\n");
    options.insert(options.begin(), {"run", build_dir() / "tests/platform/devices/reboots.elf",
                                     "--board", board, "--max-cycles=5e7"});
    return run_pqvp(options);
}

void expect_the_cycles_of_the_models(const Options& ways) {
    const Outcome models = reboot();
    for (const std::string& way : ways) {
        const Outcome other = reboot({way});
        ASSERT_EQ(other.status, 0) << way << other;
        EXPECT_EQ(other.out, models.out) << way;
        EXPECT_EQ(other.number("/cycles"), models.number("/cycles")) << way;
        EXPECT_EQ(other.number("/instructions"), models.number("/instructions")) << way;
    }
}

TEST(Reset, ReachesEveryPartAndKeepsItsCause) {
    const Outcome outcome = reboot({"--check"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.number("/resets/finisher"), 5);
    EXPECT_EQ(outcome.number("/resets/software") + outcome.number("/resets/watchdog"), 75);
    EXPECT_EQ(outcome.text("/warnings/0/kind"), "watchdog-reset");
    EXPECT_EQ(outcome.number("/blocks/ntt/operations"), 0);
    EXPECT_EQ(reboot({"--check", "--timing=loose"}).status, 0);
}

TEST(Reset, TakesTheSameCyclesOnEveryEngine) {
    expect_the_cycles_of_the_models({"--engine=interp", "--quantum=7", "--check-protocol"});
}

TEST(Reset, TakesTheSameCyclesInRtl) {
    expect_the_cycles_of_the_models({"--rtl=watchdog,reset_controller", "--rtl=cpu"});
}

TEST(NightlyReset, TakesTheSameCyclesInAllRtl) {
    expect_the_cycles_of_the_models(
        {"--rtl=keccak", "--rtl=bus,ram,dma,uart,clint,plic,trng", "--rtl=all"});
}

TEST(Reset, AWatchdogThatStrikesEarlyIsCaught) {
    const EditedRtl rtl{"watchdog", {{"watchdog.sv", "count_q == 0", "count_q == 1"}}};
    const Outcome outcome = reboot({"--rtl-source", rtl.option()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("reset_request_o is 1 in the RTL, but 0 in the model"));
}

TEST(Reset, ACauseThatIsLostIsCaught) {
    const EditedRtl rtl{"reset_controller",
                        {{"reset_controller.sv", "<= cause_i", "<= cause_i & 2'd1"}}};
    const Outcome outcome = reboot({"--rtl-source", rtl.option()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the read of cause gives 0x1 in the RTL, but 0x3 in the"));
}

TEST(Reset, AProfileStartsEachBootFromTheEntryPoint) {
    ScratchDir folder;
    ASSERT_EQ(reboot({"--profile", folder / "p", "--trace", folder / "t"}).status, 0);
    EXPECT_THAT(read_file(folder / "p", 1 << 20), testing::Not(HasSubstr("cfn=_start")));
}

TEST(Reset, AWatchdogFailsAStrictRun) {
    const Outcome outcome = reboot({"--strict"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the watchdog resets the SoC in cycle"));
}

Outcome reboot_with_latch(const std::string& keys) {
    ScratchDir folder;
    const std::string board =
        folder.write("b.toml", "format = 1\n[latch]\nbase = 0x1100_0000\nirq = 20\n" + keys);
    return run_pqvp(
        {"run", build_dir() / "tests/platform/devices/latch_user.elf", "--board", board});
}

std::string latch_model() {
    return "plugin = '" + (build_dir() / "tests/platform/devices/latch_model.so").string() + "'\n";
}

TEST(Reset, ReachesAUsersModelByItsSignal) {
    EXPECT_EQ(reboot_with_latch(latch_model() + "ports = { reset_n = 'rst_n' }").out,
              "latch 0, pending 0");
    EXPECT_EQ(reboot_with_latch(latch_model() + "tie = { rst_n = 1 }\nalways_on = true").out,
              "latch 5, pending 100000");
}

TEST(Reset, IsAnErrorIfAModelCannotFollow) {
    const Outcome outcome = reboot_with_latch(latch_model() + "tie = { rst_n = 1 }");
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("b.toml:2: latch cannot follow the finisher reset"));
}

TEST(Reset, ReachesAUsersRtlInTheMiddleOfATransfer) {
    const Outcome outcome =
        reboot_with_latch("[latch.rtl]\ntop = 'latch'\nbus = 'apb'\nfiles = ['" +
                          (source_dir() / "tests/platform/devices/latch.sv").string() + "']");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.out, "latch 0, pending 0");
}

TEST(Reset, CutsAWriteShortAndLiftsTheLocksThatLastOneBoot) {
    const Outcome outcome =
        reboot_with_latch("type = 'stub'\n[flash]\nprogram_cycles = 110\n[otp]");
    EXPECT_EQ(outcome.status, 0) << outcome;
}

}  // namespace
}  // namespace pqvp::test
