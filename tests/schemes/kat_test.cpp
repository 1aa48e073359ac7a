#include <gmock/gmock.h>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/packing.h"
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
    expect_error("", "holds no record");
    expect_error(std::string(5 << 20, 'x'), "longer than the limit");
}

TEST(KatFirmware, RegionsLeaveOutTheGeneratorAndDoNotVary) {
    const Outcome outcome = run_pqvp({"kat", "lightsaber", "--impl", "sw", "--count", "3"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    for (const std::string region : {"/regions/keygen", "/regions/encaps", "/regions/decaps"}) {
        EXPECT_EQ(outcome.number(region + "/count"), 3);
        EXPECT_EQ(outcome.number(region + "/min"), outcome.number(region + "/max"));
    }
}

TEST(KatFirmware, TheWrongFirmwareFailsTheOfficialRecord) {
    const Outcome outcome =
        run_pqvp({"kat", "saber", "--firmware", build_dir() / "firmware/lightsaber-sw.elf"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("but the official one has"));
}

TEST(KatFirmware, LimitsAndBadNamesHaveTheirStatus) {
    EXPECT_EQ(run_pqvp({"kat", "lightsaber", "--impl", "sw", "--max-cycles", "99999"}).status, 124);
    EXPECT_THAT(run_pqvp({"kat", "lightsabre"}).err, HasSubstr("'lightsaber'"));
    EXPECT_EQ(run_pqvp({"kat", "lightsaber", "--impl", "fast"}).status, 125);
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
