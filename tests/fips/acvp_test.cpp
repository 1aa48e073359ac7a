// ACVP files, in the forms in which they are published.
#include <gmock/gmock.h>

#include "vector_set.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

/// For Outcome::text() to look into the response.
Outcome response_of(Outcome outcome) {
    outcome.json = outcome.out;
    return outcome;
}

class Acvp : public testing::Test {
protected:
    void SetUp() override { set.add(hex("seed", Bytes(32))); }

    Outcome answer(const std::string& text) {
        return VectorSet::kat("mldsa44", scratch.write("prompt", text), "golden");
    }

    std::string changed(std::string_view from, std::string_view to) {
        std::string text = set.text();
        return text.replace(text.find(from), from.size(), to);
    }

    VectorSet set{"mldsa44", "keyGen"};
    ScratchDir scratch;
};

TEST_F(Acvp, TheResponseKeepsTheEnvelope) {
    const golden::Values keys = set.reference("keygen", {}, Bytes(32));
    Outcome outcome =
        answer("\xef\xbb\xbf[{\"acvVersion\": \"1.0\"},\r\n" + changed("7", "\" 7.0\"") + "]");
    outcome.json = outcome.out;
    EXPECT_EQ(outcome.text("/0/acvVersion"), "1.0");
    EXPECT_EQ(outcome.number("/1/vsId"), 7);
    EXPECT_EQ(outcome.number("/1/testGroups/0/tgId"), 3);
    EXPECT_EQ(outcome.text("/1/testGroups/0/tests/0/pk"), to_hex(keys[0]));
}

TEST_F(Acvp, AWrongExpectationFails) {
    set.add(hex("seed", Bytes(32)) + hex("sk", Bytes(2560)));
    const Outcome outcome = set.run("golden");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("tgId 3, tcId 2: keygen gave a wrong 'sk'"));
}

TEST_F(Acvp, BadFilesAreNamedBeforeAnyOutput) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {changed("\"seed\"", "\"sead\""), "tgId 3, tcId 1: 'seed' is missing"},
        {changed("\"tcId\"", "\"pkk\": \"00\", \"tcId\""), "unknown key 'pkk'; did you mean 'pk'?"},
        {changed("\"tgId\"", "\"ek\": \"00\", \"tgId\""), "tgId 3: nothing would use or check"},
        {changed("\"tcId\"", "\"seed\": \"00\", \"tcId\""), "a second 'seed'"},
        {set.text() + "{}", "more follows its end"},
        {changed("0000", "00"), "'seed' has 31 bytes, but must have 32"},
        {changed("0000", "000g"), "'seed' is not an even number of hex digits"},
        {changed("ML-DSA-44", "ML-DSA-65"), "no test case for ML-DSA-44"},
        {changed("ML-DSA-44", "ML-DSA-45"), "unknown parameterSet 'ML-DSA-45'"},
        {changed("ML-DSA", "ML-KEM"), "a vector set for ML-KEM, not for mldsa44"},
        {changed("keyGen", "keyVer"), "unknown mode 'keyVer'"},
        {changed("3", "\"three\""), "'tgId' is not a whole number"},
        {changed("\"tests\":", "\"tests\""), "prompt:2: not valid JSON"},
        {"{\"a\": " + std::string(100'000, '['), "not valid JSON"}};
    for (const auto& [text, cause] : cases) {
        const Outcome outcome = answer(text);
        EXPECT_EQ(outcome.status, 125) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST_F(Acvp, ExpectedResultsAreCompared) {
    const golden::Values keys = set.reference("keygen", {}, Bytes(32));
    const auto results = [&](const std::string& members, const std::string& more = "") {
        return scratch.write("expectedResults.json", R"({"vsId": 7, "testGroups": [{"tests": [{)" +
                                                         members + R"("tcId": 1})" + more +
                                                         R"(], "tgId": 3}]})");
    };
    const std::string prompt = scratch.write("prompt.json", set.text());
    const std::string right = hex("pk", keys[0]) + hex("sk", keys[1]);
    const auto with = [&](const std::string& file) {
        return run_pqvp({"kat", "mldsa44", prompt, file});
    };
    EXPECT_THAT(with(results(right)).err,
                HasSubstr("2 values with the golden reference; 2 values with the file"));
    EXPECT_THAT(with(results(hex("pk", keys[0]))).err, HasSubstr("lacks its answer"));
    EXPECT_THAT(with(results(right, R"(, {"tcId": 2})")).err, HasSubstr("answers 2 cases"));
    EXPECT_THAT(with(results(right + hex("seed", Bytes(32, 1)))).err, HasSubstr("another 'seed'"));
    EXPECT_EQ(with(results(hex("pk", keys[0]) + hex("sk", Bytes(2560)))).status, 1);
    EXPECT_EQ(run_pqvp({"kat", prompt}).status, 1) << "the file beside the prompt counts";
}

TEST_F(Acvp, TooFewCasesAreAnError) {
    const Outcome outcome = run_pqvp({"kat", scratch.write("a.json", set.text()), "--count", "2"});
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("--count is 2, but it holds only 1"));
}

TEST_F(Acvp, TheHostNeverAnswersForFirmware) {
    const Outcome outcome = set.run("ks2");
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("has no operation 'keygen'"));
    EXPECT_EQ(outcome.out, "");
}

TEST_F(Acvp, OneCommandAnswersAWholeLibacvpSession) {
    VectorSet kem{"mlkem512", "keyGen"};
    kem.add(hex("d", Bytes(32, 1)) + hex("z", Bytes(32, 1)));
    const std::string file =
        scratch.write("request.json", fmt::format(R"([{{"jwt": "a\"b", "url": "/1"}}, {}, {}, {}])",
                                                  set.text(), kem.text(), set.text()));
    const Outcome all = run_pqvp({"kat", file});
    ASSERT_EQ(all.status, 0) << all.err;
    EXPECT_EQ(all.number("/records"), 3);
    EXPECT_EQ(all.number("/parameter_sets/mldsa44/regions/keygen/count"), 2);
    EXPECT_THAT(all.err, HasSubstr("6 values with the golden reference"));
    const Outcome response = response_of(all);
    EXPECT_EQ(response.text("/0/jwt"), "a\"b");
    EXPECT_EQ(response.text("/2/testGroups/0/tests/0/ek"),
              to_hex(kem.reference("keygen", {}, Bytes(64, 1))[0]));
    EXPECT_EQ(response.text("/3/testGroups/0/tests/0/pk"),
              to_hex(set.reference("keygen", {}, Bytes(32))[0]));

    const Outcome family = run_pqvp({"kat", "ML-KEM", file});
    EXPECT_EQ(family.number("/records"), 1);
    EXPECT_THAT(family.err, HasSubstr("left out: 2"));
    EXPECT_EQ(run_pqvp({"kat", file, "--trace", "trace.json"}).status, 125);
}

