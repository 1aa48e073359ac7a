#include "firmware.h"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

struct Mistake {
    std::string scenario;
    std::string kind;
    std::string text;
    bool has_tagged_line = true;
};

class DriverMistake : public testing::TestWithParam<Mistake> {};

TEST_P(DriverMistake, GetsOneWarningWithItsLineAndFailsAStrictRun) {
    const auto& [scenario, kind, text, has_tagged_line] = GetParam();
    for (const std::string engine : {"jit", "interp"}) {
        const Outcome lenient = run_scenario(scenario, {"--max-cycles=2e5", "--engine", engine});
        EXPECT_NE(lenient.status, 1);
        EXPECT_EQ(lenient.text("/warnings/0/kind"), kind) << lenient;
        EXPECT_THAT(lenient.err, HasSubstr(text));
        EXPECT_THAT(lenient.text("/warnings/0/message"),
                    HasSubstr(has_tagged_line ? tagged_line("mistakes.c", scenario) : "on_trap"));
        EXPECT_THAT(lenient.text("/warnings"), Not(HasSubstr("},{")));
        EXPECT_NE(
            run_scenario(scenario, {"--max-cycles=2e6", "--engine", engine, "--strict"}).status, 0);
    }
}

TEST_P(DriverMistake, IsWarnedOfUnderLooseTimingToo) {
    const Outcome outcome =
        run_scenario(GetParam().scenario, {"--max-cycles=2e6", "--timing=loose"});
    EXPECT_THAT(outcome.text("/warnings"), HasSubstr(GetParam().kind));
}

INSTANTIATE_TEST_SUITE_P(
    Each, DriverMistake,
    testing::ValuesIn(std::vector<Mistake>{
        {"start_twice", "start-while-busy", "keccak is started while it is busy"},
        {"reuse_channel", "start-while-busy", "DMA channel 0"},
        {"write_status", "read-only-register", "keccak.status"},
        {"write_nowhere", "unknown-register", "keccak+0x800"},
        {"read_digest_early", "result-not-ready", "32 bytes from keccak"},
        {"read_error_early", "result-not-ready", "keccak.error"},
        {"change_message", "buffer-in-flight", "400 bytes"},
        {"feed_from_nowhere", "dma-error", "bad_source"},
        {"unknown_mode", "command-refused", "keccak refuses 'hash' with bad_argument"},
        {"feed_too_little", "stream-length", "more input"},
        {"feed_too_much", "stream-length", "idle after 16 bytes"},
        {"drain_too_little", "stream-length", "more output"},
        {"never_acknowledge", "unacknowledged-interrupt", "interrupt of keccak", false},
        {"never_complete", "unacknowledged-interrupt", "PLIC source 64"},
    }),
    [](const auto& instance) { return instance.param.scenario; });

TEST(Warnings, SpareADriverThatClearsSourcesWhichThePlicLacks) {
    const Outcome outcome = run_scenario("clear_whole_plic", {"--strict"});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Warnings, TellAnotherStackFromAnOverflow) {
    for (const std::string core : {"--engine=jit", "--engine=interp", "--rtl=cpu"}) {
        for (const std::string scenario : {"task_on_the_heap", "second_stage"}) {
            const Outcome outcome = run_scenario(scenario, {"--strict", core});
            EXPECT_EQ(outcome.status, 0) << outcome;
        }
        EXPECT_EQ(run_scenario("one_large_frame", {core}).text("/warnings/0/kind"),
                  "stack-overflow");
    }
}

TEST(Traps, ReachAHandlerAtZeroOnlyIfMtvecWasWritten) {
    ScratchDir scratch;
    const std::string board =
        scratch.write("board.toml", "format = 1\n[rom]\nbase = 0\nsize = 0x1000\n");
    const auto run = [&](const std::string& define) {
        const std::string elf = scratch / (define + ".elf");
        run_program({"riscv64-unknown-elf-gcc", "-march=rv32ima_zicsr", "-mabi=ilp32", "-nostdlib",
                     "-Wl,-Ttext=0,-n", "-D" + define, "-o", elf,
                     source_dir() / "tests/platform/run/handler_at_zero.S"});
        return run_pqvp({"run", elf, "--board", board, "--max-cycles=1000"});
    };
    const Outcome handled = run("WRITES_MTVEC");
    EXPECT_EQ(handled.status, 0) << handled;
    EXPECT_THAT(run("LEAVES_MTVEC").err, HasSubstr("trap with no handler: environment call"));
}

