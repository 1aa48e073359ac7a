#include <csignal>

#include "firmware.h"

namespace pqvp::test {
namespace {

void expect_refused(const Words& arguments, const std::string& cause) {
    const Outcome outcome = run_pqvp(arguments);
    EXPECT_EQ(outcome.status, 125) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.text("/status"), "error");
    EXPECT_EQ(outcome.text("/cycles"), "null");
}

/// Builds a program with no C library from a few lines of assembly.
std::string assemble(ScratchDir& scratch, const std::string& code, const Words& flags) {
    const std::string source = scratch.write("start.S", ".globl _start\n_start:\n" + code + '\n');
    std::string elf = scratch / "start.elf";
    const Outcome compiler = run_program(Words{"riscv64-unknown-elf-gcc", "-march=rv32imac",
                                               "-mabi=ilp32", "-nostdlib", source, "-o", elf} +
                                         flags);
    EXPECT_EQ(compiler.status, 0) << compiler;
    return elf;
}

TEST(Run, PrintsTheConsoleAndNothingElse) {
    const Outcome outcome = run_scenario("hash", {"--strict"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "3a98 20100\n");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.text("/status"), "pass");
    EXPECT_GT(outcome.number("/cycles"), outcome.number("/instructions"));
}

TEST(Run, PassesOnTheFirmwaresStatus) {
    const Outcome outcome = run_scenario("fail");
    EXPECT_EQ(outcome.status, 42);
    EXPECT_EQ(outcome.text("/status"), "fail");
    EXPECT_EQ(outcome.number("/firmware_status"), 42);
}

TEST(Run, CountsTheSameCyclesForEveryEngineAndQuantum) {
    for (const std::string name : {"hash", "two_tasks"}) {
        const std::uint64_t cycles = run_scenario(name).number("/cycles");
        for (const std::string engine : {"jit", "interp"}) {
            for (const std::string quantum : {"1", "100"}) {
                EXPECT_EQ(run_scenario(name, {"--engine", engine, "--quantum", quantum})
                              .number("/cycles"),
                          cycles)
                    << name << ' ' << engine << ' ' << quantum;
            }
        }
    }
}

TEST(Run, GivesNoFigureForAStackThatItDidNotMeasure) {
    EXPECT_GT(run_scenario("hash", {"--footprint"}).number("/stack_bytes"), 0);
    EXPECT_EQ(run_scenario("task_on_the_heap", {"--footprint"}).text("/stack_bytes"), "null");
}

TEST(Run, TimesRegionsWithoutTheirPauses) {
    // Three nops, and the marks that begin and resume.
    EXPECT_EQ(run_scenario("regions").text("/regions"),
              R"({"decaps":{"count":2,"min":5,"max":5,"total":10}})");
}

TEST(Run, DeliversInputByInterruptAndNoticesItsEnd) {
    const std::string text(5000, 'x');
    const Outcome outcome = run_scenario("echo_by_interrupt\n" + text);
    EXPECT_EQ(outcome.out, text + '\n');
    EXPECT_EQ(outcome.status, 123);
    EXPECT_THAT(outcome.err, HasSubstr("nothing to wake it"));
    EXPECT_EQ(outcome.text("/warnings"), "[]");
}

TEST(Run, SleepsUntilInputComesThroughAPipe) {
    const Outcome outcome = run_program(
        {"sh", "-c", R"((echo echo_by_interrupt; sleep 0.3; echo late) | "$0" run "$1")",
         pqvp_path(), scenarios_elf});
    EXPECT_EQ(outcome.out, "late\n");
}

TEST(Run, PreemptsTasksAsQemuDoes) {
    const Outcome qemu =
        run_program({"qemu-system-riscv32", "-M", "virt", "-bios", "none", "-display", "none",
                     "-serial", "stdio", "-icount", "shift=3", "-kernel", scenarios_elf},
                    {.input = "two_tasks\n"});
    ASSERT_EQ(qemu.status, 0) << qemu;
    EXPECT_EQ(run_scenario("two_tasks", {"--strict"}).out, qemu.out);
}

TEST(Run, StopsAtItsLimitsAndSaysWhere) {
    const Outcome cycles = run_scenario("spin", {"--max-cycles", "1e5"});
    EXPECT_EQ(cycles.status, 124);
    EXPECT_NEAR(static_cast<double>(cycles.number("/cycles")), 100'000, 2);
    EXPECT_THAT(cycles.err, HasSubstr("in spin at "));

    const Outcome seconds = run_scenario("spin", {"--timeout=0.2"});
    EXPECT_EQ(seconds.status, 124);
    EXPECT_EQ(seconds.text("/status"), "limit");
}

TEST(Run, WritesItsReportWhenInterrupted) {
    for (const int signal : {SIGINT, SIGTERM}) {
        const ScratchDir scratch;
        Program pqvp{{pqvp_path(), "run", scenarios_elf, "--json", scratch / "r.json"},
                     {.input = "spin\n"}};
        pqvp.await("spinning");
        pqvp.signal(signal);
        EXPECT_EQ(pqvp.finish().status, 128 + signal);
        const Outcome report{.json = content_of(scratch / "r.json")};
        EXPECT_EQ(report.text("/status"), "interrupted");
        EXPECT_GT(report.number("/cycles"), 0);
    }
}

TEST(Run, LoadsAFileWhoseHeadersLieBelowMemory) {
    ScratchDir scratch;
    const std::string elf =
        assemble(scratch, "li a0, 0x100000; li a1, 0x1003333; sw a1, (a0)", {"-Ttext=0x80000000"});
    const Outcome outcome = run_pqvp({"run", elf});
    EXPECT_EQ(outcome.number("/firmware_status"), 256);
    EXPECT_EQ(outcome.status, 1);
}

TEST(Run, RunsFromRomAndCannotWriteIt) {
    ScratchDir scratch;
    const std::string board = scratch.write("card.toml", "format = 1\n[rom]\nbase = 0x20000000\n");
    const std::string elf = assemble(scratch, "auipc a0, 0; sw a0, (a0)", {"-Ttext=0x20000000"});
    const Outcome outcome = run_pqvp({"run", elf, "--board", board});
    EXPECT_EQ(outcome.status, 123);
    EXPECT_THAT(outcome.err, HasSubstr("store access fault on address 0x20000000"));
}

TEST(BadInput, ElfFiles) {
    ScratchDir scratch;
    const auto refused = [](const std::string& elf, const std::string& cause) {
        expect_refused({"run", elf}, elf + ": " + cause);
    };
    const std::string good = content_of(scenarios_elf);
    refused(scratch / "missing.elf", "cannot read");
    refused(scratch.path(), "cannot read");
    refused(scratch.write("empty.elf", ""), "not an ELF file");
    refused(pqvp_path(), "built for another processor");
    for (const std::size_t length :
         {std::size_t{20}, std::size_t{60}, good.size() / 2, good.size() - 1}) {
        refused(scratch.write("cut.elf", good.substr(0, length)), "truncated");
    }
    refused(assemble(scratch, "nop", {"-march=rv64imac", "-mabi=lp64"}), "a 64-bit ELF file");
    refused(assemble(scratch, "nop", {"-march=rv32imafc", "-mabi=ilp32f"}),
            "needs a floating-point unit");
    refused(assemble(scratch, "nop", {"-c"}), "not a statically linked executable");
    refused(assemble(scratch, "nop", {"-Ttext=0x10000000"}),
            "the segment of 2 bytes at 0x10000000 lies outside memory");
    refused(assemble(scratch, "nop", {"-Ttext=0x80000000", "-e0x40"}), "the entry point");
}

TEST(BadInput, Boards) {
    ScratchDir scratch;
    const auto refused = [&](const std::string& text, const std::string& cause) {
        expect_refused({"list", "--board", scratch.write("b.toml", text)}, "b.toml:" + cause);
    };
    refused("", "1: a board file starts with 'format = 1'");
    refused("format = 2\nfuture = 1", "1: format 2 is not known");
    refused("format = 1\n[ram\n", "2: Error while parsing");
    refused("format = 1\nclock_Hertz = 5",
            "2: unknown key 'clock_hertz'; did you mean 'clock_hz'?");
    refused("format = 1\nclock_hz = 0", "2: clock_hz must be from");
    refused("format = 1\n\n[kecak]", "3: unknown block 'kecak'; did you mean 'keccak'?");
    refused("format = 1\nkeccak = true", "2: a block is a table");
    refused("format = 1\n[ram]\nsise = 4096", "3: unknown ram parameter 'sise'");
    refused("format = 1\n[ram]\nsize = -1", "3: expected a whole number");
    refused("format = 1\n[ram]\nsize = 4096.5", "3: expected a whole number");
    refused("format = 1\n[ram]\n[RAM]", "2: 'ram' is also set in line 3");
    refused("format = 1\n[rom]\nbase = 0x81000000",
            "2: ram (0x80000000 to 0x87ffffff) overlaps rom");
    refused("format = 1\n[ram]\nbase = 0xfffff000", "2: ram (0xfffff000 to 0x107ffefff) runs past");
    refused("a = " + std::string(5000, '['), "1: Error while parsing");
    refused(std::string(70'000, '#'), " larger than the limit");
}

TEST(BadInput, Options) {
    const auto refused = [](const Words& options, const std::string& cause) {
        expect_refused(Words{"run", hosted_elf} + options, cause);
    };
    refused({"--max-cycle", "5"}, "did you mean '--max-cycles'?");
    refused({"--max-cycles"}, "--max-cycles takes a value");
    refused({"--max-cycles", "--check"}, "--max-cycles takes a value");
    refused({"--max-cycles=", "5"}, "--max-cycles takes a value");
    refused({"--max-cycles=--5"}, "'--5' is not a whole number");
    refused({"--check=true"}, "--check takes no value");
    refused({"--max-cycles", "-5"}, "--max-cycles -5: '-5' is not a whole number");
    refused({"--quantum", "0"}, "--quantum 0: must be at least 1");
    refused({"--timeout", "nan"}, "--timeout nan: expected a number");
    refused({"--check=yes"}, "--check takes no value");
    refused({"--engine", "jti"}, "unknown engine");
    refused({"--board", "vrit"}, "did you mean 'virt'?");
    refused({"--set", "ram=1"}, "expected BLOCK.PARAM=VALUE");
    refused({"--set", "dma.chanels=1"}, "did you mean 'channels'?");
    refused({"--set", "rom.size=4096"}, "the board 'virt' has no rom");
    refused({"--set", "ram.base=0x10000000"}, "overlaps");
    refused({"--rtl", "keccak,finisher"}, "finisher has no RTL");
    refused({"--rtl-source", "keccak=nowhere"}, "there is no such folder");
    refused({"--files", "nowhere"}, "there is no such folder");
    refused({"--gdb", "65536"}, "must be at most 65535");
    refused({"another.elf"}, "unexpected argument 'another.elf'");
    expect_refused({"run"}, "run needs ELF");
}

TEST(BadInput, OutputPathsFailBeforeTheRun) {
    ScratchDir scratch;
    const std::string elf = scratch.write("app.elf", content_of(hosted_elf));
    for (const std::string& path : Words{scratch / "missing/r.json", scratch.path(), elf}) {
        const Outcome outcome = run_program({pqvp_path(), "run", elf, "--json", path, "--", "x"});
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr(path));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_EQ(content_of(elf), content_of(hosted_elf));
}

TEST(Boards, ReadTheSameAsPeopleSaveThem) {
    ScratchDir scratch;
    const auto parameters = [&](const std::string& text) {
        return run_pqvp({"list", "--board", scratch.write("b.toml", text)}).text("/parameters");
    };
    const std::string clean = parameters("format = 1\n[ram]\nsize = 65536\n[keccak]\n");
    EXPECT_THAT(clean, HasSubstr(R"("size":65536)"));
    EXPECT_THAT(clean, HasSubstr("keccak"));
    EXPECT_THAT(clean, Not(HasSubstr("polymul")));
    EXPECT_EQ(
        parameters(
            "\xef\xbb\xbf# Mine\r\n\r\nFormat = 1\r\n[Keccak]\r\n[RAM]\r\nSize = \"0x1_0000\""),
        clean);
}

TEST(Help, GivesAnExampleOfACommand) {
    EXPECT_THAT(run_program({pqvp_path(), "--help"}).out, HasSubstr("  run "));
    const Outcome help = run_program({pqvp_path(), "run", "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Example: pqvp run "));
    EXPECT_THAT(run_program({pqvp_path(), "rum"}).err, HasSubstr("did you mean 'run'?"));
}

}  // namespace
}  // namespace pqvp::test