TEST_F(Acvp, AFailureInOneParameterSetFailsTheCommand) {
    VectorSet kem{"mlkem512", "keyGen"};
    kem.add(hex("seed", Bytes(64)) + hex("ek", Bytes(800)));
    const Outcome outcome = run_pqvp(
        {"kat", scratch.write("two.json", fmt::format("[{}, {}]", kem.text(), set.text()))});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("ML-KEM-512: vsId 7, tgId 3, tcId 1: keygen gave a wrong"));
    EXPECT_EQ(outcome.number("/records"), 2);
    EXPECT_EQ(outcome.number("/failed_records"), 1);
}

TEST(AcvpKeys, ADecapsulationKeyMayBeASeedOrItsParts) {
    VectorSet set{"mlkem512", "encapDecap"};
    const Bytes d(32, 1);
    const Bytes z(32, 2);
    const Bytes ek = set.reference("keygen", {}, concat(d, z))[0];
    const golden::Values sent = set.reference("encaps", {ek}, Bytes(32, 3));
    const std::string decaps =
        R"("function": "decapsulation", "keyFormat": "seed", )" + hex("c", sent[0]);
    set.add(decaps + hex("seed", concat(d, z)));
    set.add(decaps + hex("d", d) + hex("z", z));
    const Outcome response = response_of(set.expect_pass("hw"));
    EXPECT_EQ(response.text("/testGroups/0/tests/0"),
              fmt::format(R"({{"tcId":1,"k":"{}"}})", to_hex(sent[1])));
    EXPECT_EQ(response.text("/testGroups/0/tests/1/k"), to_hex(sent[1]));
}

TEST(AcvpKeys, ASigningKeyMayBeASeed) {
    VectorSet set{"mldsa44", "sigGen"};
    set.add(R"("signatureInterface": "external", "keyFormat": "seed", )" +
            hex("seed", Bytes(32, 7)) + hex("message", to_bytes("message")) +
            hex("context", to_bytes("context")));
    // From another implementation, dilithium-py.
    EXPECT_THAT(set.expect_pass("hw").out, HasSubstr(R"("signature": "3A7EB64514B915D2961891A2)"));
}

TEST(AcvpKeys, WhatACaseHoldsBesidesIsCheckedOrRefused) {
    const auto sign_with = [](const std::string& members) {
        VectorSet set{"mldsa44", "sigGen"};
        set.add(hex("sk", set.reference("keygen", {}, Bytes(32))[1]) + hex("message", Bytes(1)) +
                members);
        return set.run("golden");
    };
    EXPECT_EQ(sign_with(R"("preHash": "none", "hashAlg": "none", "deferred": false, )").status, 0);
    EXPECT_THAT(sign_with(hex("pk", Bytes(1312))).err, HasSubstr("does not belong"));
    for (const std::string& ignored :
         {hex("context", Bytes(1)), hex("mu", Bytes(64)), std::string{R"("preHash": "preHash", )"},
          R"("deterministic": true, )" + hex("rnd", Bytes(32, 1)), passes(false)}) {
        EXPECT_EQ(sign_with(ignored).status, 125) << ignored;
    }
}

}  // namespace
}  // namespace pqvp::test