TEST(CrashReport, HasTheCauseTheCallersAndTheLastAccesses) {
    const Outcome outcome = run_scenario("wild_store");
    EXPECT_EQ(outcome.status, 123);
    EXPECT_EQ(outcome.text("/status"), "crash");
    for (const std::string& part :
         Words{"store access fault on address 0x40000000", "instruction: sw ",
               tagged_line("scenarios.c", "poke"), tagged_line("scenarios.c", "wild_store"),
               "in main at ", "registers:", " 40000000", "write keccak.mode = 0x2 (shake128)"}) {
        EXPECT_THAT(outcome.err, HasSubstr(part));
    }
    EXPECT_THAT(outcome.err, Not(HasSubstr("overflow")));
}

TEST(CrashReport, NamesAStackOverflow) {
    const Outcome outcome = run_scenario("recurse");
    EXPECT_EQ(outcome.status, 123);
    EXPECT_THAT(outcome.text("/message"), testing::StartsWith("stack overflow"));
    EXPECT_THAT(outcome.text("/warnings/0/message"), HasSubstr("more frames"));
    EXPECT_EQ(run_scenario("recurse", {"--strict"}).status, 1);
}

TEST(CrashReport, SaysThatAFileIsStripped) {
    const ScratchDir scratch;
    run_program({"riscv64-unknown-elf-strip", scenarios_elf, "-o", scratch / "bare.elf"});
    const Outcome outcome = run_pqvp({"run", scratch / "bare.elf"}, {.input = "wild_store\n"});
    EXPECT_EQ(outcome.status, 123);
    EXPECT_THAT(outcome.err, HasSubstr("is stripped"));
}

TEST(Semihosting, GivesArgumentsAndStatusAsQemuDoes) {
    const Outcome qemu =
        run_program({"qemu-system-riscv32", "-M", "virt", "-bios", "none", "-display", "none",
                     "-semihosting-config", "enable=on,arg=one,arg=--two", "-kernel", hosted_elf});
    const Outcome ours = run_pqvp({"run", hosted_elf, "--", "one", "--two"});
    EXPECT_EQ(ours.out, "1: one\n2: --two\n");
    EXPECT_EQ(ours.out, qemu.err);
    EXPECT_EQ(ours.status, qemu.status);
    EXPECT_THAT(run_pqvp({"run", hosted_elf, "--", "a b"}).err, HasSubstr("has a space"));
}

TEST(Semihosting, ReadsTheConsoleAndTheSimulatedClock) {
    EXPECT_EQ(run_pqvp({"run", hosted_elf, "--", "greet"}, {.input = "you\n"}).out, "hello, you\n");
    EXPECT_NEAR(static_cast<double>(run_pqvp({"run", hosted_elf, "--", "clock"}).number("/cycles")),
                1'000'000, 2'000);
}

TEST(Semihosting, KeepsFilesInsideTheSharedFolder) {
    ScratchDir scratch;
    fs::create_directories(scratch / "shared/sub");
    fs::create_directory(scratch / "shared-too");
    scratch.write("shared/in", "..inside");
    scratch.write("shared-too/secret", "..outside");
    fs::create_symlink("in", scratch / "shared/near");
    fs::create_symlink("../shared-too/secret", scratch / "shared/far");
    fs::create_symlink("../shared-too", scratch / "shared/door");
    fs::create_symlink("../shared-too/new", scratch / "shared/dangling");
    const auto status = [&](const Words& arguments) {
        return run_pqvp(Words{"run", hosted_elf, "--files", scratch / "shared", "--"} + arguments)
            .status;
    };

    EXPECT_EQ(status({"copy", "near", "sub/../out"}), 0);
    EXPECT_EQ(content_of(scratch / "shared/out"), "inside");
    EXPECT_EQ(status({"remove", "out"}), 0);
    for (const std::string& name :
         Words{"../shared-too/secret", "far", "door/secret", "dangling", "sub"}) {
        EXPECT_EQ(status({"copy", name, "out"}), 2) << name;
        EXPECT_EQ(status({"copy", "in", name}), 2) << name;
    }
    EXPECT_NE(status({"copy", hosted_elf, "out"}), 0);
    EXPECT_EQ(status({"remove", "door/secret"}), 2);
    EXPECT_EQ(content_of(scratch / "shared-too/secret"), "..outside");
    EXPECT_FALSE(fs::exists(scratch / "shared-too/new"));
    EXPECT_FALSE(fs::exists(scratch / "shared/out"));

    const Outcome unshared =
        run_pqvp({"run", hosted_elf, "--", "copy", "in", "out"}, {.folder = scratch / "shared"});
    EXPECT_EQ(unshared.status, 2);
    EXPECT_THAT(unshared.err, HasSubstr("--files"));
}

}  // namespace
}  // namespace pqvp::test
