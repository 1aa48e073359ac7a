#include "platform/formats/report/checks.h"

#include <gmock/gmock.h>

#include "platform/formats/report/json.h"

namespace pqvp::platform {
namespace {

const Check no_operation{"operation", "the golden references", 0, "no block was used"};

TEST(ChecksTest, AddsUpCountsOfOneKind) {
    Checks checks;
    checks.add({"operation", "the golden references", 1200});
    checks.add({"record", "its official digest", 1});
    checks.add({"operation", "the golden references", 34});
    checks.add({"cycle count", "the baseline", 0});
    EXPECT_EQ(checks.summary(),
              "1,234 operations with the golden references; 1 record with its official digest");
    EXPECT_TRUE(checks.uphold({}, true).passed());
}

TEST(ChecksTest, ACheckThatWasAskedForAndNeverMadeIsAnError) {
    Checks checks;
    checks.add({"record", "its official digest", 1});
    checks.add(no_operation);
    const Verdict verdict = checks.uphold({}, false);
    EXPECT_EQ(verdict.exit_status(), 125);
    EXPECT_EQ(verdict.message,
              "no operation was compared with the golden references: no block was used");

    checks.add({"operation", "the golden references", 1});
    EXPECT_TRUE(checks.uphold({}, false).passed());
}

TEST(ChecksTest, OnlyACommandThatVerifiesNeedsAComparison) {
    EXPECT_TRUE(Checks{}.uphold({}, false).passed());
    EXPECT_EQ(Checks{}.uphold({}, true).exit_status(), 125);
    EXPECT_EQ(Checks{}.uphold(Verdict::firmware_exit(7), true).exit_status(), 7);
}

TEST(ChecksTest, SurviveTheReportOfAChildProcess) {
    RunResult result;
    result.checks.add({"record", "its official digest", 1});
    result.checks.add(no_operation);
    EXPECT_EQ(result_from_json(json_text(to_json(result))).checks, result.checks);
}

TEST(ChecksTest, AReportWithoutThemStillOpens) {
    const RunResult result = result_from_json(
        R"({"schema":1,"status":"pass","host_seconds":0.5,"cycles":9,"regions":{},"blocks":{}})");
    EXPECT_EQ(result.cycles, 9U);
    EXPECT_THAT(result.checks.entries(), testing::IsEmpty());
}

TEST(JsonText, LeavesOutWhatIsNotUtf8AndNothingElse) {
    const boost::json::object value{{"k\xff", "a\xe2"}, {"\xc3\xa9", "\xc3 \"\xe2\x82\xac"}};
    EXPECT_EQ(json_text(value), "{\"k\":\"a\",\"\xc3\xa9\":\" \\\"\xe2\x82\xac\"}");
}

}  // namespace
}  // namespace pqvp::platform
