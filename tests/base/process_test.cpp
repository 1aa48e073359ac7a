#include "base/process.h"

#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include "base/files.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

TEST(Process, AProgramGetsItsWordsFolderInputAndEnvironment) {
    ScratchDir scratch;
    scratch.write("in", "input");
    Process process{ProgramCall{
        .words = {"sh", "-c", R"(printf '[%s]' "$@" "$WORD"; cat >&2; exit 3)", "", "", "\"a b\""},
        .folder = scratch.path(),
        .input = "in",
        .output = "log",
        .errors = "log",
        .environment = {{"WORD", "x:y"}}}};
    EXPECT_EQ(process.wait(), 3);
    EXPECT_EQ(read_file(scratch / "log", 100), R"([]["a b"][x:y]input)");
}

TEST(Process, AProgramThatCannotStartSaysWhy) {
    for (const std::string name : {"no-such-program", "./no-such-program"}) {
        const Outcome outcome = run_program({name});
        EXPECT_EQ(outcome.status, 127);
        EXPECT_THAT(outcome.err, testing::StartsWith(name + ": No such file"));
    }
    EXPECT_EQ(Process(ProgramCall{.words = {"true"}, .folder = "/no/such/folder"}).wait(), 127);
}

TEST(Process, AForkTellsHowItEnded) {
    static_cast<void>(std::signal(SIGCHLD, SIG_IGN));  // As a parent may have left it.
    EXPECT_EQ(Process([] { return true; }).wait(), 0);
    EXPECT_EQ(Process([] { return false; }).wait(), 1);
    EXPECT_EQ(Process([]() -> bool { throw std::runtime_error{"planted"}; }).wait(), 1);
    EXPECT_EQ(Process([] { return raise(SIGKILL) == 0; }).wait(), -SIGKILL);
}

TEST(Process, AProgramDiesWithItsParent) {
    const auto orphan_is_killed = [] {
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        Process([] {
            Process sleeper{ProgramCall{.words = {"sleep", "10"}}};
            return !sleeper.ends_soon() && raise(SIGKILL) == 0;
        }).wait();
        int status = 0;
        return wait(&status) > 0 && status != 0;
    };
    EXPECT_EQ(Process(orphan_is_killed).wait(), 0);
}

}  // namespace
}  // namespace pqvp::test
