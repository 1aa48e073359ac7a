#include <regex>

#include "chacha_board.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;
using PairCosim = ChachaBoard;

const std::string keystream = built_file("keystream.elf");
const std::string habits = built_file("habits.elf");
const std::vector<std::string> both_habits{habits, built_file("habits_unoptimized.elf")};

TEST_F(PairCosim, TheExampleAgreesToTheCycleHoweverItRuns) {
    for (const std::string option : {"--quantum=7", "--engine=interp", "--check-protocol"}) {
        const Outcome outcome = expect_end(
            {"cosim", keystream, "--tolerance=0", option}, 0,
            "18 chacha register reads with the model; 17 chacha register writes with the model; "
            "64 chacha written bytes with the model; 1 interrupt with the model");
        EXPECT_THAT(outcome.out, HasSubstr("begin with f3514f22 and 9f74a669"));
        EXPECT_EQ(outcome.number("/timing/interrupts/chacha.irq/rtl_cycles"), 2 + 81 + 2 * 16);
        EXPECT_EQ(outcome.number("/tlm_cycles"),
                  expect_end({"run", keystream}, 0, "").number("/cycles"));
        EXPECT_EQ(outcome.number("/rtl_cycles"),
                  expect_end({"run", keystream, "--rtl=chacha"}, 0, "").number("/cycles"));
    }
}

TEST_F(PairCosim, AWrongValueComesWithRegisterLineAndWaveform) {
    set_board(Bug::wrong_word_read);
    const Outcome outcome =
        expect_end({"cosim", keystream}, 1,
                   "chacha.data, cycle [0-9]+: the value read is 0x[0-9a-f]{8} on TLM, but "
                   "0x[0-9a-f]{8} with RTL\nThe access is at\n.* in chacha_read_block at "
                   ".*driver.c:19\n.* in main at .*keystream.c");
    EXPECT_EQ(outcome.text("/difference/register"), "chacha.data");
    EXPECT_EQ(outcome.number("/difference/line"), 19);
    EXPECT_GT(file_size(folder / outcome.text("/difference/waveform")), 1000);
}

TEST_F(PairCosim, EachCheckFailsOnItsBug) {
    for (const auto& [bug, message] : std::vector<std::pair<Bug, std::string>>{
             {Bug::wrong_word_stored,
              "byte 29 of those that it writes is 0x.. at 0x8.* on TLM, but .*\nThe write before "
              "it is at\n.* in chacha_start_store"},
             {Bug::wrong_address, "byte 37 of those that it writes"},
             {Bug::no_interrupt,
              "interrupt 1 is that of chacha .source 20. on TLM, but missing with RTL.*"
              "chacha_start_store.*Later: the run with RTL was stopped"},
             {Bug::late_interrupt,
              "interrupt 1 comes 115 cycles after the write before it on TLM and 123 with RTL, "
              "which differ by 6.5%, more than chacha's tolerance of 1%"},
             {Bug::interrupt_while_disabled, "interrupt 1 "},
             {Bug::busy_for_ever,
              "chacha.status, .* 0x00000003 .the last of [0-9,]+ polls. with RTL; they differ in "
              "busy.*driver.c:16"},
             {Bug::wait_states, "cycles on TLM and .* more than chacha's tolerance of 1%"},
             {Bug::assertion, "a planted assertion"}}) {
        set_board(bug);
        expect_end({"cosim", keystream}, 1, message);
    }
}

TEST_F(PairCosim, TheToleranceHoldsForEachRegionAndInterrupt) {
    set_board(Bug::late_interrupt, usual_keys + "tolerance = 6.6");
    expect_end({"cosim", keystream}, 0, "3 cycle counts");
    expect_end({"cosim", keystream, "--set=chacha.tolerance=6.4"}, 1, "interrupt 1 comes");
    expect_end({"cosim", keystream, "--tolerance=6"}, 1, "more than the --tolerance of 6%");

    set_board(Bug::wait_states, usual_keys + "tolerance = 4");
    expect_end({"cosim", keystream}, 1, "pqvp: encrypt: .* chacha's tolerance of 4%");
}

TEST_F(PairCosim, OneBlocksToleranceDoesNotExcuseAnother) {
    set_board(Bug::none, "tolerance = 90", table("other", 1, Bug::wait_states, ""));
    expect_end({"cosim", habits}, 1, "sign: .* other's tolerance of 1%", "t");
}

TEST_F(PairCosim, InterruptsMustComeInTheSameOrder) {
    const std::string other = table("other", 1, Bug::none, "tolerance = 100");
    set_board(Bug::none, "tolerance = 100", other);
    expect_end({"cosim", habits}, 0, "2 interrupts", "r");
    set_board(Bug::late_interrupt, "tolerance = 100", other);
    expect_end({"cosim", habits}, 1,
               "interrupt 1 is that of chacha .source 20. on TLM, but that of other", "r");
}

