#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::AnyOf;

Outcome run_havoc(unsigned seed, const std::string& option, const std::string& value) {
    return run_pqvp({"run", build_dir() / "tests/robustness/havoc.elf", "--seed",
                     std::to_string(seed), "--max-cycles", "1e6", "--check", option, value});
}

void expect_host_survives(unsigned seeds, const std::string& option, const std::string& value) {
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Outcome translated = run_havoc(seed, "--engine", "jit");
        ASSERT_THAT(translated.text("/status"), AnyOf("pass", "crash", "limit")) << translated;
        const Outcome other = run_havoc(seed, option, value);
        ASSERT_EQ(other.status, translated.status) << other;
        ASSERT_EQ(other.number("/cycles"), translated.number("/cycles")) << other;
        ASSERT_EQ(other.number("/instructions"), translated.number("/instructions"));
    }
}

TEST(Havoc, EndsAlikeOnBothEngines) {
    expect_host_survives(20, "--engine", "interp");
}

TEST(NightlyHavoc, EndsAlikeOnBothEngines) {
    expect_host_survives(500, "--engine", "interp");
}

}  // namespace
}  // namespace pqvp::test
