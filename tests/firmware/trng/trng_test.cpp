#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::StartsWith;

/// The firmware's output, which must be the same, to the cycle, on the model and on the RTL.
std::string run_both(const std::string& option, const std::string& value) {
    const std::string elf = build_dir() / "tests/firmware/trng/trng_firmware.elf";
    const Outcome model = run_pqvp({"run", elf, option, value});
    const Outcome rtl = run_pqvp({"run", elf, option, value, "--rtl", "trng"});
    EXPECT_EQ(model.status, 0) << model;
    EXPECT_EQ(rtl.out, model.out) << rtl;
    EXPECT_EQ(rtl.number("/cycles"), model.number("/cycles"));
    return model.out;
}

TEST(Trng, TheSeedDecidesWhatRandombytesGives) {
    const std::string first = run_both("--seed", "1");
    EXPECT_THAT(first, StartsWith("bytes "));
    EXPECT_THAT(run_both("--seed", "2"), testing::Not(StartsWith(first.substr(0, 16))));
}

TEST(Trng, AStuckSourceFailsTheRepetitionTest) {
    EXPECT_THAT(run_both("--set", "trng.ones_percent=0"), StartsWith("status 100\n"));
    EXPECT_THAT(run_both("--set", "trng.ones_percent=100"), StartsWith("status 100\n"));
}

TEST(Trng, ABiasedSourceFailsTheProportionTest) {
    EXPECT_THAT(run_both("--set", "trng.ones_percent=86"), StartsWith("status 200\n"));
    EXPECT_THAT(run_both("--set", "trng.ones_percent=65"), StartsWith("bytes "));
}

}  // namespace
}  // namespace pqvp::test
