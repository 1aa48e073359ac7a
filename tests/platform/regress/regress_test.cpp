#include <csignal>

#include "tests/support/browser.h"
#include "tests/support/edited_rtl.h"
#include "workspace.h"

namespace pqvp::test {
namespace {

using Regress = Workspace;

TEST_F(Regress, TheSmokeSuitePasses) {
    const Outcome outcome = run_pqvp({"regress"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("35 cases: 35 pass."));
}

TEST(NightlyRegress, TheNightlySuitePasses) {
    const Outcome outcome = run_pqvp({"regress", "nightly"});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(Regress, ExpandsAMatrixAndFiltersAndShardsIt) {
    write_suite(R"([[test]]
        scheme = ["saber", "kummer"]
        impl = "hw"
        rtl = ["none", "keccak, polymul"]
        parameters.polymul.multipliers = [16, 64]
        seed = 7)");
    EXPECT_EQ(regress({"--list", "--filter=KUMMER*=64*", "--filter=saber/hw/rtl=none"}).out,
              "kat/saber/hw/rtl=none/polymul.multipliers=16/seed=7\n"
              "kat/saber/hw/rtl=none/polymul.multipliers=64/seed=7\n");
    EXPECT_EQ(regress({"--list", "--filter=*kummer*", "--shard=2/3"}).out,
              "kat/kummer/hw/rtl=none/polymul.multipliers=64/seed=7\n");
    for (const std::string selection : {"--filter=nothing", "--shard=9/9", "--shard=0/2"}) {
        EXPECT_EQ(regress({selection}).status, 125) << selection;
    }
    EXPECT_THAT(
        run_pqvp({"regress", "nightly", "--list"}).out,
        testing::AllOf(HasSubstr("soc/sikep751/hw/rtl=all"), HasSubstr("secrets/mldsa44/sw"),
                       testing::Not(HasSubstr("secrets/mldsa44/ks2")),
                       testing::Not(HasSubstr("secrets/lms"))));
}

TEST_F(Regress, AParameterThatIsAPathIsRelativeToTheSuite) {
    folder.write("slow.toml", "format = 1\n[cycles]\nload = 50");
    write_suite(parrot("a", "ok", "parameters.cpu.core = ['pqvp', 'slow.toml']"));
    const Outcome outcome = run_pqvp({"regress", folder / "suite.toml"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(of_case(outcome, 1, "name"), "a/parrot.elf/cpu.core=slow.toml");
    EXPECT_GT(outcome.number("/cases/1/figures/cycles"), outcome.number("/cases/0/figures/cycles"));
}

TEST_F(Regress, AParameterOfRtlKeepsItsLetterCase) {
    folder.write("b.toml", "format = 1\n[ip]\n[ip.rtl]\ntop = 'ip'\nfiles = 'ip.sv'\nbus = 'apb'");
    write_suite(parrot("a", "ok",
                       "board = 'b.toml'\ntimeout = '2.5'\n"
                       "parameters = { IP.rtl.Width = 8, 'ip.RTL.Depth' = 2 }"));
    EXPECT_EQ(regress({"--list"}).out, "a/parrot.elf/board=b.toml/ip.rtl.Width=8/ip.rtl.Depth=2\n");
}

TEST_F(Regress, ReportsEachWayOfEndingAndGoesOn) {
    write_suite(parrot("a", "hello there", "expect = ['hello', 'there']") +
                parrot("b", "hello there", "expect = ['there', 'hello']") + parrot("c", "trap") +
                parrot("d", "spin", "max_cycles = 1e5") + parrot("e", "spin", "timeout = 0.2") +
                parrot("f", "rubbish", "status = 3") + parrot("g", "fine", "status = 3") +
                "[[test]]\nelf = 'missing.elf'");
    const Outcome outcome = regress();
    EXPECT_EQ(outcome.status, 1);
    for (int i = 0; const std::string status :
                    {"pass", "fail", "crash", "limit", "limit", "pass", "fail", "error"}) {
        EXPECT_EQ(of_case(outcome, i++, "status"), status) << outcome;
    }
    EXPECT_THAT(content("pqvp-results/suite/junit.xml"),
                HasSubstr(R"(tests="8" failures="5" errors="1" skipped="0")"));
    const Outcome repeated = run_program({"sh", "-c", of_case(outcome, 2, "command")});
    EXPECT_EQ(repeated.status, 123);
    EXPECT_EQ(repeated.err, content(of_case(outcome, 2, "log")));
}

TEST_F(Regress, TellsAHungCaseFromAKilledOne) {
    write_suite(parrot("frozen", "spin", "timeout = 2") + parrot("shot", "spin") +
                parrot("z", "ok"));
    Program runner = start_regress({"--jobs=2"});
    kill(await_process("frozen"), SIGSTOP);
    kill(await_process("shot"), SIGKILL);
    EXPECT_THAT(runner.finish().out, HasSubstr("3 cases: 1 pass, 1 killed, 1 hung"));
}

TEST_F(Regress, ResumesAfterItsRunnerIsKilled) {
    write_suite(parrot("first", "ok") + parrot("second", "spin"));
    Program runner = start_regress({"--jobs=1"});
    await([&] { return process_of("second") != 0; });
    EXPECT_THAT(regress().err, HasSubstr("another run is using this folder"));
    runner.signal(SIGKILL);
    runner.finish();
    await([&] { return process_of("second") == 0; });

    write_suite(parrot("first", "ok") + parrot("second", "ok"));
    const Outcome resumed = regress({"--resume"});
    EXPECT_THAT(resumed.out, testing::AllOf(Not(HasSubstr("first")), HasSubstr("2 cases: 2 pass")));
    take_firmware("grown_parrot.elf");
    EXPECT_THAT(regress({"--resume"}).out, HasSubstr("first")) << "its firmware has changed";
}

TEST_F(Regress, CtrlCLeavesReportsAndNoProcess) {
    write_suite(parrot("first", "ok") + parrot("second", "spin") + parrot("third", "ok"));
    Program runner = start_regress({"--jobs=1", "--junit=junit.xml"});
    await([&] { return process_of("second") != 0; });
    runner.signal(SIGINT);
    EXPECT_EQ(runner.finish().status, 130);
    EXPECT_EQ(process_of("second"), 0);
    EXPECT_THAT(content("junit.xml"), HasSubstr(R"(failures="0" errors="0" skipped="2")"));
    EXPECT_THAT(content("out.json"), HasSubstr(R"("status":"interrupted")"));
}

TEST_F(Regress, ConsoleTextStaysText) {
    write_suite(parrot("<b>*x*|", "rubbish"));
    EXPECT_EQ(regress({"--junit=j.xml", "--html=p.html", "--markdown=s.md"}).status, 1);
    const std::string text = "</pre>]]>&amp;\n```\n# x[31m end\n";
    EXPECT_EQ(run_program({"python3", "-c",
                           "import xml.etree.ElementTree as x;"
                           "print(x.parse('j.xml').find('.//system-out').text, end='')"},
                          launch)
                  .out,
              "rubbish\n" + text);
    EXPECT_THAT(
        render(folder / "p.html"),
        testing::AllOf(HasSubstr("&lt;/pre&gt;]]&gt;&amp;amp;\n```\n# x[31m end"),
                       HasSubstr("<dd>pqvp regress "), HasSubstr("<dt>board</dt><dd>virt</dd>")));
    EXPECT_THAT(content("s.md"), HasSubstr("\n    </pre>]]>&amp;\n    ```\n    # x[31m end\n"));
    EXPECT_THAT(content("s.md"), HasSubstr("## fail: &#60;b&#62;&#42;x&#42;&#124;/"));
}

TEST_F(Regress, AFailureInRtlComesWithItsReplayAndItsWaveform) {
    const EditedRtl rtl{"sort",
                        {{"sort.sv", ".WipeSteps    (Capacity)", ".WipeSteps (Capacity + 1)"}}};
    write_suite("[[test]]\nblock = 'sort'\nrtl_source.sort = '" + rtl.path().string() + "'");
    const Outcome outcome = regress();
    EXPECT_THAT(of_case(outcome, 0, "message"), HasSubstr("done comes late"));
    EXPECT_GT(content(of_case(outcome, 0, "waveform")).size(), 1000);
    EXPECT_EQ(run_pqvp({"replay", of_case(outcome, 0, "replay")}).status, 1);
}

TEST_F(Regress, ReadsASuiteAsPeopleSaveIt) {
    folder.write(
        "suite.toml",
        "\xef\xbb\xbf# Ours\r\n\r\nFormat = 1\r\n[[Test]]\r\nSCHEME = 'Saber'\r\nImpl = 'SW'");
    EXPECT_EQ(regress({"--list"}).out, "kat/saber/sw\n");
}

TEST_F(Regress, AMistakeInASuiteNamesItsLine) {
    std::string many = "[0";
    for (int i = 1; i < 400; ++i) {
        many += ", " + std::to_string(i);
    }
    std::string deep_key = "a = 1";
    for (int i = 0; i < 200; ++i) {
        deep_key.insert(0, "a.");
    }
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {"sheme = 'saber'", ":3: unknown key 'sheme'; did you mean 'scheme'"},
             {"scheme = ['saber',\n'sabre']", ":4: unknown scheme 'sabre'"},
             {"scheme = 'saber'\nexcept = 'lms'", ":4: 'lms' is not among the cases"},
             {"scheme = 'saber'\nexcept = 'Saber'", ":4: 'except' leaves no case"},
             {"scheme = []", ":3: the list is empty"},
             {"elf = 'a'\nexpect = ['a',\n'']", ":5: an empty 'expect' would match"},
             {"elf = 'a'\nexpect = \"\\r\"", ":4: an empty 'expect' would match"},
             {"elf = 'a'\ncommand = 'cosim'\nrtl = 'none'", ":5: 'cosim' needs RTL"},
             {"elf = 'a'\nrtl_source.sort = '.'\nrtl = 'none'", ":5: 'rtl_source' needs RTL"},
             {"seed = 1", ":2: a test needs exactly one of"},
             {"scheme = 'saber'\nimpl = 'crt'", ":4: saber: unknown implementation"},
             {"scheme = 'saber'\ntolerance = 1", ":4: 'tolerance' does not go with"},
             {"scheme = 'saber'\nrtl = 'kecak'", ":4: unknown block 'kecak'"},
             {"scheme = 'saber'\ntimeout = 'soon'", ":4: expected a number"},
             {"scheme = 'saber'\nparameters.sort.capacity = 3", ":4: sort.capacity"},
             {"elf = 'a'\nparameters = { 'RAM.size' = 4096, ram.size = 8192 }",
              ":4: 'ram.size' is set twice"},
             {"scheme = ['saber', 'saber']", ":2: two cases are called"},
             {"scheme = 'all'\nseed = " + many +
                  "]\nparameters.trng.ones_percent = [1,2,3,4,5,6,7]",
              ":2: there are more combinations than the limit of 100,000"},
             {deep_key, ":3: a line may have at most 100"}}) {
        write_suite("[[test]]\n" + keys);
        const Outcome outcome = regress();
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr("suite.toml" + message));
    }
}

}  // namespace
}  // namespace pqvp::test
