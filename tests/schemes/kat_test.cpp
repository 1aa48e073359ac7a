#include <gmock/gmock.h>

#include "base/names.h"
#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/packing.h"
#include "platform/formats/vectors/known_answers.h"
#include "platform/formats/vectors/registry.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string without(const std::string& field, const std::string& records) {
    return replaced(records, "\n" + field + " = ", "\n# ");
}

class Kat : public testing::Test {
protected:
    Outcome answer(std::string_view content) {
        return run_pqvp(
            {"kat", "lightsaber", scratch.write("in.rsp", content), "--impl", "golden"});
    }

    void expect_error(std::string_view content, const std::string& message) {
        const Outcome outcome = answer(content);
        EXPECT_EQ(outcome.status, 125) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }

    ScratchDir scratch;
    std::string clean = run_pqvp({"kat", "lightsaber", "--count", "2", "--impl", "golden"}).out;
};

TEST_F(Kat, StandardRecordsAreNists) {
    EXPECT_THAT(clean, testing::StartsWith("# LightSaber\n\ncount = 0\nseed = 061550234D158C5E"));
    EXPECT_THAT(clean, HasSubstr("\n\ncount = 1\nseed = D81C4D8D734FCBFB"));
}

TEST_F(Kat, ReadsFilesAsPeopleSaveThem) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : clean) {
        utf16 += {letter, '\0'};
    }
    for (const std::string& variant :
         {"\xef\xbb\xbf" + replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, "\n", " \n\n"), replaced(clean, "\n\n", "\n"), "Our answers\n" + clean,
          replaced(replaced(clean, "seed = ", "\tSEED="), "A", "a"), utf16}) {
        EXPECT_EQ(answer(variant).out, clean) << variant.substr(0, 60);
    }
}

TEST_F(Kat, FillsInARequestFile) {
    const std::string first = clean.substr(0, clean.find("count = 1"));
    EXPECT_EQ(answer(first.substr(0, first.find("pk =")) + "pk =\nsk =\nct =\nss =\n").out, first);
}

TEST_F(Kat, AWrongAnswerFailsAndTheOthersStillRun) {
    std::string wrong = clean;
    wrong.replace(wrong.find("ss = ") + 7, 2, "00");
    const Outcome outcome = answer(wrong);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("record 0: encaps gave a wrong 'ss' from byte 1"));
    EXPECT_EQ(outcome.out, clean);
}

TEST_F(Kat, BadFilesAreNamedBeforeAnyOutput) {
    expect_error(clean + "count = 7\nct = 00\n", "in.rsp:18: record 7: 'ct' has 1 bytes, but");
    expect_error(clean + "count = 2\nseed = 0G\n", "record 2: 'seed' is not an even number of hex");
    expect_error(clean + "count = 2\nsead = 00\n", "'seed'");
    expect_error(clean + "count = -2\n", "'count' is not a decimal number");
    expect_error(clean + "count = 2\n", "record 2 lacks inputs: keygen needs seed");
    expect_error(clean + "ss = 00\n", "a second 'ss'");
    expect_error(clean + "The end\n", "in.rsp:17: expected 'name = value'");
    expect_error(replaced(clean, "seed = ", "seed = 0x"), "it has 'x' at place 2");
    expect_error(clean + "00FF\n", "a value must stand on one line");
    expect_error(without("sk", without("seed", clean)), "record 0 lacks inputs");
    expect_error("", "holds no record");
    expect_error(std::string(5 << 20, 'x'), "longer than the limit");
}

TEST_F(Kat, AKeyThatNoOperationTakesMustFitTheOther) {
    std::string records = without("seed", clean);
    EXPECT_THAT(answer(records).err, HasSubstr("2 public keys with the private key"));
    records.replace(records.find("pk = ") + 5, 4, "0000");
    const Outcome outcome = answer(records);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("record 0: its public key does not belong"));
}

TEST_F(Kat, TheReferenceAloneSaysThatItComparedNothing) {
    EXPECT_THAT(answer(clean.substr(0, clean.find("pk ="))).err, HasSubstr("nothing was compared"));
}

TEST_F(Kat, AShortFileIsAnError) {
    const std::string file = shell_word(scratch.write("two.rsp", clean).string());
    const std::string kat =
        shell_word(pqvp_path().string()) + " kat lightsaber --impl golden --count ";
    for (const std::string& command :
         {kat + "3 " + file, "cat " + file + " | " + kat + "3 /dev/stdin"}) {
        const Outcome outcome = run_program({"sh", "-c", command});
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr("--count is 3, but it holds only 2"));
    }
    EXPECT_EQ(run_program({"sh", "-c", kat + "2 " + file}).out, clean);
}

TEST_F(Kat, RecordsOnStandardInputAreAnErrorAndOtherInputStays) {
    const std::string kat = shell_word(pqvp_path().string()) + " kat lightsaber --impl golden";
    EXPECT_EQ(run_program({"sh", "-c", kat}, {.input = clean}).status, 125);
    // Once the first line is read, the rest is in the pipe too.
    const std::string piped = "cat | { read -r first && " + kat + " >&2 && cat; }";
    EXPECT_EQ(run_program({"sh", "-c", piped}, {.input = clean.substr(0, 1000)}).status, 125);
    EXPECT_EQ(run_program({"sh", "-c", piped}, {.input = "saber\nsike\n"}).out, "sike\n");
}

/// The reference, with one wrong bit in what its fifth call gives.
class FaultyLater final : public golden::Implementation {
public:
    golden::Outputs call(const golden::Operation& operation, const golden::Values& inputs,
                         golden::Random& random) override {
        golden::Values outputs = operation.golden(inputs, random).value_or(golden::Values{});
        if (++calls_ == 5) {
            outputs.back().back() ^= 1;
        }
        return outputs;
    }

private:
    int calls_ = 0;
};

