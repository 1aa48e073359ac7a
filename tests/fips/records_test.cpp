// Text records of ML-KEM and ML-DSA, with the fields that published files have.
#include <gmock/gmock.h>

#include "cosim/golden/common/packing.h"
#include "cosim/golden/mldsa/mldsa.h"
#include "vector_set.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string line(std::string_view name, ByteView value) {
    return fmt::format("{} = {}\n", name, to_hex(value));
}

/// The first value of this name in an answer.
Bytes value_in(const std::string& text, const std::string& name) {
    const std::size_t start = text.find("\n" + name + " = ") + name.size() + 4;
    return from_hex(text.substr(start, text.find('\n', start) - start)).value_or(Bytes{});
}

Outcome answer_record(const std::string& scheme, const std::string& record,
                      const std::string& implementation = "hw") {
    return run_pqvp({"kat", scheme, "/dev/stdin", "--impl", implementation}, {.input = record});
}

/// Standard record 0, which its digest vouches for.
class KemRecords : public testing::Test {
protected:
    static int status(const std::string& record) {
        return answer_record("ML-KEM-512", record).status;
    }

    [[nodiscard]] std::string renamed(const std::string& field, const std::string& name) const {
        return line(name, value_in(standard, field));
    }

    std::string standard = run_pqvp({"kat", "mlkem512", "--impl", "golden"}).out;
    golden::Drbg generator{value_in(standard, "seed")};
    Bytes dz = generator.draw(64);
    std::string d_and_z =
        line("d", golden::slice(dz, 0, 32)) + line("z", golden::slice(dz, 32, 32));
    Bytes m = generator.draw(32);
};

TEST_F(KemRecords, CoinsMayStandInThePlaceOfTheSeed) {
    for (const std::string& record : {d_and_z + line("m", m), line("seed", dz) + line("msg", m),
                                      renamed("seed", "seed") + d_and_z + line("m", m)}) {
        const Outcome outcome = answer_record("mlkem512", record);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.out, testing::EndsWith(standard.substr(standard.find("pk = "))));
    }
}

TEST_F(KemRecords, TheAnswerKeepsTheNamesOfFips203) {
    const Outcome outcome =
        answer_record("mlkem512", renamed("pk", "ek") + line("m", m) + "c =\nK =\n");
    EXPECT_THAT(outcome.out, HasSubstr(renamed("ct", "c") + renamed("ss", "k")));
}

TEST_F(KemRecords, EveryFieldCounts) {
    const std::string decaps = renamed("sk", "dk") + renamed("ct", "c");
    EXPECT_EQ(status(decaps + renamed("ss", "key")), 0);
    EXPECT_EQ(status(decaps + line("key", Bytes(32))), 1);
    EXPECT_EQ(status(decaps + line("ek", Bytes(800))), 1);
    EXPECT_EQ(status(decaps + line("ct_n", Bytes(768)) + renamed("ss", "ss_n")), 1);
    EXPECT_EQ(status(decaps + line("m", m)), 125);
    EXPECT_EQ(status(decaps + renamed("sk", "sk")), 125);
    EXPECT_EQ(status(d_and_z + line("m", Bytes(32)) + renamed("ct", "ct")), 1);
    EXPECT_EQ(status(d_and_z + line("seed", Bytes(48))), 125);
    EXPECT_EQ(status(d_and_z + line("seed", Bytes(64))), 125);
    EXPECT_EQ(status(line("seed", Bytes(50))), 125);
}

class DsaRecords : public testing::Test {
protected:
    static int status(const std::string& record, const std::string& implementation = "hw") {
        return answer_record("mldsa44", record, implementation).status;
    }

    Bytes message = to_bytes("message");
    Bytes context = to_bytes("context");
    std::string inputs = line("xi", Bytes(32, 7)) + line("msg", message);
    std::string answer =
        answer_record("mldsa44", inputs + line("context", context) + "sig =\n").out;
    std::string pk = line("pk", value_in(answer, "pk"));
    Bytes sig = value_in(answer, "sig");
};

TEST_F(DsaRecords, SignWithAContextInEitherForm) {
    // From another implementation, dilithium-py.
    EXPECT_THAT(answer, HasSubstr("\nsig = 3A7EB64514B915D2961891A2A4FFAECF"));
    EXPECT_EQ(value_in(answer_record("mldsa44", inputs + line("ctx", context)).out, "sm"),
              concat(sig, message));
}

TEST_F(DsaRecords, EveryFieldCounts) {
    const std::string sm = line("sm", concat(sig, message));
    const std::string ctx = line("ctx", context);
    const std::string mu = line(
        "mu",
        golden::MlDsa::verifier_mu(value_in(answer, "pk"), concat(Bytes{0, 7}, context, message)));
    EXPECT_EQ(status(pk + sm + ctx), 0);
    EXPECT_EQ(status(pk + sm), 1);
    EXPECT_EQ(status(pk + sm + line("ctx", Bytes{1})), 1);
    EXPECT_EQ(status(pk + sm + ctx + line("sk", Bytes(2560))), 1);
    EXPECT_EQ(status(pk + sm + ctx + line("msg", context)), 125);
    EXPECT_EQ(status(pk + sm + ctx + line("rnd", Bytes(32))), 125);
    EXPECT_EQ(status(pk + sm + ctx + "mlen = 3\n"), 125);
    EXPECT_EQ(status(pk + mu + line("sig", sig)), 0);
    EXPECT_EQ(status(pk + mu + line("sig", sig) + ctx), 125);
    EXPECT_EQ(status(inputs + ctx + mu + sm), 0);
    EXPECT_EQ(status(inputs + ctx + line("mu", Bytes(64)) + sm), 1);
    EXPECT_EQ(status(inputs + ctx + line("rnd", Bytes(32, 1)) + sm), 1);
    EXPECT_EQ(status(inputs + ctx + line("sig", Bytes(2420))), 1);
}

TEST_F(DsaRecords, TheGeneratorHedgesADetachedSignatureAsItDoesNists) {
    const std::string standard = run_pqvp({"kat", "mldsa44", "--impl", "golden"}).out;
    EXPECT_EQ(status(standard + line("sig", golden::slice(value_in(standard, "sm"), 0, 2420))), 0);
}

TEST_F(DsaRecords, FirmwareThatOnlyVerifiesGivesNoKeyAndNoSignature) {
    const Outcome standard = run_pqvp({"kat", "mldsa44", "--impl", "ks2"});
    EXPECT_EQ(standard.status, 0);
    EXPECT_THAT(standard.out, Not(HasSubstr("sk = ")));
    EXPECT_THAT(standard.err, HasSubstr("has no keygen and no sign"));
    EXPECT_THAT(standard.err, testing::EndsWith("; 1 value with the golden reference\n"));

    std::string whole = run_pqvp({"kat", "mldsa44", "--impl", "golden"}).out;
    EXPECT_EQ(status(whole.substr(0, whole.find("pk = ")), "ks2"), 125);
    EXPECT_THAT(answer_record("mldsa44", whole, "ks2").err,
                HasSubstr("3 file values with the golden reference"));
    whole.replace(whole.find("sk = ") + 5, 4, "0000");
    EXPECT_EQ(status(whole, "ks2"), 1);
}

}  // namespace
}  // namespace pqvp::test
