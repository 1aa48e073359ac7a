#include "firmware.h"

namespace pqvp::test {
namespace {

class HtifWith : public testing::TestWithParam<std::string> {
protected:
    static Outcome use(const std::string& way) {
        return run_pqvp({"run", build_dir() / "tests/platform/run/htif.elf", GetParam(),
                         "--max-cycles=1e6", "--", way},
                        {.input = "hi"});
    }
};

TEST_P(HtifWith, ServesTheConsole) {
    const Outcome printed = use("print");
    EXPECT_EQ(printed.status, 0) << printed;
    EXPECT_EQ(printed.out, "ok!");
    EXPECT_EQ(use("echo").out, "hi");

    const Outcome written = use("write");
    EXPECT_EQ(written.out, "hello");
    EXPECT_EQ(written.status, 5);
}

TEST_P(HtifWith, ExitsOnTheLowerHalfAlone) {
    EXPECT_EQ(use("half_and_return").status, 7);
    const Outcome spinning = use("half_and_spin");
    EXPECT_EQ(spinning.number("/firmware_status"), 7);
    EXPECT_LT(spinning.number("/cycles"), 20'000);
}

TEST_P(HtifWith, NamesARequestThatItDoesNotServe) {
    const Outcome outcome = use("unknown");
    EXPECT_EQ(outcome.status, 123);
    EXPECT_THAT(outcome.err, HasSubstr("tohost got the request 0x0200000000000001"));
}

TEST_P(HtifWith, ServesAnElfThatIsLoadedBesideTheFirst) {
    ScratchDir scratch;
    const auto assemble = [&](const std::string& name, const std::string& address,
                              const std::string& code) {
        const std::string source = scratch.write(name + ".S", ".globl _start\n_start:\n" + code);
        const std::string elf = scratch / (name + ".elf");
        const Outcome built =
            run_program({"riscv64-unknown-elf-gcc", "-march=rv32i", "-mabi=ilp32", "-nostdlib",
                         "-Wl,-N,--no-relax,-Ttext=" + address, source, "-o", elf});
        EXPECT_EQ(built.status, 0) << built;
        return elf;
    };
    const std::string rom = assemble("rom", "0x80000000", "li t0, 0x80010000; jr t0\n");
    const std::string app = assemble(
        "app", "0x80010000",
        "la t0, tohost; li t1, 7 << 1 | 1; sw t1, (t0); j .\n.balign 8\ntohost: .dword 0\n");
    EXPECT_EQ(run_pqvp({"run", rom, "--load", app, GetParam(), "--max-cycles=1e5"}).status, 7);
}

INSTANTIATE_TEST_SUITE_P(Each, HtifWith,
                         testing::Values("--engine=jit", "--engine=interp", "--rtl=cpu"));

}  // namespace
}  // namespace pqvp::test
