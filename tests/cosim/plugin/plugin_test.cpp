#include "cosim/rtl/plugin/plugin.h"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "base/interruption.h"
#include "cosim/rtl/plugin/builder.h"
#include "cosim/rtl/plugin/cache.h"
#include "cosim/rtl/plugin/outline.h"
#include "cosim/rtl/plugin/sources.h"
#include "cosim/rtl/plugin/tool.h"
#include "tests/support/program.h"

namespace pqvp::cosim {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr std::string_view counter_rtl = R"(
module counter #(parameter int unsigned StepSize = 1) (
    input logic clk_i, input logic rst_ni, input logic loop_i, input logic [99:0] wide_i,
    output logic [11:0] count_o, output logic [99:0] wide_o, output logic [63:0] unset_o,
    output logic ring_o, input logic backwards_o, output logic [63:0] unknown_o);
  always_ff @(posedge clk_i) count_o <= rst_ni ? count_o + 12'(StepSize) : z_pkg::Start;
  always_ff @(posedge clk_i) if (loop_i) unset_o <= '0;
  assign wide_o = ~wide_i, unknown_o = 'x;
  assign ring_o = loop_i && !ring_o;
  stays_small: assert property (@(posedge clk_i) !rst_ni || count_o < 20);
endmodule
)";

auto refuses(const std::string& cause) {
    return testing::ThrowsMessage<InputError>(HasSubstr(cause));
}

class PluginTest : public testing::Test {
protected:
    PluginTest() {
        fs::create_directory(scratch / "my rtl");
        scratch.write("my rtl/counter.sv", counter_rtl);
        scratch.write("my rtl/z_pkg.sv",
                      "\xef\xbb\xbfpackage z_pkg;\r\nlocalparam Start = 5;\r\nendpackage\r\n");
    }

    static void clock(Plugin& plugin, int edges) {
        for (int level = 0; level < 2 * edges; ++level) {
            plugin.pin<std::uint8_t>("clk_i", 1) = level % 2 != 0 ? 1 : 0;
            plugin.eval();
        }
    }

    test::ScratchDir scratch;
    Design design = Design::of({"counter", {{.name = "step_size", .value = 3}}},
                               {{"counter", scratch / "my rtl"}});
};

TEST_F(PluginTest, RunsWithItsParametersUntilAnAssertionFails) {
    Plugin plugin{design, 1};
    clock(plugin, 1);
    plugin.start_checks();
    plugin.pin<std::uint8_t>("rst_ni", 1) = 1;
    clock(plugin, 5);
    EXPECT_EQ(plugin.pin<std::uint16_t>("count_o", 12), 20);
    EXPECT_THAT(plugin.wide_pin("wide_o", 100), testing::ElementsAre(~0U, ~0U, ~0U, 0xf));
    EXPECT_FALSE(plugin.failed());

    const Plugin other{design, 1};
    clock(plugin, 1);
    EXPECT_THAT(plugin.failure(),
                HasSubstr("counter.sv:10: Assertion failed in counter.stays_small"));
    EXPECT_FALSE(other.failed());
}

TEST_F(PluginTest, LogicThatNeverSettlesIsAFailure) {
    Plugin plugin{design, 1};
    plugin.pin<std::uint8_t>("loop_i", 1) = 1;
    plugin.eval();
    EXPECT_THAT(plugin.failure(), HasSubstr("did not converge"));
}

TEST_F(PluginTest, PowerUpValuesAndXFollowTheSeed) {
    const auto value = [&](const char* pin, std::uint64_t seed) {
        Plugin plugin{design, seed};
        plugin.eval();
        return plugin.pin<std::uint64_t>(pin, 64);
    };
    for (const char* pin : {"unset_o", "unknown_o"}) {
        EXPECT_EQ(value(pin, 0), value(pin, 0)) << pin;
        EXPECT_NE(value(pin, 0), value(pin, 1)) << pin;
    }
}

TEST_F(PluginTest, ShowsItsRegistersAndNoWires) {
    Plugin plugin{design, 1};
    clock(plugin, 1);
    EXPECT_THAT(plugin.registers(),
                testing::ElementsAre(testing::Pair("counter.count_o", Bytes{5, 0}),
                                     testing::Key("counter.unset_o")));
}