TEST(Examiner, ComparesEveryRecordWithTheReference) {
    const golden::Scheme& scheme = cosim::find_scheme("kummer");
    FaultyLater firmware;
    cosim::Examiner examiner{scheme, &firmware};
    cosim::StandardRecords records{scheme};
    for (int count = 0; count < 6; ++count) {
        cosim::NumberedRecord record = records.next();
        EXPECT_THAT(cosim::answer(examiner, record).value_or("none"),
                    HasSubstr(count == 4 ? "record 4: scalarmult gave a wrong 'result' from byte 47"
                                         : "none"));
    }
    EXPECT_EQ(examiner.tally.values_with_reference, 6);
}

TEST(Examiner, FailsOnAnotherDigest) {
    golden::Scheme scheme = cosim::find_scheme("lightsaber");
    scheme.digest.front() ^= 1;
    cosim::Examiner examiner{scheme};
    EXPECT_THAT(cosim::check_first_record(examiner).message,
                HasSubstr("but the official record has"));
}

TEST(Schemes, GoByTheirStandardsSpellingsToo) {
    EXPECT_EQ(cosim::find_scheme("ML-KEM-768").name, "mlkem768");
    EXPECT_EQ(cosim::find_scheme("FrodoKEM-640-SHAKE").name, "frodokem640shake");
    EXPECT_EQ(cosim::find_scheme("R5ND_1CCA_5d").name, "r5nd1cca5d");
}

TEST(Schemes, OnlyPublishedRecordsAreCalledOfficial) {
    for (const char* name : {"mlkem768", "mldsa65", "kyber768r1", "newhope1024cca", "ees1087ep1"}) {
        EXPECT_NE(cosim::find_scheme(name).digest_source, golden::official_record) << name;
    }
}

TEST(KatFirmware, RegionsLeaveOutTheGeneratorAndDoNotVary) {
    const Outcome outcome = run_pqvp({"kat", "lightsaber", "--impl", "sw", "--count", "3"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    for (const std::string region : {"/regions/keygen", "/regions/encaps", "/regions/decaps"}) {
        EXPECT_EQ(outcome.number(region + "/count"), 3);
        EXPECT_EQ(outcome.number(region + "/min"), outcome.number(region + "/max"));
    }
}

TEST(KatFirmware, SaysHowManyValuesItComparedWithWhat) {
    const Outcome standard = run_pqvp({"kat", "lightsaber", "--impl", "sw", "--count", "3"});
    EXPECT_EQ(standard.err,
              "pqvp: compared 15 values with the golden reference; 1 record digest with the "
              "official record\n");
    const Outcome file =
        run_pqvp({"kat", "lightsaber", "/dev/stdin", "--impl", "sw"}, {.input = standard.out});
    EXPECT_EQ(file.err,
              "pqvp: compared 15 values with the golden reference; 12 values with the file\n");
}

TEST(KatFirmware, FirmwareOfAnotherSchemeIsRefused) {
    const std::string elf = build_dir() / "firmware/lightsaber-sw.elf";
    for (const auto& [scheme, cause] : {std::pair{"saber", "its 'pk' has 672 bytes, not 992"},
                                        {"kummer", "has no operation 'scalarmult'"}}) {
        const Outcome outcome = run_pqvp({"kat", scheme, "--firmware", elf});
        EXPECT_EQ(outcome.status, 125);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(KatFirmware, LimitsAndBadNamesHaveTheirStatus) {
    EXPECT_EQ(run_pqvp({"kat", "lightsaber", "--impl", "sw", "--max-cycles", "99999"}).status, 124);
    EXPECT_THAT(run_pqvp({"kat", "ML-KEM"}).err, HasSubstr("such as 'mlkem512'"));
    EXPECT_THAT(run_pqvp({"kat", "lightsabre"}).err, HasSubstr("'lightsaber'"));
    EXPECT_EQ(run_pqvp({"kat", "lightsaber", "--impl", "fast"}).status, 125);
    EXPECT_EQ(run_pqvp({"kat", "lightsaber", "--impl", "golden", "--trace", "t.json"}).status, 125);
}

TEST(KatFirmware, AloneItTestsItselfHereAndOnQemu) {
    const std::string elf = build_dir() / "firmware/lightsaber-sw.elf";
    const std::string passed = "LightSaber: self-test passed\n";
    EXPECT_EQ(run_pqvp({"run", elf}).out, passed);
    const Outcome qemu = run_program(
        {"qemu-system-riscv32", "-M", "virt", "-bios", "none", "-nographic", "-kernel", elf});
    EXPECT_EQ(qemu.status, 0);
    EXPECT_EQ(qemu.out, passed);
}

TEST(GoldenCommon, PacksInBothBitOrders) {
    const golden::Coefficients values{1, 2, 7};
    EXPECT_EQ(to_hex(golden::pack(values, 3)), "D101");
    EXPECT_EQ(to_hex(golden::pack(values, 3, golden::BitOrder::msb_first)), "2B80");
    EXPECT_THAT(golden::unpack(Bytes{0x2b, 0x80}, 3, golden::BitOrder::msb_first),
                testing::ElementsAre(1, 2, 7, 0, 0));
}

TEST(GoldenCommon, CshakeMatchesTheFirstSampleOfSp800185) {
    EXPECT_EQ(to_hex(golden::cshake(128, Bytes{0, 1, 2, 3}, 8, {}, to_bytes("Email Signature"))),
              "C1C36925B6409A04");
}

}  // namespace
}  // namespace pqvp::test
