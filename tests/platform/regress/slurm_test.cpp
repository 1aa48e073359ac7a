#include <unistd.h>

#include "workspace.h"

namespace pqvp::test {
namespace {

/// Runs shell commands beside a Slurm of one node, in namespaces of their own.
class Slurm : public Workspace {
protected:
    void SetUp() override {
        if (getuid() != 0 ||
            run_program({"unshare", "--net", "--pid", "--fork", "true"}).status != 0) {
            GTEST_SKIP() << "a private Slurm needs root and namespaces";
        }
    }

    Outcome in_cluster(const std::string& commands) {
        launch.environment["PQVP"] = pqvp_path();
        return run_program(
            {source_dir() / "tests/platform/regress/with_slurm", "sh", "-c", commands}, launch);
    }
};

TEST_F(Slurm, RunsASuiteReportsALostTaskAndCancelsOnCtrlC) {
    write_suite(parrot("good", "hello", "expect = 'hello'") + parrot("bad", "trap") +
                parrot("endless", "spin"));
    const Outcome outcome = in_cluster(R"sh(
        await_last_task() { until squeue -h -t running -o %i | grep '_2$' >task; do sleep 0.2; done; }

        "$PQVP" regress suite.toml --slurm --junit junit.xml &
        await_last_task
        scancel --signal=KILL --full "$(cat task)"
        wait $!; echo "first: $?"

        "$PQVP" regress suite.toml --slurm --resume --out pqvp-results/suite >resumed &
        until squeue -h -t running | grep -q pqvp; do sleep 0.2; done
        kill -TERM $!; wait $!; echo "second: $?, jobs left: $(squeue -h | wc -l)"
    )sh");
    EXPECT_THAT(outcome.out, HasSubstr("3 cases: 1 pass, 1 crash, 1 lost")) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("first: 1\nsecond: 143, jobs left: 0\n"));
    EXPECT_THAT(content("junit.xml"), HasSubstr(R"(<error type="lost")"));
    EXPECT_THAT(content("resumed"), HasSubstr("3 cases: 1 pass, 1 crash, 1 skipped"));
}

TEST_F(Workspace, SaysThatSlurmIsMissing) {
    write_suite(parrot("good", "hello"));
    launch.environment["PATH"] = folder.path();
    const Outcome outcome = regress({"--slurm"});
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("'sbatch', which is not in PATH"));
}

}  // namespace
}  // namespace pqvp::test
