// Nothing that an earlier run left may speak for this one.
#include <csignal>

#include "workspace.h"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

class Resume : public Workspace {
protected:
    /// Whether --resume runs any case. Each that ends is printed with its seconds.
    bool runs_again() { return regress({"--resume"}).out.find(" s  ") != std::string::npos; }
};

TEST_F(Resume, GoesByContentAndNotByTime) {
    write_suite(parrot("a", "ok") + parrot("b", "trap") + parrot("c", "spin", "max_cycles = 1e4"));
    EXPECT_TRUE(runs_again());
    take_firmware("parrot.elf");
    EXPECT_FALSE(runs_again());

    const auto written = last_write_time(folder / "parrot.elf");
    take_firmware("grown_parrot.elf");
    last_write_time(folder / "parrot.elf", written);
    EXPECT_TRUE(runs_again());
}

TEST_F(Resume, SeesTheFirmwareRtlAndVerilatorThatNoArgumentNames) {
    const fs::path share = folder / "share/pqvp";
    const fs::path image = "images/lightsaber-hw.elf";
    create_directories(share / "images");
    create_directories(folder / "bin");
    copy_file(pqvp_path(), folder / "bin/pqvp");
    copy_file(build_dir() / "share/pqvp" / image, share / image);
    create_directory_symlink(source_dir() / "cosim/rtl/plugin", share / "plugin");
    fs::copy(source_dir() / "rtl", share / "rtl", fs::copy_options::recursive);
    write_suite("[[test]]\nscheme = 'lightsaber'\n[[test]]\nblock = 'sort'\ncount = 5");
    const auto resume = [this] {
        return run_program({folder / "bin/pqvp", "regress", "suite.toml", "--resume"}, launch).out;
    };
    EXPECT_THAT(resume(), HasSubstr("2 cases: 2 pass"));
    EXPECT_THAT(resume(), Not(HasSubstr(" s  ")));

    const fs::path other_verilator = folder.write("bin/verilator", "#!/bin/sh\nexit 1\n");
    permissions(other_verilator, fs::perms::owner_all);
    launch.environment["PATH"] = (folder / "bin:").string() + std::getenv("PATH");
    EXPECT_THAT(resume(), HasSubstr("2 cases: 1 pass, 1 error"));
    fs::remove(other_verilator);

    write_file(share / image, "no ELF");
    EXPECT_THAT(resume(), HasSubstr("2 cases: 1 pass, 1 error"));
    write_file(share / "rtl/sort/added.sv", "no RTL");
    EXPECT_THAT(resume(), HasSubstr("2 cases: 2 error"));
}

TEST_F(Resume, RunsAgainWhatTheHostEnded) {
    write_suite("[[test]]\nscheme = 'lightsaber'\nimpl = 'golden'\ncount = 30");
    const Outcome full = run_program(
        {"sh", "-c", "trap '' XFSZ; ulimit -f 64; exec \"$0\" regress suite.toml", pqvp_path()},
        launch);
    EXPECT_THAT(full.out, HasSubstr("1 case: 1 error"));
    EXPECT_THAT(regress({"--resume"}).out, HasSubstr("1 case: 1 pass"));

    write_suite(parrot("a", "spin", "timeout = 0.1"));
    EXPECT_THAT(regress().out, HasSubstr("1 case: 1 limit"));
    EXPECT_TRUE(runs_again());
}

TEST_F(Resume, RunsAgainACaseWhoseReportIsGone) {
    write_suite(parrot("a", "ok"));
    fs::remove(fs::path{of_case(regress(), 0, "log")}.replace_filename("report.json"));
    EXPECT_TRUE(runs_again());
}

TEST_F(Resume, RunsAgainACaseWhoseInputChangedUnderIt) {
    write_suite(parrot("a", "spin", "max_cycles = 1e9\nengine = 'interp'"));
    Program runner = start_regress({});
    const int process = await_process("a");
    kill(process, SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds{50});  // File times are coarse.
    write_file(folder / "parrot.elf", content("parrot.elf") + '\0');
    kill(process, SIGCONT);
    EXPECT_THAT(runner.finish().out, HasSubstr("1 case: 1 limit"));
    EXPECT_TRUE(runs_again());
}

class EarlierReports : public Workspace {
protected:
    void pass() {
        write_suite("name = 'ours'\n" + parrot("a", "ok"));
        ASSERT_EQ(regress(outputs).status, 0);
    }

    void expect_all_say(const std::string& error) {
        for (const char* report : {"j.xml", "s.md", "p.html", "pqvp-results/ours/junit.xml",
                                   "pqvp-results/ours/summary.md", "pqvp-results/ours/index.html",
                                   "pqvp-results/ours/results.json"}) {
            EXPECT_THAT(content(report), testing::AllOf(HasSubstr(error), Not(HasSubstr("1 pass"))))
                << report;
        }
        EXPECT_THAT(content("j.xml"), HasSubstr(R"(tests="1" failures="0" errors="1")"));
    }

    Words outputs{"--junit=j.xml", "--markdown=s.md", "--html=p.html"};
};

TEST_F(EarlierReports, DoNotSurviveAnError) {
    pass();
    folder.write("suite.toml", "format = 2");
    EXPECT_EQ(regress(outputs).status, 125);
    expect_all_say("format 2 is not known");

    for (const auto& [option, error] : std::map<std::string, std::string>{
             {"--jbos=2", "unknown option"}, {"--baseline=absent.json", "cannot read"}}) {
        pass();
        Words words = outputs;
        words.push_back(option);
        EXPECT_EQ(regress(words).status, 125);
        expect_all_say(error);
    }
}

TEST_F(EarlierReports, DoNotSurviveAKilledRun) {
    pass();
    write_suite("name = 'ours'\n" + parrot("a", "spin"));
    Program runner = start_regress(outputs);
    await([&] { return process_of("a") != 0; });
    runner.signal(SIGKILL);
    runner.finish();
    expect_all_say("the run has not finished");
}

TEST_F(EarlierReports, StayForAListAndForAnotherSuite) {
    pass();
    EXPECT_EQ(regress({"--list", "--junit=j.xml"}).status, 0);
    EXPECT_EQ(run_pqvp({"regress", "absent.toml"}, launch).status, 125);
    EXPECT_THAT(content("j.xml"), HasSubstr(R"(errors="0")"));
    EXPECT_THAT(content("pqvp-results/ours/summary.md"), HasSubstr("1 case: 1 pass"));
}

TEST_F(EarlierReports, AreToldFromOtherFiles) {
    folder.write("notes.md", "# Notes\n");
    EXPECT_EQ(regress({"--markdown=notes.md"}).status, 125);
    EXPECT_EQ(content("notes.md"), "# Notes\n");

    write_suite(parrot("a", "ok"));
    const std::string baseline = R"({"pqvp_baseline": 1, "cases": {}})";
    folder.write("results.json", baseline);
    EXPECT_THAT(regress({"--out=."}).err, HasSubstr("would overwrite a baseline"));
    EXPECT_EQ(content("results.json"), baseline);
}

}  // namespace
}  // namespace pqvp::test
