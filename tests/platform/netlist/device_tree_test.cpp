#include <gmock/gmock.h>

#include "base/files.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

std::string build_tree_dump(const ScratchDir& folder) {
    std::string elf = folder / "tree_dump.elf";
    run_program({"riscv64-unknown-elf-gcc", "-march=rv32imac", "-mabi=ilp32", "-nostdlib",
                 "-Ttext=0x80000000", source_dir() / "tests/platform/netlist/tree_dump.S", "-o",
                 elf});
    return elf;
}

TEST(DeviceTree, DescribesTheBoardAndPassesTheChecksOfDtc) {
    ScratchDir folder;
    const std::string board = folder.write("b.toml",
                                           "format = 1\nclock_hz = 50_000_000\n[keccak]\n"
                                           "[ram]\nsize = 0x80_0000\n[clint]\ndivider = 2\n"
                                           "[uart1]\ntype = 'uart'\nbase = 0x1000_1000\nirq = 11");
    const std::string tree = folder / "b.dtb";
    ASSERT_EQ(run_pqvp({"list", "--board", board, "--device-tree", tree}).status, 0);
    EXPECT_EQ(run_program({"dtc", "-I", "dtb", tree}).err, "");

    const auto get = [&](const char* type, const char* node, const char* property) {
        return run_program({"fdtget", "-t", type, tree, node, property}).out;
    };
    EXPECT_EQ(get("x", "/memory", "reg"), "0 80000000 0 800000\n");
    EXPECT_EQ(get("u", "/cpus", "timebase-frequency"), "25000000\n");
    EXPECT_EQ(get("s", "/chosen", "stdout-path"), "/soc/uart@10000000\n");
    EXPECT_EQ(get("s", "/soc/uart1@10001000", "compatible"), "ns16550a\n");
    EXPECT_EQ(get("u", "/soc/uart1", "interrupts"), "11\n");
    EXPECT_EQ(get("u", "/soc/uart1", "interrupt-parent"), get("u", "/soc/plic", "phandle"));
    EXPECT_EQ(get("s", "/soc/keccak", "compatible"), "pqvp,keccak\n");
}

TEST(DeviceTree, FirmwareFindsItByA1) {
    const ScratchDir folder;
    const std::string tree_dump = build_tree_dump(folder);
    for (const std::string ram : {"ram.size=0x8000000", "ram.size=0x2000"}) {
        ASSERT_EQ(run_pqvp({"list", "--set", ram, "--device-tree", folder / "b.dtb"}).status, 0);
        for (const char* core : {"--engine=interp", "--rtl=cpu", "--rtl=all"}) {
            const Outcome outcome = run_pqvp({"run", tree_dump, "--set", ram, core});
            EXPECT_EQ(outcome.status, 0) << outcome;
            EXPECT_EQ(outcome.out, read_file(folder / "b.dtb", 1U << 20)) << ram << ' ' << core;
        }
    }
}

TEST(DeviceTree, IsLeftOutWhereItWouldOverwriteTheImage) {
    const ScratchDir folder;
    EXPECT_EQ(run_pqvp({"run", build_tree_dump(folder), "--set", "ram.size=0x1000"}).status, 7);
}

}  // namespace
}  // namespace pqvp::test
