// A user's RTL with no model, checked against a scheme's reference through the user's driver.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string own_firmware(const char* implementation) {
    return build_dir() / fmt::format("tests/platform/own_driver/own_driver_{}.elf", implementation);
}

Outcome run_on_comparator(std::vector<std::string> arguments, int bug = 0) {
    ScratchDir scratch;
    const std::string board = fmt::format(
        "format = 1\naccelerators = 'all'\n[compare]\nbase = 0x1100_0000\n[compare.rtl]\n"
        "top = 'comparator'\nfiles = ['{}']\nbus = 'apb'\nbusy = 'busy_o'\ntie = {{ bug_i = {} "
        "}}\n",
        (source_dir() / "tests/platform/own_driver/comparator.sv").string(), bug);
    arguments.insert(arguments.end(), {"--board", scratch.write("board.toml", board)});
    return run_pqvp(arguments);
}

// A ciphertext has 184 words. Each takes two writes, and the result one read.
TEST(OwnDriver, KatChecksTheBlockAndCountsItsTransfers) {
    const Outcome outcome =
        run_on_comparator({"kat", "lightsaber", "--firmware", own_firmware("sw"), "--count", "2"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.number("/blocks/compare/transfers"), 2 * 369);
    EXPECT_THAT(outcome.err, HasSubstr("10 values with the golden reference"));
    EXPECT_THAT(outcome.err, HasSubstr("738 compare transfers with the rules of its bus"));
}

TEST(OwnDriver, CosimClaimsNoComparisonWithAModel) {
    const Outcome outcome =
        run_on_comparator({"cosim", "lightsaber", "--firmware", own_firmware("sw")});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("with compare as RTL"));
    EXPECT_THAT(outcome.out, ContainsRegex("decaps +1 +- +[0-9,]+ +-"));
    EXPECT_THAT(outcome.out, HasSubstr("compare has no model. The result matches the official"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("the TLM run")));
    EXPECT_EQ(outcome.text("/tlm_cycles"), "null");
    EXPECT_EQ(outcome.number("/rtl_cycles"), outcome.number("/cycles"));

    const Outcome timed = run_on_comparator(
        {"cosim", "lightsaber", "--firmware", own_firmware("sw"), "--tolerance", "1"});
    EXPECT_EQ(timed.status, 125) << timed;
}

TEST(OwnDriver, CosimStillComparesTheBlocksThatHaveModels) {
    const Outcome outcome = run_on_comparator(
        {"cosim", "lightsaber", "--firmware", own_firmware("hw"), "--rtl", "keccak"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("with compare, keccak as RTL"));
    EXPECT_THAT(outcome.err, HasSubstr("the TLM run"));
}

TEST(OwnDriver, APlantedBugFails) {
    for (const char* command : {"kat", "cosim"}) {
        const Outcome outcome =
            run_on_comparator({command, "lightsaber", "--firmware", own_firmware("sw")}, 1);
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, ContainsRegex("decaps.*ss"));
    }
}

TEST(OwnDriver, AnAlteredCiphertextShowsABugThatStandardRecordsMiss) {
    std::string records = run_pqvp({"kat", "lightsaber", "--impl", "golden"}).out;
    const auto line = [&records](const std::string& name) {
        const std::size_t start = records.find('\n' + name + " = ");
        return records.substr(start, records.find('\n', start + 1) - start);
    };
    std::string ciphertext = line("ct");
    ciphertext.back() = ciphertext.back() == '0' ? '1' : '0';
    ScratchDir scratch;
    const std::vector<std::string> command{
        "kat", "lightsaber", scratch.write("altered.req", "count = 0" + line("sk") + ciphertext),
        "--firmware", own_firmware("sw")};
    EXPECT_EQ(run_on_comparator(command).status, 0);
    EXPECT_EQ(run_on_comparator(command, 2).status, 1);
}

TEST(OwnDriver, FirmwareThatLeavesTheBlockAloneDoesNotPass) {
    const std::string software = build_dir() / "firmware/lightsaber-sw.elf";
    for (const char* command : {"kat", "cosim"}) {
        const Outcome outcome = run_on_comparator({command, "lightsaber", "--firmware", software});
        EXPECT_EQ(outcome.status, 125) << outcome;
    }
}

TEST(OwnDriver, CosimOfAProgramHasNoReference) {
    const Outcome outcome = run_on_comparator({"cosim", own_firmware("sw")});
    EXPECT_EQ(outcome.status, 125) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("compare has no model"));
}

}  // namespace
}  // namespace pqvp::test
