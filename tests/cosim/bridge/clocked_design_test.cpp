#include "cosim/bridge/clocked_design.h"

#include <gmock/gmock.h>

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
    ClockedDesign unit{Design::of({"unit", {}}, {{"unit", scratch.path()}}), nullptr};
    unit.reset();
    for (Cycle now = 0; now < 5; ++now) {
        unit.settle(now);
        unit.rise(now);
    }
    EXPECT_EQ(unit.pin<std::uint8_t>("rises_o", 8), 5);
    EXPECT_EQ(unit.pin<std::uint8_t>("seen_o", 8), 4);
}

}  // namespace
}  // namespace pqvp::cosim
