#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

Outcome run_memcheck_style(const std::string& choices, const std::string& accepted = "") {
    ScratchDir folder;
    return run_pqvp({"leak", build_dir() / "tests/platform/leak/memcheck_style.elf", "--accept",
                     folder.write("accepted.toml", "format = 1\n" + accepted)},
                    {.input = choices + '.'});
}

TEST(Leak, TakesValgrindsClientRequests) {
    EXPECT_EQ(run_memcheck_style("").status, 0);
    EXPECT_EQ(run_memcheck_style("s").text("/leaks/0/kind"), "address");
    EXPECT_EQ(run_memcheck_style("c").text("/leaks/0/kind"), "assertion");
}

TEST(Leak, AcceptsOnlyTheFindingsThatAFileNames) {
    const std::string entry =
        "[[accept]]\nkind = 'address'\nfunction = 'substitute'\nreason = 'r'\n";
    const Outcome accepted = run_memcheck_style("s", entry + "caller = 'sample'\nline = 10");
    EXPECT_EQ(accepted.status, 0) << accepted;
    EXPECT_EQ(accepted.text("/accepted_leaks/0/reason"), "r");
    EXPECT_EQ(accepted.text("/leaks"), "[]");

    // The same instruction, by the same call, but from another function further out.
    const Outcome other_path = run_memcheck_style("se", entry + "caller = 'sample'");
    EXPECT_EQ(other_path.status, 1);
    EXPECT_THAT(other_path.out, HasSubstr("from encrypt"));

    const Outcome other_line = run_memcheck_style("s", entry + "line = 11");
    EXPECT_EQ(other_line.status, 1);
    EXPECT_THAT(other_line.out, HasSubstr("accepted.toml:2: this run has no such finding"));
    EXPECT_EQ(run_memcheck_style("sc", entry).status, 1);
}

TEST(Leak, RefusesABadFileOfAcceptedFindings) {
    for (const auto& [text, message] :
         {std::pair{"[[accept]]\nkind = 'branch'\nfunction = 'f'",
                    "toml:2: an accepted finding needs"},
          {"[[accept]]\nkind = 'adress'", "toml:3: unknown kind 'adress'"},
          {"[[accept]]\nfunctoin = 'f'", "toml:3: unknown key 'functoin'"}}) {
        const Outcome outcome = run_memcheck_style("", text);
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(Uninitialized, IsWarnedOfWhereItDecidesSomething) {
    const auto run = [](const std::string& choice) {
        return run_pqvp({"run", build_dir() / "tests/platform/leak/unwritten.elf",
                         "--check-uninitialized", "--strict"},
                        {.input = choice});
    };
    EXPECT_EQ(run(".").status, 0) << run(".");
    EXPECT_THAT(run("b").text("/warnings/0/message"),
                testing::ContainsRegex("^a branch depends on memory that was never written.*"
                                       "in branch_on at .*unwritten.c:12.*in main at"));
    EXPECT_THAT(run("a").text("/warnings/0/message"), HasSubstr("the address of a store depends"));
}

}  // namespace
}  // namespace pqvp::test
