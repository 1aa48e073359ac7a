#include "cosim/rtl/run/clocked_design.h"

#include <fstapi.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "base/inputs.h"
#include "tests/support/paths.h"

namespace pqvp::cosim {
namespace {

TEST(ClockedDesign, GivesBothEdgesOfEachCycle) {
    test::ScratchDir scratch;
    scratch.write("unit.sv", R"(
module unit (input logic clk_i, input logic rst_ni, output logic [7:0] rises_o, seen_o);
  always_ff @(posedge clk_i or negedge rst_ni) rises_o <= !rst_ni ? '0 : rises_o + 8'd1;
  always_ff @(negedge clk_i) seen_o <= rises_o;
endmodule
)");
    RtlRun run;
    ClockedDesign unit{Design::of({"unit", {}}, {{"unit", scratch.path()}}), run};
    unit.reset();
    for (Cycle now = 0; now < 5; ++now) {
        unit.settle(now);
        unit.rise(now);
    }
    EXPECT_EQ(unit.pin<std::uint8_t>("rises_o", 8), 5);
    EXPECT_EQ(unit.pin<std::uint8_t>("seen_o", 8), 4);
}

using testing::HasSubstr;

/// A module `unit` with this body, in a folder of its own.
struct Unit {
    explicit Unit(const std::string& body) {
        folder.write("unit.sv",
                     "module unit (input logic clk_i, rst_ni, output logic [7:0] q_o);\n" + body +
                         "\nendmodule\n");
    }

    test::ScratchDir folder;
    Design design{.block = "unit", .sources = {{"unit", folder.path()}}};
};

void run_cycles(ClockedDesign& design, Cycle count) {
    design.reset();
    for (Cycle now = 0; now < count; ++now) {
        design.settle(now);
        design.rise(now);
    }
}

TEST(ClockedDesign, ChecksFromResetToTheFinalBlock) {
    const Unit unit{R"(always_ff @(posedge clk_i) q_o <= rst_ni ? q_o + 8'd1 : '0;
always_comb assert (q_o < 4);
final if (q_o != 2) $fatal(1, "not two");)"};
    const auto failure_after = [&](Cycle cycles) {
        RtlRun run{cycles};
        ClockedDesign design{unit.design, run};
        run_cycles(design, cycles);
        return run.finish().value_or("");
    };
    EXPECT_EQ(failure_after(2), "");
    EXPECT_THAT(failure_after(3), testing::AllOf(HasSubstr("unit.sv:4"), HasSubstr("not two")));
    EXPECT_THAT(failure_after(4), HasSubstr("unit.sv:3: Assertion failed"));
}

TEST(ClockedDesign, ReadsATableBesideItsSourceAndChecksItAtOnce) {
    Unit unit{R"(logic [7:0] table_q[2];
initial begin
  $readmemh("table.hex", table_q);
  assert (table_q[1] != 0);
end
assign q_o = table_q[1];)"};
    const auto start = [&] {
        RtlRun run;
        ClockedDesign design{unit.design, run};
        design.reset();
        return std::pair{design.pin<std::uint8_t>("q_o", 8), design.failure()};
    };
    EXPECT_THAT(start, testing::ThrowsMessage<InputError>(HasSubstr("table.hex")));
    const std::string table = unit.folder.write("table.hex", "01\r\n5a\r\n");
    EXPECT_THAT(start(), testing::Pair(0x5a, ""));
    EXPECT_THAT(inputs_read(), testing::Contains(table));
    unit.folder.write("table.hex", "01\n00\n");
    EXPECT_THAT(start().second, HasSubstr("unit.sv:5: Assertion failed"));
}

/// "TIME VALUE" for each change of the variables with this name, in an FST file.
std::vector<std::string> changes_of(const std::filesystem::path& path, std::string_view name) {
    const std::unique_ptr<void, void (*)(void*)> reader{fstReaderOpen(path.c_str()),
                                                        fstReaderClose};
    while (const fstHier* entry = fstReaderIterateHier(reader.get())) {
        if (entry->htyp == FST_HT_VAR && std::string_view{entry->u.var.name}.starts_with(name)) {
            fstReaderSetFacProcessMask(reader.get(), entry->u.var.handle);
        }
    }
    std::vector<std::string> changes;
    fstReaderIterBlocks(
        reader.get(),
        [](void* list, std::uint64_t time, fstHandle, const unsigned char* value) {
            static_cast<decltype(changes)*>(list)->push_back(
                fmt::format("{} {}", time, reinterpret_cast<const char*>(value)));
        },
        &changes, nullptr);
    return changes;
}

TEST(ClockedDesign, RecordsItsSignalsInTheWaveform) {
    const Unit unit{R"(logic [69:0] wide;
real half;
always_ff @(posedge clk_i) q_o <= rst_ni ? q_o + 8'd1 : '0;
assign wide = {q_o[1:0], 35'd1, 31'd0, q_o[1:0]};
assign half = q_o / 2.0;)"};
    const std::filesystem::path file = unit.folder / "wave.fst";
    RtlRun run{1, WaveFile{file, 1'000'000'000}};
    ClockedDesign design{unit.design, run};
    run_cycles(design, 2);
    EXPECT_EQ(run.finish(), std::nullopt);

    const std::string middle = std::string(34, '0') + '1' + std::string(31, '0');
    EXPECT_THAT(changes_of(file, "wide"),
                testing::ElementsAre("500 00" + middle + "00", "1000 01" + middle + "01",
                                     "2000 10" + middle + "10"));
    EXPECT_THAT(changes_of(file, "half"), testing::ElementsAre("500 0", "1000 0.5", "2000 1"));
}

}  // namespace
}  // namespace pqvp::cosim
