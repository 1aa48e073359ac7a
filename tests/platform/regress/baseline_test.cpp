#include <fmt/core.h>

#include <list>

#include "workspace.h"

namespace pqvp::test {
namespace {

class Baseline : public Workspace {
protected:
    void update() { ASSERT_EQ(regress({"--baseline=base.json", "--update-baseline"}).status, 0); }
};

TEST_F(Baseline, IsNotUpdatedAtTheCostOfItsComments) {
    write_suite(parrot("a", "ok"));
    update();
    const std::string text = "// Agreed at the review.\n" + content("base.json");
    folder.write("base.json", text);
    EXPECT_EQ(regress({"--baseline=base.json"}).status, 0);

    const Outcome refused = regress({"--baseline=base.json", "--update-baseline"});
    EXPECT_EQ(refused.status, 125);
    EXPECT_THAT(refused.err, HasSubstr("would lose its comments"));
    EXPECT_EQ(content("base.json"), text);
}

TEST_F(Baseline, CatchesGrowth) {
    write_suite(parrot("a", "ok"));
    EXPECT_EQ(regress({"--baseline=base.json"}).status, 125);
    update();
    const Outcome same = regress({"--baseline=base.json", "--tolerance=0"});
    EXPECT_EQ(same.status, 0);
    EXPECT_THAT(same.err, HasSubstr("3 figures with the baseline"));

    take_firmware("grown_parrot.elf");
    const Outcome grown = regress({"--baseline=base.json", "--tolerance=0"});
    EXPECT_EQ(grown.status, 1);
    for (const std::string figure : {"cycles", "stack_bytes", "code_bytes"}) {
        EXPECT_THAT(of_case(grown, 0, "message"), HasSubstr(figure + " grew from"));
    }
    EXPECT_NEAR(static_cast<double>(grown.number("/cases/0/figures/stack_bytes")), 4100, 100);
    EXPECT_THAT(run_program({"sh", "-c", of_case(grown, 0, "command")}).out,
                HasSubstr("\"stack_bytes\":" + of_case(grown, 0, "figures/stack_bytes")));
    EXPECT_EQ(regress({"--baseline=base.json", "--tolerance=10000"}).status, 0);

    folder.write(
        "base.json",
        "\xef\xbb\xbf{\"pqvp_baseline\": 1,\r\n\"cases\": {\"a/parrot.elf\": {\"cycles\": 9}}}");
    EXPECT_THAT(regress({"--baseline=base.json"}).out, HasSubstr("cycles grew from 9 to"));
}

TEST_F(Baseline, MayBeEditedByHand) {
    write_suite(parrot("a", "ok"));
    folder.write("base.json", R"({"pqvp_baseline": 1.0, "cases": {
        // The line after this case was deleted.
        "a/parrot.elf": {"cycles": 9.0},
    }})");
    EXPECT_THAT(regress({"--baseline=base.json"}).out, HasSubstr("cycles grew from 9 to"));
}

TEST_F(Baseline, ThatMatchesNoCaseIsAnError) {
    write_suite(parrot("old", "ok"));
    update();
    write_suite(parrot("new", "ok"));
    const Outcome outcome = regress({"--baseline=base.json"});
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("figures for none of the cases, such as 'new/parrot.elf'"));
    EXPECT_THAT(content("pqvp-results/suite/junit.xml"), HasSubstr("figures for none"));

    folder.write("base.json", R"({"pqvp_baseline": 1, "cases": {"new/parrot.elf": {}}})");
    EXPECT_EQ(regress({"--baseline=base.json"}).status, 125);
}

TEST_F(Baseline, EveryReportMentionsTheCasesThatItLacks) {
    write_suite(parrot("old", "ok"));
    update();
    write_suite(parrot("old", "ok") + parrot("new", "ok"));
    const Outcome outcome = regress({"--baseline=base.json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("2 cases: 2 pass; 1 not in the baseline."));
    EXPECT_EQ(of_case(outcome, 0, "message"), "");
    for (const std::string report : {"junit.xml", "summary.md", "index.html", "results.json"}) {
        EXPECT_THAT(content("pqvp-results/suite/" + report), HasSubstr("not in the baseline"));
    }
}

TEST_F(Baseline, AnUpdateKeepsOtherCasesAndThoseThatFail) {
    const std::string others = R"("b/parrot.elf": {"cycles":7},
  "of another suite": {"cycles":9})";
    folder.write("base.json",
                 R"({"pqvp_baseline": 1, "cases": {"a/parrot.elf": {"old": 1},)" + others + "}}");
    write_suite(parrot("a", "ok") + parrot("b", "trap"));
    EXPECT_EQ(regress({"--baseline=base.json", "--update-baseline"}).status, 1);
    EXPECT_THAT(content("base.json"),
                testing::AllOf(HasSubstr(others), HasSubstr("stack_bytes"), Not(HasSubstr("old"))));
}

TEST_F(Baseline, ShardsUpdateItAtOnce) {
    constexpr int count = 12;
    write_suite(parrot("a", "ok", "seed = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]"));
    std::list<Program> shards;
    for (int i = 1; i <= count; ++i) {
        shards.emplace_back(Words{pqvp_path(), "regress", "suite.toml", "--baseline=base.json",
                                  "--update-baseline", fmt::format("--shard={}/{}", i, count)},
                            launch);
    }
    for (Program& shard : shards) {
        EXPECT_EQ(shard.finish().status, 0);
    }
    EXPECT_THAT(regress({"--baseline=base.json"}).err, HasSubstr("36 figures with the baseline"));
}

}  // namespace
}  // namespace pqvp::test