TEST_F(PluginTest, NamesAWrongPin) {
    const Plugin plugin{design, 1};
    EXPECT_THAT([&] { return plugin.pin<std::uint8_t>("irq_o", 1); }, refuses("no pin 'irq_o'"));
    EXPECT_THAT([&] { return plugin.pin<std::uint8_t>("count_o", 8); }, refuses("has 12 bits"));
    EXPECT_THAT([&] { return plugin.pin<std::uint8_t>("backwards_o", 1); }, refuses("an output"));
}

TEST_F(PluginTest, NamesTheUsersFileThatDoesNotCompile) {
    const fs::path broken =
        scratch.write("my rtl/counter.sv", "module counter;\nwire ;\nendmodule");
    EXPECT_THAT([&] { build_plugin(design); }, refuses(broken.string() + ":2:"));
    design.sources["counter"] = scratch / "absent";
    EXPECT_THAT([&] { build_plugin(design); }, refuses("absent: cannot read the RTL of counter"));
}

TEST_F(PluginTest, TakesUsedFoldersAndOnlyWhatItNeedsOfTheCommonOne) {
    fs::create_directory(scratch / "other");
    scratch.write("other/part.sv", "import accelerator_regs_pkg::*; // not accelerator_shell");
    scratch.write("my rtl/uses.txt", "other\r\n\r\n");
    design.sources["other"] = scratch / "other";
    std::vector<std::string> names;
    for (const SourceFile& file : read_rtl(design)) {
        names.push_back(file.name.stem());
    }
    EXPECT_THAT(names, testing::ElementsAre("z_pkg", "accelerator_regs_pkg", "counter", "part"));
}

TEST_F(PluginTest, AnErrorInElaborationStopsTheBuild) {
    scratch.write("my rtl/counter.sv", R"(module counter #(parameter StepSize = 1);
if (StepSize == 3) begin : g $error("no threes"); end
endmodule)");
    EXPECT_THAT([&] { build_plugin(design); }, refuses("no threes"));
}

TEST_F(PluginTest, FollowsAFileThatItsOptionsBringIn) {
    fs::create_directory(scratch / "a");
    fs::create_directory(scratch / "b");
    scratch.write("my rtl/verilator.f", "+incdir+${COUNTER_INCLUDES}");
    scratch.write("my rtl/z_pkg.sv", "package z_pkg;\n`include \"start.svh\"\nendpackage");
    const auto build_with = [&](const std::string& folder, int value) {
        setenv("COUNTER_INCLUDES", (scratch / folder).c_str(), 1);
        scratch.write(folder + "/start.svh", fmt::format("localparam Start = {};", value));
        return read_file(build_plugin(design), 1 << 24);
    };
    const std::set plugins{build_with("a", 1), build_with("a", 2), build_with("b", 3)};
    EXPECT_EQ(plugins.size(), 3);
}

TEST(OutlineTest, FindsRegistersAndInitialBlocks) {
    const Outline outline = outline_of(R"(`line 10 "rtl/a/a.sv" 1
module a;
  assign less = x <= y;
  initial if (p) begin : named
    $display("end; z <= 1");
  end : named
  else $stop;
  always_ff @(posedge clk) begin
    if (i <= j) {one[k].field, two} <= v <= w;
    case (s) Idle: three[m][n+:2] <= 0; endcase
    shifted <<= 1;
  end
endmodule
module b;
  (* pqvp_public *) logic [four:0] code[8], word;
  typedef enum logic {Idle, Busy} state_e;
  state_e state_d, state_q;
  always @(posedge clk) {four, code[0], word, state_q} <= 0;
endmodule
)");
    EXPECT_THAT(outline.initial_blocks, testing::ElementsAre(Outline::Lines{"a.sv", 12, 15}));
    EXPECT_EQ(outline.registers, (std::set<Outline::Register>{
                                     {"a", "one"}, {"a", "two"}, {"a", "three"}, {"b", "four"}}));
}

