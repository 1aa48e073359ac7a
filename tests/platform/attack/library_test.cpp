// What the library withstands. Whether a skip does harm depends on how the code was compiled, so
// only trying each one shows it.
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

struct Target {
    std::string scheme;
    std::string implementation;
    std::string region;
    std::vector<std::string> options;
};

class Glitched : public testing::TestWithParam<Target> {};

TEST_P(Glitched, NoSkippedInstructionBreaksIt) {
    const auto& [scheme, implementation, region, options] = GetParam();
    std::vector<std::string> words{"fault", scheme, "--impl", implementation, "--region", region};
    words.insert(words.end(), options.begin(), options.end());
    const Outcome outcome = run_pqvp(words);
    EXPECT_EQ(outcome.status, 0) << outcome;
}

const auto name_of_target = [](const auto& test) {
    return test.param.scheme + '_' + test.param.implementation;
};

INSTANTIATE_TEST_SUITE_P(Nightly, Glitched,
                         testing::ValuesIn(std::vector<Target>{
                             {"mlkem512", "hw", "decaps"},
                             {"mlkem768", "hw", "decaps"},
                             {"mlkem1024", "hw", "decaps"},
                             {"mlkem512", "masked", "decaps"},
                             {"mlkem512", "sw", "decaps", {"--executions=2"}},
                             {"mlkem768", "sw", "decaps", {"--executions=2"}},
                             {"mlkem1024", "sw", "decaps", {"--executions=2"}},
                             {"mlkem768", "bitmanip", "decaps", {"--executions=2"}},
                             {"mldsa44", "hw", "verify"},
                             {"mldsa65", "hw", "verify"},
                             {"mldsa87", "hw", "verify"},
                             {"mldsa44", "sw", "verify", {"--executions=2"}},
                             {"mldsa65", "sw", "verify", {"--executions=2"}},
                             {"mldsa87", "sw", "verify", {"--executions=2"}},
                             {"mldsa44", "bitmanip", "verify", {"--executions=2"}},
                             {"slhdsashake128s", "hw", "verify"},
                             {"slhdsasha2128s", "hw", "verify"},
                             {"slhdsashake128s", "sw", "verify", {"--executions=2"}},
                             {"slhdsasha2128s", "sw", "verify", {"--executions=2"}},
                         }),
                         name_of_target);

TEST(GlitchedSigning, ReusesTheNonceIfItIsDeterministic) {
    const Outcome outcome = run_pqvp(
        {"fault", "mldsa44", "--region=sign", "--operation=sign_deterministic", "--sample=400"});
    ASSERT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("share a nonce[^\n]*\n  in sample_challenge"));
}

Outcome measure_masked(const std::vector<std::string>& options) {
    std::vector<std::string> words{"power", "mlkem512", "--impl=masked", "--region=decaps"};
    words.insert(words.end(), options.begin(), options.end());
    return run_pqvp(words);
}

TEST(MaskedPower, LeaksOnTheBusesOnlyIfTheMasksAreZero) {
    EXPECT_EQ(measure_masked({"--traces=200"}).status, 0);
    EXPECT_EQ(measure_masked({"--traces=200", "--set=masker.masks=0"}).status, 1);
}

TEST(NightlyMaskedPower, LeaksOnRtlIfTheMasksAreZero) {
    const Outcome outcome =
        measure_masked({"--traces=200", "--rtl=ntt,keccak,masker", "--set=masker.masks=0"});
    ASSERT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.text("/power/leaks"), testing::HasSubstr(R"("block":"masker")"));
}

TEST(NightlyMaskedPower, HasNoLeakOfFirstOrderOnRtl) {
    const Outcome outcome = measure_masked({"--traces=100000", "--rtl=ntt,keccak,masker"});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

}  // namespace
}  // namespace pqvp::test
