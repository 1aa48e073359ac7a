#include <gmock/gmock.h>

#include <numeric>

#include "cosim/golden/common/hashes.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

Outcome probe(const std::string& choice) {
    return run_pqvp({"run", build_dir() / "tests/firmware/runtime/runtime_probe.elf"},
                    {.input = choice});
}

Bytes pattern(std::size_t size) {
    Bytes bytes(size);
    std::iota(bytes.begin(), bytes.end(), 0);
    return bytes;
}

TEST(Runtime, HashesAgreeWithTheReference) {
    std::string expected;
    for (std::size_t size = 134; size < 170; ++size) {
        expected +=
            to_hex(golden::cshake(size % 2 != 0 ? 256 : 128, pattern(size), 200, pattern(size % 3),
                                  pattern(size % 3 == 0 ? 0 : size - 5)));
        expected += '\n';
    }
    expected += to_hex(concat(golden::sha3_256(pattern(135)), golden::sha3_512(pattern(72))));
    EXPECT_EQ(probe("h").out, expected + '\n');
}

TEST(Runtime, StringsWorkAtEveryAlignment) {
    const Outcome outcome = probe("s");
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Runtime, HandlersRun) {
    const Outcome outcome = probe("i");
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Runtime, AFaultIsACrashAlsoOnceThereAreHandlers) {
    const Outcome outcome = probe("f");
    EXPECT_EQ(outcome.status, 123);
    EXPECT_THAT(outcome.err, HasSubstr("5ff0000"));
    EXPECT_EQ(probe("a").status, 123);
}

TEST(Runtime, NoFailureLooksLikeSuccess) {
    EXPECT_EQ(probe("x").status, 1);
}

}  // namespace
}  // namespace pqvp::test
