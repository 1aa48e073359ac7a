#include <gmock/gmock.h>

#include <random>

#include "base/files.h"
#include "platform/studies/sweep/pareto.h"
#include "platform/studies/sweep/report.h"
#include "tests/support/browser.h"
#include "tests/support/skip.h"

namespace pqvp::test {
namespace {

using platform::Ending;
using testing::HasSubstr;

TEST(Pareto, KeepsExactlyThePointsThatNoneBeats) {
    std::mt19937 random{1};
    platform::Sweep sweep{{"a.b"}};
    for (int i = 0; i < 300; ++i) {
        sweep.points.push_back(
            {.scheme = i % 2 == 0 ? "even" : "odd",
             .ending = i % 7 == 0 ? Ending::error : Ending::pass,
             .cycles = random() % 9,
             .area = platform::Area{.luts = random() % 9, .dsps = random() % 9}});
    }
    mark_pareto_front(sweep);
    for (const platform::Point& point : sweep.points) {
        const bool beaten = std::ranges::any_of(sweep.points, [&](const platform::Point& rival) {
            const auto sum = [](const auto& p) { return p.cycles + p.area->luts + p.area->dsps; };
            return rival.ran() && rival.scheme == point.scheme && rival.cycles <= point.cycles &&
                   rival.area->luts <= point.area->luts && rival.area->dsps <= point.area->dsps &&
                   sum(rival) < sum(point);
        });
        EXPECT_EQ(point.on_front, point.ran() && !beaten);
    }
}

TEST(Csv, KeepsTextFromBecomingAFormula) {
    const platform::Sweep sweep{
        {"a.b"}, {{.scheme = "x", .values = {1}, .ending = Ending::error, .note = "=1+\"2\",3"}}};
    EXPECT_THAT(sweep_csv(sweep), HasSubstr("x,1,illegal,,,,,,,0,,\"'=1+\"\"2\"\",3\",\"\"\r\n"));
}

TEST(Sweep, ListsIllegalPointsAndDrawsTheRest) {
    const ScratchDir folder;
    const Outcome outcome =
        run_pqvp({"sweep", "kummer", "--vary=hecc.width=34, 35,136", "--vary=hecc.multipliers=1,2",
                  "--html=p.html", "--csv=p.csv"},
                 {.folder = folder.path()});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("illegal: kummer hecc.width=35 hecc.multipliers=1: "));
    EXPECT_THAT(outcome.text("/points/2/note"), HasSubstr("must be 34, 68 or 136"));
    EXPECT_EQ(outcome.text("/points/5/command"),
              "pqvp kat kummer --set hecc.width=136 --set hecc.multipliers=2");
    EXPECT_EQ(outcome.number("/points/5/cycles"),
              run_pqvp({"kat", "kummer"}).number("/regions/scalarmult/max"));
    EXPECT_EQ(outcome.text("/points/5/front"), "true");
    EXPECT_EQ(std::ranges::count(read_file(folder / "p.csv", 1 << 20), '\n'), 7);
    EXPECT_THAT(
        render(folder / "p.html"),
        testing::ContainsRegex(R"(<circle [^>]*"front"><title>[0-9,]+ cycles: pqvp kat kummer)"));
}

TEST(Sweep, ConfirmsItsFrontOnRtl) {
    const Outcome outcome = run_pqvp(
        {"sweep", "lightsaber", "--vary=polymul.multipliers=7", "--confirm", "--tolerance=0"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.number("/points/0/rtl_cycles"), outcome.number("/points/0/cycles"));
}

TEST(Sweep, WithoutYosysStillGivesCycles) {
    const Outcome outcome = run_pqvp({"sweep", "lightsaber", "--vary=dma.fifo_depth=2,8", "--area"},
                                     {.environment = {{"PATH", "/nowhere"}}});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_GT(outcome.number("/points/1/cycles"), 0);
    EXPECT_THAT(outcome.out, HasSubstr("conda-forge yosys"));
}

TEST(Sweep, RefusesBadVariationsAtOnce) {
    std::string many = "1";
    for (int i = 2; i < 400; ++i) {
        many += "," + std::to_string(i);
    }
    for (const auto& [variation, message] :
         std::map<std::string, std::string>{{"hecc.widht=34", "did you mean 'width'"},
                                            {"hecc.width=wide", "--vary hecc.width=wide: "},
                                            {"hecc.width=", "there is no value"},
                                            {"hecc.adders=1", "is varied twice"},
                                            {"hecc.width=" + many, "limit of 100,000"}}) {
        const Outcome outcome =
            run_pqvp({"sweep", "kummer", "--vary", "hecc.adders=" + many, "--vary", variation});
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(run_pqvp({"sweep", "kummer", "--vary=hecc.width=35"}).status, 125);
}

class Synthesis : public testing::Test {
protected:
    void SetUp() override {
        if (run_program({"sh", "-c", "yosys -p 'help read_slang' | grep -q -e --top"}).status !=
            0) {
            SKIP_FOR_WANT_OF("Yosys with read_slang");
        }
    }

    ScratchDir cache;
    Launch with_empty_cache{.environment = {{"PQVP_CACHE_DIR", cache.path()}}};
};

using NightlySynthesis = Synthesis;

TEST_F(Synthesis, CountsEachKindOfCellAndIsCached) {
    ScratchDir rtl;
    rtl.write("uart.sv", R"(
        module uart(input clk, open, input [9:0] at, input [15:0] a, b,
                    output logic [15:0] q, output [31:0] product, output logic held, parity);
          logic [15:0] memory[1024];
          always_ff @(posedge clk) begin memory[at] <= a; q <= memory[at]; parity <= ^{a, b}; end
          assign product = a * b;
          always_latch if (open) held = a[0];
        endmodule)");
    const std::vector<std::string> command{"area", "uart",
                                           "--rtl-source=uart=" + rtl.path().string()};
    const Outcome outcome = run_pqvp(command, with_empty_cache);
    ASSERT_EQ(outcome.status, 0) << outcome;
    for (const std::string figure : {"flip_flops", "dsps", "block_rams", "latches"}) {
        EXPECT_EQ(outcome.number("/area/uart/" + figure), 1) << figure;
    }
    EXPECT_GE(outcome.number("/area/uart/luts"), 7);
    EXPECT_GE(outcome.number("/area/uart/depth"), 2);

    std::vector<std::string> in_no_time = command;
    in_no_time.emplace_back("--area-seconds=0.001");
    EXPECT_EQ(run_pqvp(in_no_time, with_empty_cache).out, outcome.out);
}

TEST_F(Synthesis, APointPastALimitHasNoArea) {
    for (const std::string limit : {"--area-seconds=0.01", "--area-memory=20"}) {
        const Outcome outcome = run_pqvp(
            {"sweep", "kummer", "--vary=hecc.adders=1", "--area", limit}, with_empty_cache);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.text("/points/0/area"), "null");
        EXPECT_THAT(outcome.text("/points/0/note"), HasSubstr(limit.substr(0, limit.find('='))));
    }
}

TEST_F(NightlySynthesis, NoBlockHasALatch) {
    const Outcome outcome = run_pqvp({"area", "all"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.text("/area"), testing::Not(testing::ContainsRegex(R"("latches":[1-9])")));
}

TEST_F(NightlySynthesis, SikeKeepsWithinThePublishedDspBlocks) {
    EXPECT_LE(run_pqvp({"area", "sike"}).number("/area/sike/dsps"), 512);
    EXPECT_LE(run_pqvp({"area", "sike", "--set=sike.bits=503"}).number("/area/sike/dsps"), 264);
}

}  // namespace
}  // namespace pqvp::test
