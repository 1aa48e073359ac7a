#include <fmt/core.h>
#include <gmock/gmock.h>

#include "../netlist/probe_board.h"

namespace pqvp::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using Options = std::vector<std::string>;

/// `keys` begin in line 9 of the board.
std::string gadget(const std::string& keys = "bus = ['apb', 'obi']") {
    return fmt::format(
        "[probe]\nbase = 0x1100_0000\nirq = 20\n[probe.rtl]\ntop = 'gadget'\nfiles = ['{}']\n"
        "parameters = {{ Offset = \"16'd7\" }}\n{}\n",
        (source_dir() / "tests/platform/attach/ip/gadget.sv").string(), keys);
}

void expect_figures(const std::string& tables, const std::string& experiments,
                    const std::string& figures, const Options& options = {}) {
    const Outcome outcome = run_probe(tables, experiments, options);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.out, figures) << tables;
}

class AnyWayOfRunningRtl : public testing::TestWithParam<Options> {};

// APB's two cycles are those of our own devices: an access takes 5, and one more is rdcycle's. The
// count starts at the access's last edge, which is two cycles after a model's would.
TEST_P(AnyWayOfRunningRtl, AccessesAndInterruptsLandInTheirCycles) {
    for (const char* keys : {"bus = 'apb'", "bus = 'apb'\nbusy = 'busy_o'", "bus = ['apb', 'obi']",
                             "bus = 'apb'\nirq_n = 'quiet_n'"}) {
        expect_figures(gadget(keys), "w0 w1 w500 s100 s101 s20000 i50 i51",
                       "6 7 506 106 107 20006 49 50 ", GetParam());
    }
}

