#include "base/files.h"
#include "stages.h"

namespace pqvp::test {
namespace {

const std::string small_kernel = stage_elf("small_kernel");

TEST(Tasks, EachHasItsOwnCallPathsAndStack) {
    const ScratchDir folder;
    for (const char* engine : {"jit", "interp"}) {
        const Outcome outcome = run_pqvp({"run", small_kernel, "--engine", engine, "--footprint",
                                          "--profile", folder / "profile"});
        ASSERT_EQ(outcome.status, 0) << outcome;

        // The buffer, two small frames, and the 128 bytes that the handler saves.
        EXPECT_THAT(outcome.number("/task_stack_bytes/deep"),
                    testing::AllOf(testing::Ge(2128), testing::Le(2192)));
        EXPECT_EQ(outcome.number("/profile/tasks/deep/peak_stack"),
                  outcome.number("/task_stack_bytes/deep"));
        EXPECT_EQ(outcome.number("/profile/regions/sign/peak_stack"), 128);

        EXPECT_EQ(outcome.number("/profile/functions/fill_and_yield/calls"), 21);
        EXPECT_EQ(outcome.number("/profile/functions/shallow_task/calls"), 1);
        for (const std::string task : {"deep", "a<#&>$b"}) {
            EXPECT_EQ(outcome.number("/profile/functions/[task " + task + "]/total"),
                      outcome.number("/profile/tasks/" + task + "/cycles"));
        }
    }
}

TEST(Tasks, AreThreadsInGdb) {
    const std::string text =
        debug_stage(small_kernel, {},
                    {"break finish", "continue", "info threads", "thread apply all backtrace",
                     "thread find deep", "thread 3", "set $a0 = 1", "continue"});
    EXPECT_THAT(text, ContainsRegex("\"a<#&>\\$b\" \\(running\\) +finish"));
    EXPECT_THAT(text, ContainsRegex("\"deep\" \\(ready\\) +yield"));
    EXPECT_THAT(text, ContainsRegex("\"late\" \\(suspended[^)]*\\) +late_task"));
    EXPECT_THAT(text,
                ContainsRegex("fill_and_yield \\(turn=[turnentry@=]*20\\)[^#]*#2 [^#]* deep_task"));
    EXPECT_THAT(text, HasSubstr("Could not write register"));
    EXPECT_THAT(text, HasSubstr("exited normally"));
}

}  // namespace
}  // namespace pqvp::test
