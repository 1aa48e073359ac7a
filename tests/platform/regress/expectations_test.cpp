// The keys of a suite that decide what passes: status, expect and rtl.
#include "tests/support/edited_rtl.h"
#include "workspace.h"

namespace pqvp::test {
namespace {

class Expectations : public Workspace {
protected:
    Outcome run_exits(const std::string& keys, const std::string& input = "-") {
        take_firmware("exits.elf");
        write_suite(parrot("a", input, "status = 1\n" + keys));
        return regress();
    }

    static std::string source_of(const EditedRtl& rtl) {
        return "rtl_source.sha256 = '" + rtl.path().string() + "'\n";
    }

    static EditedRtl wrong_sha256() {
        return {"sha256", {{"sha2_compress.sv", "x >> (Small ? 3 : 7)", "x >> (Small ? 4 : 7)"}}};
    }
};

TEST_F(Expectations, AStatusIsTheFirmwares) {
    write_suite(parrot("a", "trap", "status = 123") +
                parrot("b", "spin", "status = 124\nmax_cycles = 1e4") +
                "[[test]]\nelf = 'missing.elf'\nstatus = 125\n" +
                parrot("d", "rubbish", "status = 1") + parrot("e", "rubbish", "status = 3"));
    const Outcome outcome = regress();
    for (int i = 0; const std::string status : {"crash", "limit", "error", "fail", "pass"}) {
        EXPECT_EQ(of_case(outcome, i++, "status"), status) << outcome;
    }
    EXPECT_EQ(of_case(outcome, 3, "message"), "the firmware's status is 3, not 1");
}

TEST_F(Expectations, AStatusExcusesNoMismatch) {
    const EditedRtl rtl = wrong_sha256();
    for (const std::string command : {"command = 'run'\n", "command = 'cosim'\n"}) {
        const Outcome outcome = run_exits(command + "rtl = ['none', 'sha256']\n" + source_of(rtl));
        EXPECT_EQ(of_case(outcome, 0, "status"), "pass") << outcome;
        EXPECT_THAT(of_case(outcome, 0, "command"),
                    testing::AllOf(HasSubstr("pqvp run "), Not(HasSubstr("--rtl"))));
        EXPECT_EQ(of_case(outcome, 1, "status"), "fail");
        EXPECT_THAT(of_case(outcome, 1, "message"), HasSubstr("output word 0"));
    }
    write_suite("[[test]]\nblock = 'sha256'\nstatus = 1\n" + source_of(rtl));
    EXPECT_EQ(regress().status, 1);
    EXPECT_EQ(run_exits("command = 'cosim'").status, 0);
}

TEST_F(Expectations, AStatusExcusesNoErrorAtTheEndOfTheRtl) {
    const EditedRtl rtl{"sha256",
                        {{"sha2_compress.sv", "endmodule", "final $error(\"odd\");\nendmodule"}}};
    const Outcome outcome = run_exits(source_of(rtl));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(of_case(outcome, 0, "message"), HasSubstr("odd"));
}

TEST_F(Expectations, AStatusExcusesNoLeakAndNoWarning) {
    EXPECT_EQ(run_exits("command = 'leak'").status, 0);
    EXPECT_THAT(of_case(run_exits("command = 'leak'", "leak"), 0, "message"), HasSubstr("leak"));
    EXPECT_EQ(run_exits("strict = true").status, 0);
    EXPECT_EQ(run_exits("", "warn").status, 0);
    EXPECT_THAT(of_case(run_exits("strict = true", "warn"), 0, "message"), HasSubstr("--strict"));

    take_firmware("parrot.elf");
    write_suite(parrot("a", "rubbish", "command = 'leak'\nstatus = 3"));
    EXPECT_THAT(of_case(regress(), 0, "message"), HasSubstr("marked no secret"));
}

TEST_F(Expectations, TheConsoleIsSeenUnderEveryCommand) {
    for (const std::string command : {"run", "cosim", "leak"}) {
        const std::string keys = "command = '" + command + "'\nexpect = ";
        const Outcome outcome = run_exits(keys + "['88', \"d4\\r\\n\"]");
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_THAT(outcome.err,
                    HasSubstr("1 exit code with the suite; 2 expected texts with the console"));
        EXPECT_EQ(run_exits(keys + "'88d5'").status, 1) << command;
    }
}

TEST_F(Expectations, TheCommandThatRepeatsACaseKeepsItsInput) {
    write_suite(parrot("a", R"(it's\r\u001b\u0085%s\\)", "status = 9"));
    const std::string out = regress().out;
    const std::size_t start = out.find("printf");
    const std::string typing = out.substr(start, out.find(" | ") - start);
    EXPECT_EQ(run_program({"sh", "-c", typing}).out, "it's\r\x1b\xc2\x85%s\\\n");
}

}  // namespace
}  // namespace pqvp::test
