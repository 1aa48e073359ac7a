#include <gmock/gmock.h>

#include "base/files.h"
#include "probe_board.h"

namespace pqvp::test {
namespace {

TEST(Netlist, AMistakeIsNamedWithItsLine) {
    for (const auto& [tables, message] :
         {std::pair{"\n[uart1]\ntype = 'uart'", "b.toml:3: uart .* overlaps uart1"},
          {"[a]\ntype = 'stub'\nbase = 0x1100_0000\n[b]\ntype = 'stub'\nbase = 0x1100_0ffc",
           "b.toml:5: a .* overlaps b"},
          {"[uart1]\ntype = 'uart'\nbase = 0x1000_1000\nirq = 10",
           "b.toml:2: uart and uart1 share the interrupt source 10"},
          {"[x]\ntype = 'uarts'", "b.toml:2: unknown type 'uarts'.*'uart'"},
          {"[x]\ntype = 'stub'", "b.toml:2: x needs a `base`"},
          {"[cpu1]\ntype = 'cpu'", "b.toml:2: a board has one hart"},
          {"[uart]\ntype = 'stub'", "b.toml:2: 'uart' is the name of a type"},
          {"['a.b']\ntype = 'stub'", "b.toml:2: an instance's name"}}) {
        const Outcome outcome = run_probe(tables, "");
        EXPECT_EQ(outcome.status, 125) << outcome;
        EXPECT_THAT(outcome.err, testing::ContainsRegex(message));
    }
}

TEST(Netlist, AStubAnswersAndLogs) {
    const Outcome outcome =
        run_probe("[gpio]\ntype = 'stub'\nbase = 0x1100_0000\nvalue = 7", "r4 r4 a9");
    EXPECT_EQ(outcome.out, "7 7 6 ");
    EXPECT_THAT(outcome.err, testing::MatchesRegex("pqvp: stub, cycle [0-9]+: read of gpio\\+0x4\n"
                                                   "pqvp: stub, .*: write of 0x9 to gpio\\+0x8\n"));
}

TEST(Netlist, WaitStatesAddToEachAccess) {
    const std::string sram = "[sram]\ntype = 'ram'\nbase = 0x1100_0000\nsize = 0x1000\n";
    EXPECT_EQ(run_probe(sram, "a5 r8").out, "2 5 ");
    for (const std::vector<std::string>& options : {std::vector<std::string>{},
                                                    {"--engine", "interp"},
                                                    {"--check-protocol"},
                                                    {"--rtl", "cpu"}}) {
        EXPECT_EQ(run_probe(sram + "wait_states = 3", "a5 r8", options).out, "5 5 ");
        // Now the fetches of the store and of the second rdcycle wait.
        EXPECT_EQ(run_probe(sram + "[ram]\nwait_states = 2", "a5", options).out, "6 ");
    }
}

TEST(Netlist, RtlSaysWhatItCannotHold) {
    for (const auto& [tables, rtl, message] :
         {std::tuple{"[s]\ntype = 'stub'\nbase = 0x1100_0000", "all",
                     "b.toml:2: --rtl all cannot hold s"},
          {"[clint]\nbase = 0x1100_0000", "all",
           "b.toml:2: .* address and its interrupt are fixed"},
          {"[s]\ntype = 'ram'\nbase = 0x1100_0000\nsize = 0x1000", "all",
           "b.toml:2: --rtl all cannot reach s"}}) {
        const Outcome outcome = run_probe(tables, "", {"--rtl", rtl});
        EXPECT_EQ(outcome.status, 125) << outcome;
        EXPECT_THAT(outcome.err, testing::ContainsRegex(message));
    }
}

TEST(Netlist, AnInstanceHasItsOwnNameAndPlaceAsModelAndAsRtl) {
    const std::string tables = "[uart1]\ntype = 'uart'\nbase = 0x1100_0000\nirq = 20";
    for (const std::vector<std::string>& options :
         {std::vector<std::string>{}, {"--rtl", "uart1"}, {"--rtl", "all"}}) {
        const Outcome outcome = run_probe(tables, "r4", options);
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_EQ(outcome.out, "8 ");  // Its modem control.
    }
}

TEST(Netlist, ListWritesAHeaderAndALinkerScriptThatBuildFirmware) {
    ScratchDir scratch;
    scratch.write("b.toml",
                  "format = 1\n[ram]\nbase = 0x4000_0000\nsize = 0x10000\n"
                  "[sram]\ntype = 'ram'\nbase = 0x3000_0000\nsize = 0x1000\n"
                  "[finisher]\nbase = 0x1100_0000\n"
                  "[hash]\ntype = 'sha256'\nbase = 0x040f_0000\nirq = 21\n");
    scratch.write("main.c", R"(#include "board.h"
__attribute__((section(".sram"))) volatile int seven = 7;
int main(void) {
    const int status = (unsigned)&seven == BOARD_SRAM_BASE ? seven + BOARD_HASH_IRQ : 1;
    *(volatile int*)BOARD_FINISHER_BASE = status << 16 | 0x3333;
})");
    const Launch here{.folder = scratch.path()};
    ASSERT_EQ(run_pqvp({"list", "--board", "b.toml", "--header", "board.h", "--linker-script",
                        "board.ld", "--svd", "board.svd"},
                       here)
                  .status,
              0);
    const Outcome built =
        run_program({"riscv64-unknown-elf-gcc", "-march=rv32imac", "-mabi=ilp32",
                     "--specs=picolibc.specs", "-Tboard.ld", "main.c", "-o", "main.elf"},
                    here);
    ASSERT_EQ(built.status, 0) << built;
    EXPECT_EQ(run_pqvp({"run", "main.elf", "--board", "b.toml"}, here).status, 28);
    EXPECT_THAT(
        read_file(scratch / "board.svd", 1 << 20),
        testing::ContainsRegex(
            "<name>hash</name><description>[^<]+</description>\\s*<baseAddress>0x040f0000<"));
}

TEST(Netlist, TheManualHasTheSvdFileOfTheDefaultBoard) {
    const ScratchDir scratch;
    ASSERT_EQ(run_pqvp({"list", "--svd", scratch / "pqvp.svd"}).status, 0);
    EXPECT_TRUE(read_file(scratch / "pqvp.svd", 1 << 20) ==
                read_file(source_dir() / "docs/registers/pqvp.svd", 1 << 20))
        << "run pqvp list --svd docs/registers/pqvp.svd";
}

}  // namespace
}  // namespace pqvp::test
