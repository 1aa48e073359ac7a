// A host that is short of memory or of disk, and a reader that goes away.
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

/// In the script, `pqvp` is the program under test.
Outcome in_shell(const std::string& script, const ScratchDir& folder) {
    return run_program({"bash", "-c", R"(pqvp() { "$0" "$@"; }; )" + script, pqvp_path()},
                       {.folder = folder.path()});
}

TEST(HostLimits, EndlessInputIsRefusedInLittleMemory) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the address sanitizer reserves terabytes";
#endif
    for (const std::string command :
         {"run big", "list --board ./big", "regress ./big", "regress --baseline big", "replay big",
          "kat saber big", "kat mlkem768 big.json", "microcode big"}) {
        const ScratchDir folder;
        const Outcome outcome =
            in_shell("truncate -s 5G big big.json; ulimit -v 400000; pqvp " + command, folder);
        EXPECT_EQ(outcome.status, 125) << command;
        EXPECT_THAT(outcome.err, testing::ContainsRegex("big.*(limit|longer than)")) << command;
    }
}

TEST(HostLimits, AFullDiskLeavesNoPartOfAFile) {
    for (const std::string command :
         {"kat lightsaber --json", "kat lightsaber --profile", "kat lightsaber --coverage",
          "kat lightsaber --trace", "kat lightsaber --log", "kat lightsaber --html",
          "sweep kummer --vary hecc.adders=1 --out . --csv"}) {
        const ScratchDir folder;
        // Standard error goes through a pipe, since the limit would hit its file too.
        const Outcome outcome = in_shell(
            "set -o pipefail; (ulimit -f 0; pqvp " + command + " out) 2>&1 >/dev/null | cat",
            folder);
        EXPECT_EQ(outcome.status, 125) << command;
        EXPECT_THAT(outcome.out, HasSubstr("cannot write")) << command;
        for (const std::filesystem::path& file :
             std::filesystem::directory_iterator{folder.path()}) {
            EXPECT_FALSE(file.filename().string().starts_with("out")) << file;
        }
    }
}

TEST(HostLimits, OutputThatNobodyTakesIsAnError) {
    for (const std::string command : {"list", "--help", "kat lightsaber --count 100000",
                                      "regress nightly --list", "partition lightsaber"}) {
        const ScratchDir folder;
        for (const std::string sink : {" >/dev/full", " >&3"}) {
            const Outcome outcome =
                in_shell("exec 3> >(true); wait $!; pqvp " + command + sink, folder);
            EXPECT_EQ(outcome.status, 125) << command << sink;
            EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"))
                << command << sink;
        }
    }
}

}  // namespace
}  // namespace pqvp::test
