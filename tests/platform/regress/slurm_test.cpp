#include <unistd.h>

#include <csignal>

#include "tests/support/skip.h"
#include "workspace.h"

namespace pqvp::test {
namespace {

/// Runs shell commands beside a Slurm of one node, in namespaces of their own.
class Slurm : public Workspace {
protected:
    void SetUp() override {
        if (getuid() != 0) {
            GTEST_SKIP() << "a private Slurm needs root";
        }
        if (run_program({"unshare", "--net", "--pid", "--fork", "true"}).status != 0) {
            SKIP_FOR_WANT_OF("namespaces, for a private Slurm");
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
        export PQVP_SLURM_LATENCY=1
        await_last_task() { until squeue -h -t running -o %i | grep '_2$' >task; do sleep 0.2; done; }

        "$PQVP" regress suite.toml --slurm --junit junit.xml &
        await_last_task
        scancel --signal=KILL --full "$(cat task)"
        wait $!; echo "first: $?"

        SCANCEL_STATE=PENDING SCANCEL_PARTITION=other SQUEUE_USERS=nobody \
            "$PQVP" regress suite.toml --slurm --resume --out pqvp-results/suite >resumed &
        until squeue -h -t running | grep -q pqvp; do sleep 0.2; done
        kill -TERM $!; wait $!; echo "second: $?, jobs left: $(squeue -h | wc -l)"
    )sh");
    EXPECT_THAT(outcome.out, HasSubstr("3 cases: 1 pass, 1 crash, 1 lost")) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("first: 1\nsecond: 143, jobs left: 0\n"));
    EXPECT_THAT(content("junit.xml"), HasSubstr(R"(<error type="lost")"));
    EXPECT_THAT(content("resumed"), HasSubstr("3 cases: 1 pass, 1 crash, 1 skipped"));
}

TEST_F(Slurm, FitsASmallArrayAndHeedsNoFilterOfTheUsers) {
    write_suite(parrot("slow", "spin", "timeout = 4") +
                parrot("quick", "hello", "seed = [1, 2, 3, 4, 5, 6]"));
    launch.environment["MORE_SLURM_CONF"] = "MaxArraySize=3";
    const Outcome outcome = in_cluster(R"sh(
        export SQUEUE_STATES=FAILED SQUEUE_PARTITION=other SBATCH_WAIT=1 PQVP_SLURM_LATENCY=0
        "$PQVP" regress suite.toml --slurm
    )sh");
    EXPECT_THAT(outcome.out, HasSubstr("7 cases: 6 pass, 1 limit")) << outcome;
}

/// Scripts in the place of Slurm's commands, for what one node cannot show.
class MockSlurm : public Workspace {
protected:
    MockSlurm() {
        write_suite(parrot("good", "hello"));
        launch.environment["PATH"] = folder.path().string() + ":/usr/bin:/bin";
        launch.environment["CALLS"] = folder / "calls";
        mock("squeue", "echo 'CLUSTER: far'");
        mock("scancel", "");
    }

    void mock(const std::string& name, const std::string& script) {
        folder.write(name, "#!/bin/sh\necho " + name + " \"$@\" >>\"$CALLS\"\n" + script);
        permissions(folder / name, std::filesystem::perms::owner_all);
    }
};

TEST_F(MockSlurm, WaitsForResultsThatAppearLateAndInAnyOrder) {
    mock("sbatch", R"sh(
        SLURM_ARRAY_TASK_ID=0 sh task.sh
        place=$(echo ../cases/*)
        mv "$place"/*.json .
        (sleep 7; mv case.json "$place"; sleep 1; mv report.json "$place") &
        echo 7
    )sh");
    const Outcome outcome = regress({"--slurm"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_GT(outcome.number("/cases/0/figures/cycles"), 0);
}

TEST_F(MockSlurm, FollowsAJobToItsCluster) {
    mock("sbatch", "echo '2 clusters could run it'; echo '7;far'");
    mock("squeue", R"sh(echo 'CLUSTER: far'; grep -q scancel "$CALLS" || echo 7_0)sh");
    Program runner = start_regress({"--slurm"});
    await([&] {
        return exists(folder / "calls") && content("calls").find("squeue") != std::string::npos;
    });
    runner.signal(SIGKILL);
    runner.finish();

    launch.environment["PQVP_SLURM_LATENCY"] = "0";
    EXPECT_THAT(regress({"--slurm"}).out, HasSubstr("its task of Slurm job 7;far ended with no"));
    EXPECT_THAT(content("calls"), HasSubstr("scancel --clusters=far --name=pqvp 7\n"));
    EXPECT_THAT(content("calls"), Not(HasSubstr("squeue --name")));
}

TEST_F(MockSlurm, ARefusalGivesItsReason) {
    mock("sbatch", "echo 'Invalid job array specification' >&2; exit 1");
    write_suite(parrot("good", "hello", "seed = [1, 2, 3]"));
    const Outcome outcome = regress({"--slurm"});
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("sbatch refused the job: Invalid job array"));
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
