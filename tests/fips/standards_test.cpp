// ML-KEM and ML-DSA beyond their records, by way of ACVP vector sets.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/fips/sampling.h"
#include "vector_set.h"

namespace pqvp::test {
namespace {

using golden::Values;
using testing::HasSubstr;

Bytes numbered_seed(std::uint64_t number) {
    Bytes seed(32);
    store_little_endian(seed, number);
    return seed;
}

class Standards : public testing::TestWithParam<std::string> {
protected:
    static void expect_official_sets_pass(std::initializer_list<std::string> schemes) {
        if (!shared_file("vectors")) {
            GTEST_SKIP() << "the official files are not here";
        }
        int sets = 0;
        for (const std::string& scheme : schemes) {
            const auto folder = shared_file("vectors/" + scheme.substr(0, 5)).value_or("");
            for (const std::filesystem::path& file : std::filesystem::directory_iterator{folder}) {
                if (file.extension() == ".json") {
                    const Outcome outcome = VectorSet::kat(scheme, file, GetParam());
                    EXPECT_EQ(outcome.status, 0) << file << outcome.err;
                    EXPECT_GE(outcome.number("/records"), 3);
                    ++sets;
                }
            }
        }
        EXPECT_GE(sets, 2 * schemes.size());
    }
};

using NightlyStandards = Standards;

TEST_P(Standards, OfficialSetsOfTheSmallestSizesPass) {
    expect_official_sets_pass({"mlkem512", "mldsa44"});
}

TEST_P(NightlyStandards, OfficialSetsOfTheOtherSizesPass) {
    expect_official_sets_pass({"mlkem768", "mlkem1024", "mldsa65", "mldsa87"});
}

TEST_P(Standards, KeysThatFailTheInputChecksAreRefused) {
    VectorSet set{"mlkem768", "encapDecap"};
    const Values keys = set.reference("keygen", {}, Bytes(64, 1));
    const auto ek_with = [&](std::size_t index, long coefficient) {
        golden::Coefficients t = golden::unpack(ByteView{keys[0]}.first(1152), 12);
        t[index] = coefficient;
        return hex("ek", concat(golden::pack(t, 12), ByteView{keys[0]}.last(32)));
    };
    const std::string ek_check = R"("function": "encapsulationKeyCheck", )";
    for (const std::size_t index : {0U, 255U, 767U}) {
        for (const long coefficient : {3328, 3329, 4095}) {
            set.add(ek_check + ek_with(index, coefficient) + passes(coefficient == 3328));
        }
    }
    set.add(ek_check + hex("ek", ByteView{keys[0]}.first(1183)) + passes(false));
    Bytes dk = keys[1];
    dk[2367] ^= 1;  // The last byte of H(ek).
    set.add(R"("function": "decapsulationKeyCheck", )" + hex("dk", dk) + passes(false));
    set.expect_pass(GetParam());

    set.add(R"("function": "encapsulation", )" + ek_with(767, 3329) + hex("m", Bytes(32)));
    set.add(R"("function": "decapsulation", )" + hex("dk", dk) + hex("c", Bytes(1088)));
    const Outcome outcome = set.run(GetParam());
    EXPECT_EQ(outcome.number("/failed_records"), 2);
    EXPECT_THAT(outcome.err, HasSubstr("tcId 12: encaps refused its input"));
}

TEST_P(Standards, AMatrixEntryMayNeedAFourthBlock) {
    VectorSet set{"mlkem512", "keyGen"};
    for (std::uint64_t number = 0, found = 0; found < 2; ++number) {
        const Bytes d = numbered_seed(number);
        const Bytes rho = golden::slice(golden::sha3_512(concat(d, Bytes{2})), 0, 32);
        const Bytes blocks = golden::shake128(concat(rho, Bytes{1, 1}), 504);
        // First one short of enough, and then enough with the very last candidate or so.
        if (golden::fips::uniform_samples(golden::fips::Ring::kem(), blocks).size() ==
            255 + found) {
            const Values keys = set.reference("keygen", {}, concat(d, d));
            set.add(hex("d", d) + hex("z", d) + hex("ek", keys[0]) + hex("dk", keys[1]));
            ++found;
        }
    }
    set.expect_pass(GetParam());
}

TEST_P(Standards, ASecretMayNeedAThirdBlock) {
    VectorSet set{"mldsa65", "keyGen"};
    const Bytes seed = numbered_seed(10063);
    const Bytes secret_seed =
        golden::slice(golden::shake256(concat(seed, Bytes{6, 5}), 96), 32, 64);
    const Bytes two_blocks = golden::shake256(concat(secret_seed, Bytes{9, 0}), 272);
    ASSERT_LT(golden::fips::bounded_samples(two_blocks, 4).size(), 256);
    set.add(hex("seed", seed) + hex("sk", set.reference("keygen", {}, seed)[1]));
    set.expect_pass(GetParam());
}

const std::string pure = R"("signatureInterface": "external", "preHash": "pure", )";
const Bytes message = to_bytes("message");
const Bytes context = to_bytes("context");

TEST_P(Standards, EveryInterfaceSigns) {
    VectorSet set{"mldsa44", "sigGen"};
    const Bytes sk = set.reference("keygen", {}, Bytes(32, 7))[1];
    const std::string inputs = hex("sk", sk) + hex("message", message);
    const Bytes longest(255, 9);
    const Bytes rnd(32, 5);
    const Bytes mu(64, 3);
    set.add(pure + inputs + hex("context", context));
    set.add(R"("signatureInterface": "external", "preHash": "preHash", "hashAlg": "SHA2-512", )" +
            inputs + hex("context", context));
    set.add(pure + inputs + hex("context", longest) + hex("rnd", rnd) +
            hex("signature", set.reference("sign_hedged", {sk, message, longest}, rnd)[0]));
    set.add(R"("externalMu": true, )" + hex("sk", sk) + hex("mu", mu) + hex("rnd", rnd) +
            hex("signature", set.reference("sign_mu", {sk, mu, rnd})[0]));

    // These two values come from another implementation, dilithium-py.
    const std::string response = set.expect_pass(GetParam()).out;
    EXPECT_THAT(response,
                HasSubstr(R"("tcId": 1, "signature": "3A7EB64514B915D2961891A2A4FFAECF)"));
    EXPECT_THAT(response,
                HasSubstr(R"("tcId": 2, "signature": "010C75C8359520650E1CECB6B3CC5CB6)"));

    VectorSet too_long{"mldsa44", "sigGen"};
    too_long.add(pure + inputs + hex("context", Bytes(256)));
    EXPECT_THAT(too_long.run(GetParam()).err, HasSubstr("sign_deterministic refused its input"));
}

TEST_P(Standards, OnlyTheRightContextAndEncodingVerify) {
    VectorSet set{"mldsa44", "sigVer"};
    const Values keys = set.reference("keygen", {}, Bytes(32, 7));
    const Bytes good = set.reference("sign_deterministic", {keys[1], message, context})[0];
    const auto add = [&](const Bytes& signature, const Bytes& used_context, bool valid) {
        set.add(pure + hex("pk", keys[0]) + hex("message", message) + hex("context", used_context) +
                hex("signature", signature) + passes(valid));
    };
    add(good, context, true);
    add(good, {}, false);
    add(good, concat(context, Bytes(256)), false);
    add(concat(good, Bytes{0}), context, false);
    add(golden::slice(good, 0, good.size() - 1), context, false);

    // The same hints, in forms that would make signatures malleable.
    const std::size_t hints = good.size() - 84;
    ASSERT_TRUE(good[hints + 80] >= 2 && good.back() < 80);
    Bytes swapped = good;
    std::swap(swapped[hints], swapped[hints + 1]);
    Bytes padded = good;
    padded[hints + 79] = 1;
    Bytes repeated = good;
    repeated[hints + good.back()] = good[hints + good.back() - 1];
    ++repeated.back();
    Bytes overlong = good;
    overlong.back() = 255;
    for (const Bytes& signature : {swapped, padded, repeated, overlong}) {
        add(signature, context, false);
    }
    set.expect_pass(GetParam());
}

const auto modes = testing::Values("golden", "sw", "bitmanip", "hw", "rtl");
const auto by_mode = [](const auto& test) { return test.param; };

INSTANTIATE_TEST_SUITE_P(Fips, Standards, modes, by_mode);
INSTANTIATE_TEST_SUITE_P(Fips, NightlyStandards, modes, by_mode);

TEST(FipsFirmware, StaysWithinItsCycleBudgets) {
    const auto cycles = [](const std::string& scheme, const std::string& impl,
                           const std::string& region) {
        return run_pqvp({"kat", scheme, "--impl", impl}).number("/regions/" + region + "/max");
    };
    EXPECT_LE(cycles("mlkem768", "hw", "decaps"), 25'000);
    EXPECT_LE(cycles("mldsa65", "hw", "verify"), 60'000);
    EXPECT_LE(cycles("mlkem768", "sw", "decaps"), 2'000'000);
    EXPECT_LE(cycles("mldsa65", "sw", "verify"), 5'000'000);
    EXPECT_LE(cycles("mlkem768", "bitmanip", "decaps"),
              cycles("mlkem768", "sw", "decaps") * 8 / 10);
    EXPECT_LE(cycles("mldsa65", "bitmanip", "verify"), cycles("mldsa65", "sw", "verify") * 7 / 10);
}

TEST(FipsFirmware, TooFewSlotsAreRefusedByName) {
    const Outcome outcome = run_pqvp({"kat", "mldsa87", "--set", "ntt.slots=16"});
    EXPECT_EQ(outcome.status, 125) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("ntt.slots is 16"));
}

}  // namespace
}  // namespace pqvp::test
