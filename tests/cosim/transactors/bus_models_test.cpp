#include <gmock/gmock.h>

#include "tests/support/program.h"
#include "tests/support/skip.h"

namespace pqvp::test {
namespace {

TEST(Transactors, AgreeWithTheBusModelsOfOthers) {
    const std::string python = source_dir() / ".venv/bin/python";
    if (!search_program("iverilog") ||
        run_program({python, "-c", "import cocotbext.obi"}).status != 0) {
        SKIP_FOR_WANT_OF("Icarus Verilog, and tools/requirements.txt in .venv");
    }
    const Outcome outcome =
        run_program({python, source_dir() / "tests/cosim/transactors/bus_models.py",
                     build_dir() / "tests/bin/pin_server"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, testing::HasSubstr("36 of 36 passed"));
}

}  // namespace
}  // namespace pqvp::test
