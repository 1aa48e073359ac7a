// The smartcard board and its firmware. The records of its schemes are in tests/schemes.
#include <gmock/gmock.h>

#include <map>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

Outcome on_card(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--board", "smartcard"});
    return run_pqvp(arguments);
}

TEST(Smartcard, EverySchemeFitsAndMeetsThePublishedCycles) {
    const Outcome outcome = run_pqvp({"smartcard"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    std::map<std::string, std::uint64_t> cycles;
    for (int i = 0; i < 41; ++i) {
        const std::string row = "/comparison/" + std::to_string(i) + "/";
        cycles[outcome.text(row + "scheme") + " " + outcome.text(row + "impl") + " " +
               outcome.text(row + "operation")] = outcome.number(row + "cycles");
        EXPECT_GT(outcome.number(row + "peak_ram"), 4096);
        EXPECT_LT(outcome.number(row + "peak_ram"), 16384 - 256);
    }
    EXPECT_LE(cycles.at("kyber768card ks2 keygen"), 3'980'517);
    EXPECT_LE(cycles.at("kyber768card ks2 encaps"), 5'117'996);
    EXPECT_LE(cycles.at("kyber768card ks2 decaps"), 6'632'704);
    EXPECT_NEAR(static_cast<double>(cycles.at("rsa2048 hw decrypt")) / 21.2e6, 1, 0.2);
    EXPECT_NEAR(static_cast<double>(cycles.at("rsa2048 crt decrypt")) / 6e6, 1, 0.2);
    EXPECT_GT(cycles.at("mldsa44 ks2 verify"), 0);
}

TEST(NightlySmartcard, EverySchemeRunsWithRtl) {
    const Outcome outcome = run_pqvp({"smartcard", "--rtl", "aes,sha256,bignum"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.out, run_pqvp({"smartcard"}).out);
}

TEST(Smartcard, TheCardsKyberGivesTheKnownSecret) {
    EXPECT_THAT(on_card({"kat", "kyber768card"}).out, HasSubstr("ss = A15C32D4D24A955E"));
}

TEST(Smartcard, SelfTestsFitToo) {
    for (const std::string image : {"kyber768cardcpa-ks1", "kyber1024r1-sw", "newhope1024cca-sw",
                                    "saber-ks2", "mlkem768-ks2", "mldsa44-ks2", "rsa2048-hw"}) {
        const Outcome outcome = on_card({"run", build_dir() / "firmware" / (image + ".elf")});
        EXPECT_THAT(outcome.out, HasSubstr("self-test passed")) << image;
        EXPECT_EQ(outcome.err, "") << image;
    }
}

TEST(Smartcard, PackingWidthsAreTight) {
    const Outcome outcome = on_card({"run", build_dir() / "firmware/widths.elf"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("kyber768 KS1: 25 bits hold, 24 bits fail"));
    EXPECT_THAT(outcome.out, HasSubstr("mldsa44  KS2: 50 bits hold, 48 bits fail"));
}

TEST(Smartcard, AFaultyHalfOfAnRsaDecryptionIsNeverGivenOut) {
    std::string record = run_pqvp({"kat", "rsa2048", "--impl", "golden"}).out;
    char& digit = record[record.find("dq = ") + 100];
    digit = digit == '0' ? '1' : '0';
    ScratchDir scratch;
    const Outcome outcome =
        on_card({"kat", "rsa2048", scratch.write("faulty.rsp", record), "--impl", "crt"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("decrypt refused its input"));
}

TEST(Smartcard, MistakesAreNamed) {
    const std::map<std::string, std::string> causes{
        {"DEEP_STACK", "stack overflow"},     {"WRITES_ROM", "read-only"},
        {"LONG_OPERAND", "operand_too_long"}, {"LARGE_OPERAND", "operand_not_below_modulus"},
        {"EVEN_MODULUS", "modulus_even"},     {"LONG_MODULUS", "modulus_too_long"}};
    for (const auto& [mistake, cause] : causes) {
        const Outcome outcome =
            on_card({"run", build_dir() / "tests/smartcard" / ("card_" + mistake + ".elf")});
        EXPECT_NE(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    const Outcome too_large = on_card({"kat", "saber", "--impl", "sw"});
    EXPECT_EQ(too_large.status, 125);
    EXPECT_THAT(too_large.err, HasSubstr("ram.size"));
}

}  // namespace
}  // namespace pqvp::test
