#include <gmock/gmock.h>

#include <csignal>

#include "base/bytes.h"
#include "base/delay_load.h"
#include "base/files.h"
#include "base/inputs.h"
#include "base/line_reader.h"
#include "base/names.h"
#include "base/output_file.h"
#include "base/parameters.h"
#include "base/verdict.h"
#include "tests/support/paths.h"

namespace pqvp {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Hex, ReadsEitherCaseAndRefusesTheRest) {
    EXPECT_EQ(from_hex("00aBFf"), (Bytes{0x00, 0xab, 0xff}));
    EXPECT_EQ(to_hex(Bytes{0x00, 0xab, 0xff}), "00ABFF");
    for (const char* bad : {"0", "0g", "-1", " 1", "0x"}) {
        EXPECT_FALSE(from_hex(bad)) << bad;
    }
}

TEST(DelayLoad, NamesWhatIsMissing) {
    EXPECT_THAT([] { library_function("libabsent.so.1", "any"); },
                ThrowsMessage<InputError>(HasSubstr("libabsent.so.1")));
    EXPECT_THAT([] { library_function("libdw.so.1", "dwarf_absent"); },
                ThrowsMessage<InputError>(HasSubstr("dwarf_absent")));
}

TEST(Inputs, AreTheFilesThatWereReadAndAreNotOurOwn) {
    test::ScratchDir scratch;
    std::set<std::string> expected = inputs_read();
    expected.insert({scratch.write("board", ""), scratch.write("records", "")});
    read_text_file(scratch / "board", 1);
    const LineReader records{scratch / "records", 1};
    read_own_file(scratch.write("log", ""), 1);
    note_input(scratch / "absent");
    EXPECT_EQ(inputs_read(), expected);
}

TEST(Names, SuggestsTheNearestOrListsAll) {
    EXPECT_EQ(unknown_name("block", "kecak", {"dma", "keccak"}),
              "unknown block 'kecak'; did you mean 'keccak'?");
    EXPECT_EQ(unknown_name("block", "zzz", {"dma", "keccak"}),
              "unknown block 'zzz'; choose from dma, keccak");
}

TEST(Parameters, NameTheLimitThatAValueBreaks) {
    Parameters parameters{"unit", {{"lanes", 4, 1, 16, "", true}}};
    parameters.set("Lanes", 8);
    EXPECT_EQ(parameters.get("lanes"), 8);
    for (const unsigned bad : {0, 3, 32}) {
        EXPECT_THAT([&] { parameters.set("lanes", bad); },
                    ThrowsMessage<InputError>(HasSubstr("a power of two from 1 to 16")));
    }
}

TEST(Verdict, NoFailureExitsWithZero) {
    EXPECT_EQ(Verdict::firmware_exit(0).exit_status(), 0);
    EXPECT_EQ(Verdict::firmware_exit(7).exit_status(), 7);
    EXPECT_EQ(Verdict::firmware_exit(256).exit_status(), 1);
    EXPECT_EQ(Verdict::interrupted_by(SIGINT).exit_status(), 130);
}

TEST(Files, TextReadsTheSameHoweverItWasSaved) {
    test::ScratchDir dir;
    for (const std::string_view saved :
         {"a\n\nb"sv, "a\r\n\r\nb"sv, "a\r\rb"sv, "\xef\xbb\xbf\x61\n\nb"sv,
          "\xff\xfe\x61\0\n\0\n\0b\0"sv}) {
        EXPECT_EQ(read_text_file(dir.write("text", saved), 100), "a\n\nb");
    }
}

TEST(Files, LettersAndLineEndingsMayStraddleTwoPieces) {
    test::ScratchDir dir;
    // In big-endian UTF-16: a letter of two units, an 'a', and CRLF. Ten bytes meet every offset.
    std::string saved = "\xfe\xff";
    std::string text;
    for (int i = 0; i < 40'000; ++i) {
        saved += "\xd8\x3d\xde\x00\0a\0\r\0\n"sv;
        text += "\U0001f600a\n";
    }
    EXPECT_EQ(read_text_file(dir.write("text", saved), saved.size()), text);
    LineReader lines{dir / "text", 5};
    while (const std::optional<std::string> line = lines.next()) {
        ASSERT_EQ(line, "\U0001f600a");
    }
    EXPECT_EQ(lines.number(), 40'000);
}

TEST(Files, ReadingStopsAtTheLimit) {
    EXPECT_THAT([] { read_file("/dev/zero", 100); },
                ThrowsMessage<InputError>(HasSubstr("limit of 100 bytes")));
}

TEST(Files, OutputThatIsNotCommittedLeavesTheOldFileAlone) {
    test::ScratchDir dir;
    const auto path = dir.write("report", "old");
    OutputFile{path}.write("new");
    EXPECT_EQ(read_file(path, 100), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{dir.path()}, {}), 1);
}

TEST(Files, AFullDiskIsAnError) {
    OutputFile file{"/dev/full"};
    file.write("text");
    EXPECT_THAT([&] { file.commit(); }, ThrowsMessage<InputError>(HasSubstr("No space left")));
}

}  // namespace
}  // namespace pqvp