TEST_P(AnyWayOfRunningRtl, ItsManagerReachesMemoryAndDevices) {
    expect_figures(gadget() + "[far]\ntype = 'stub'\nbase = 0x1200_0000\nvalue = 77\n",
                   fmt::format("b50 b52 a{} r40", 0x1200'0000), "75 74 6 77 ", GetParam());
}

INSTANTIATE_TEST_SUITE_P(UserRtl, AnyWayOfRunningRtl,
                         testing::Values(Options{}, Options{"--engine", "interp", "--quantum", "7"},
                                         Options{"--check-protocol"}));

TEST(UserRtl, ADividerSlowsItsClockAndAnIdleSignalStopsIt) {
    const auto edges = [](const std::string& keys) {
        const Outcome outcome = run_probe(gadget("bus = 'apb'\n" + keys), "r44");
        return std::stod(outcome.out);
    };
    const double all = edges("");
    EXPECT_GT(all, 1000);
    EXPECT_NEAR(edges("clock_divider = 4"), all / 4, 2);
    EXPECT_EQ(edges("busy = 'busy_o'"), 17);
    EXPECT_NEAR(std::stod(run_probe(gadget("bus = 'apb'\nclock_divider = 4"), "s1000").out), 4010,
                6);
}

TEST(UserRtl, InputsAreTiedOrListed) {
    EXPECT_THAT(run_probe(gadget(), "").err,
                HasSubstr("probe: these inputs stay 0: in_tdata, in_tvalid, out_tready, straps\n"));
    expect_figures(gadget("bus = 'apb'\ntie = { straps = '0x2a_0000_0000_0000' }"), "r36", "42 ");
    const Outcome part = run_probe(gadget("bus = 'apb'\ntie = { 'straps[55:49]' = 3 }"), "r36");
    EXPECT_EQ(part.out, "6 ");
    EXPECT_THAT(part.err, HasSubstr("the rest of straps"));
}

TEST(UserRtl, AResetThatSeemsInvertedIsPointedOut) {
    const auto errors = [](const char* key) {
        return run_probe(gadget(fmt::format("bus = 'apb'\n{} = 'PRESETn'", key)), "").err;
    };
    EXPECT_THAT(errors("reset"), HasSubstr("PRESETn is driven as active high"));
    EXPECT_THAT(errors("reset_n"), testing::Not(HasSubstr("active high")));
}

TEST(UserRtl, AnInterruptCanHaveASourceOfItsOwn) {
    std::string tables = gadget("bus = 'apb'\nirq = { irq_o = 20, busy_o = 21 }");
    tables.replace(tables.find("irq = 20"), 8, "irq = 21");
    expect_figures(tables, "s100", "106 ");
}

TEST(UserRtl, WithAModelItRunsOnlyWhenAskedFor) {
    std::string tables = gadget();
    tables.insert(tables.find("base"), "PLUGIN\n");
    expect_figures(tables, "s100", "104 ");
    const Outcome outcome = run_probe(tables, "s100", {"--rtl", "probe"});
    EXPECT_EQ(outcome.out, "106 ");
    EXPECT_EQ(outcome.text("/blocks/probe/impl"), "rtl");
}

TEST(UserRtl, ItsStreamsJoinTheDmaEngine) {
    ScratchDir scratch;
    for (const char* keys : {"", "busy = 'busy_o'", "busy = 'busy_o'\nclock_divider = 3"}) {
        const std::string board = scratch.write(
            "b.toml",
            "format = 1\n" + gadget("bus = ['apb', 'axi4-stream']\n" + std::string{keys}));
        for (const char* option : {"--timing=exact", "--timing=loose", "--check-protocol"}) {
            const Outcome outcome =
                run_pqvp({"run", build_dir() / "tests/platform/attach/attached_streams.elf",
                          "--board", board, "--max-cycles", "100000", option});
            EXPECT_EQ(outcome.out, "7 5007 10007 8 5008 10008 ") << keys << option << outcome;
        }
    }
}

TEST(UserRtl, ItsFaultEndsTheRun) {
    for (const auto& [experiment, message] :
         {std::pair{"t0", "probe .RTL., cycle [0-9]+: .*gadget.sv:[0-9]+: .*told to fail"},
          {"h0", "port apb does not answer: the write of 0x0 to offset 0x20 has waited on PREADY"},
          {"a4 r0",
           "port mem has no signal for an error, and the read of 0x00000004 has failed"}}) {
        const Outcome outcome = run_probe(gadget(), experiment);
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, ContainsRegex(message));
    }
    EXPECT_THAT(run_probe(gadget(), "r64").err, HasSubstr("load access fault"));
}

TEST(UserRtl, AMistakeIsRefusedWithItsLineAndTheCandidates) {
    for (const auto& [keys, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"", "5: probe: it needs a `bus`; it has .*the apb subordinate with 'PADDR'"},
             {"bus = 'abp'", "9: unknown bus 'abp'"},
             {"bus = 'ahb-lite'", "9: probe: it has no ahb-lite port, but .*the apb subordinate"},
             {"bus = 'apb'\nclock = 'CLK'", "10: probe: unknown input 'CLK'; did you mean 'PCLK'"},
             {"bus = 'apb'\nirq = 'PSEL'", "10: probe: 'PSEL' must be an output"},
             {"bus = 'apb'\nreset = 'straps'", "10: probe: 'straps' has 80 bits"},
             {"bus = 'apb'\nports = { padr = 'PADDR' }", "10: probe: unknown role 'padr'.*'paddr'"},
             {"bus = 'apb'\nports = { paddr = 'ADDR' }", "10: probe: unknown pin 'ADDR'.*'PADDR'"},
             {"bus = 'apb'\nports = { pwdata = 'in_tdata' }", "10: probe: 'in_tdata' has 16 bits"},
             {"bus = 'apb'\ntie = { PSEL = 1 }",
              "9: probe: .* has no psel; .*choose from .*in_tvalid"},
             {"bus = 'apb'\ntie = { in_tvalid = 2 }", "10: probe: the value does not fit"},
             {"bus = 'apb'\ntie = { 'straps[80]' = 0 }", "10: probe: .* no part of straps.79:0."},
             {"bus = 'apb'\nclock = 'PCLK'\ntie = { PCLK = 1 }",
              "10: probe: .*'PCLK' has two jobs"},
             {"bus = 'obi'", "2: probe: it has no subordinate port"},
             {"bus = 'apb'\nclokc = 'PCLK'", "10: unknown key 'clokc'; did you mean 'clock'"},
             {"bus = 'apb'\nread_latency = 1", "5: `read_latency` is for the bus sram"},
             {"bus = 'apb'\nirq = { irq_o = 10 }", "2: uart and probe share the interrupt source"},
             {"bus = 'apb'\n[uart.rtl]\ntop = 'a'\nfiles = 'a.v'",
              "10: uart cannot have a table"}}) {
        const Outcome outcome = run_probe(gadget(keys), "");
        EXPECT_EQ(outcome.status, 125) << outcome;
        EXPECT_THAT(outcome.err, ContainsRegex("b.toml:" + message));
    }
}

}  // namespace
}  // namespace pqvp::test