TEST_F(PairCosim, APollingLoopCountsAsItsLastRead) {
    set_board(Bug::slow_to_end, "exempt = [0x10]\ntolerance = 100");
    for (const std::string& elf : both_habits) {
        expect_end({"cosim", elf}, 0, " 24 chacha register reads", "w");
    }
}

TEST_F(PairCosim, ALoopMayPollTwoRegistersInTurn) {
    folder.write("chacha.rdl", "addrmap x { reg { field {} f[32]; dontcompare; } up @ 0x10; };");
    set_board(Bug::slow_to_end, "registers = 'chacha.rdl'\ntolerance = 100");
    for (const std::string& elf : both_habits) {
        expect_end({"cosim", elf}, 0, " 3 chacha register reads", "2");
    }
}

TEST_F(PairCosim, EachReadOfAFifoCounts) {
    set_board(Bug::wrong_word_read, "");
    for (const std::string& elf : both_habits) {
        for (const char* habit : {"c", "m", "s"}) {
            expect_end({"cosim", elf}, 1, "chacha.0x8, cycle [0-9]+: the value read", habit);
        }
    }
}

TEST_F(PairCosim, AnExemptValueIsStillSeenOnTheConsole) {
    expect_end({"cosim", habits}, 1, "line 1 of the console", "u");
    set_board(Bug::none, "registers = 'chacha.rdl'");
    expect_end({"cosim", habits}, 1, "chacha.uptime, cycle", "u");
}

TEST_F(PairCosim, RunSaysThatItDidNotCompareTheValues) {
    set_board(Bug::wrong_word_read);
    const Outcome outcome = expect_end({"run", keystream, "--rtl=chacha"}, 0,
                                       "chacha .RTL. was checked only against its bus protocol");
    EXPECT_EQ(outcome.number("/blocks/chacha/checked"), 0);
    EXPECT_EQ(outcome.text("/not_checked/0"), "chacha");
    expect_end({"run", keystream, "--rtl=chacha", "--check"}, 125, "pqvp cosim does");
}

TEST_F(PairCosim, ABlockThatIsNeverUsedIsNoPass) {
    expect_end({"cosim", habits}, 125, "no RTL to compare with", "-");
    expect_end({"cosim", habits, "--rtl=chacha"}, 125, "no RTL to compare with", "-");
}

TEST_F(PairCosim, AWrongKeyIsRefusedWithItsLine) {
    folder.write("broken.rdl", "addrmap x {\n reg { field {} f; } r\n};");
    folder.write("far.rdl", "addrmap x { reg { field {} f; } far @ 0x1000; };");
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {"registers = 'none.rdl'", "board.toml:7: there is no file .*none.rdl"},
             {"registers = 'broken.rdl'", "board.toml:2: .* does not compile:\n.*broken.rdl:[23]"},
             {"registers = 'far.rdl'", "far, at 0x1000, lies beyond its `size`"},
             {"registers = 'chacha.rdl'\nexempt = 'uptim'", "register 'uptim'.*uptime"},
             {"exempt = ['uptime']", "names only beside `registers`"},
             {"exempt = [0x1000]", "not the offset of a word"},
             {"tolerance = -1", "board.toml:7: expected a number"},
             {"settle_cycles = 0", "board.toml:7: settle_cycles must be"},
             {"[sram]\ntype = 'stub'\nbase = 0x1200_0000\ntolerance = 1", "sram has no RTL"}}) {
        set_board(Bug::none, keys);
        expect_end({"cosim", keystream}, 125, message);
    }
}

using NightlyPairCosim = ChachaBoard;

TEST_F(NightlyPairCosim, TheCpuMayBeRtlToo) {
    set_board(Bug::slow_to_end, "exempt = [0x10]\ntolerance = 100");
    expect_end({"cosim", habits, "--rtl=chacha,cpu"}, 0, " 24 chacha register reads", "w");
    set_board(Bug::wrong_word_read);
    expect_end({"cosim", keystream, "--rtl=chacha,cpu"}, 1, "chacha.data, .*driver.c:19");
}

TEST_F(NightlyPairCosim, TheWholeSocMayBeRtl) {
    // The RTL top has no port for another manager.
    std::string rtl = std::regex_replace(rtl_with_bugs(), std::regex{".*put .* M_P.*\n"}, "");
    rtl.insert(rtl.find("  localparam"),
               "logic M_PSEL, M_PENABLE, M_PWRITE, M_PREADY = 1, M_PSLVERR = 0;"
               "logic [31:0] M_PADDR, M_PWDATA, M_PRDATA = 0;");
    rtl_file = folder.write("chacha.sv", rtl);
    set_board(Bug::slow_to_end, "exempt = [0x10]\ntolerance = 100");
    expect_end({"cosim", habits, "--rtl=all"}, 0, " 24 chacha register reads", "w");
    set_board(Bug::wrong_word_read);
    expect_end({"cosim", habits, "--rtl=all"}, 1, "chacha.data, .*habits.c", "c");
}

}  // namespace
}  // namespace pqvp::test