TEST(BuildCommand, ChecksTheBlockAndItsRtl) {
    EXPECT_EQ(test::run_pqvp({"build", "sha256"}).status, 0);
    EXPECT_THAT(test::run_pqvp({"build", "sha265"}).err, HasSubstr("sha256"));

    test::ScratchDir scratch;
    const fs::path broken = scratch.write("sha256.sv", "module sha256(;");
    const test::Outcome outcome =
        test::run_pqvp({"build", "--rtl-source", "sha256=" + scratch.path().string()});
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr(broken.string() + ":1:"));
}

/// Builds a file of 100 bytes, and logs that it did.
Cache::Build logged_build(const fs::path& log) {
    return [log](const fs::path& folder) {
        std::ofstream{log, std::ios::app} << 'x';
        std::this_thread::sleep_for(30ms);
        std::ofstream{folder / "product"} << std::string(100, 'p');
        return Product{folder / "product"};
    };
}

TEST(CacheTest, BuildsEachKeyOnceAmongProcesses) {
    const test::ScratchDir scratch;
    const Cache cache{scratch / "a cache", 1000};
    for (int i = 0; i < 4; ++i) {
        if (fork() == 0) {
            const fs::path file =
                cache.get("block", "recipe", ".so", logged_build(scratch / "log"));
            _exit(fs::file_size(file) == 100 ? 0 : 1);
        }
    }
    for (int status = 0; wait(&status) > 0;) {
        EXPECT_EQ(status, 0);
    }
    EXPECT_EQ(read_file(scratch / "log", 100), "x");
}

TEST(CacheTest, BuildsADamagedEntryAgain) {
    const test::ScratchDir scratch;
    const Cache cache{scratch / "cache", 1000};
    const auto get = [&] { return cache.get("block", "", ".so", logged_build(scratch / "log")); };
    fs::resize_file(get(), 50);
    std::fstream{get()} << "flipped";
    fs::resize_file(manifest_of(get()), 0);
    EXPECT_EQ(read_file(get(), 100), std::string(100, 'p'));
    get();
    EXPECT_EQ(read_file(scratch / "log", 100), "xxxx");
}

TEST(CacheTest, DropsWhatWasUsedLongestAgoAndNothingOfTheUsers) {
    test::ScratchDir scratch;
    const Cache cache{scratch.path(), 250};
    const auto get = [&](std::string_view recipe) {
        return cache.get("block", recipe, ".so", logged_build(scratch / "log"));
    };
    const std::array files{get("a"), get("b"), scratch.write("my-notes.so", std::string(900, 'n'))};
    for (const fs::path& file : files) {
        fs::last_write_time(file, fs::file_time_type::clock::now() - 1h);
    }
    get("a");
    get("c");
    EXPECT_TRUE(fs::exists(files[0]));
    EXPECT_FALSE(fs::exists(files[1]));
    EXPECT_TRUE(fs::exists(files[2]));
}

TEST(CacheTest, NamesAFolderThatCannotBeMade) {
    test::ScratchDir scratch;
    const Cache cache{scratch.write("file", "") / "cache", 1000};
    EXPECT_THAT([&] { return cache.get("block", "", ".so", {}); }, refuses("file/cache: cannot"));
}

TEST(ToolTest, AWarningIsNoPartOfTheAnswer) {
    const test::ScratchDir scratch;
    const ToolResult result =
        run_tool({"sh", "-c", "echo no locale >&2; echo /usr/share"}, scratch.path());
    EXPECT_TRUE(result.succeeded);
    EXPECT_EQ(result.output, "/usr/share\n");
    EXPECT_EQ(result.errors, "no locale\n");
}

TEST(ToolDeathTest, AnInterruptionEndsTheToolsChildrenToo) {
    const test::ScratchDir scratch;
    const auto interrupt_a_build = [&] {
        catch_interruptions();
        const std::string script = fmt::format("sleep 60 & echo $! >pid; kill {}; wait", getpid());
        try {
            run_tool({"sh", "-c", script}, scratch.path());
        } catch (const InputError&) {
            _exit(kill(std::stoi(read_file(scratch / "pid", 100)), 0) == 0 ? 1 : 0);
        }
    };
    EXPECT_EXIT(interrupt_a_build(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace pqvp::cosim
