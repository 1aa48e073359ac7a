#include "cosim/bridge/clocked_design.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <utility>

#include "tests/support/paths.h"

namespace pqvp::cosim {
namespace {

struct Variant {
    std::string name;
    bool is_synchronous;
    std::string_view logic;  ///< Drives `extra`.
};

constexpr std::string_view frame = R"(
module unit (input logic clk_i, input logic rst_ni, input logic [7:0] in_i, output logic [7:0] out_o);
  logic [7:0] state_q, extra;
  always_ff @(posedge clk_i or negedge rst_ni) state_q <= !rst_ni ? '0 : out_o * 8'd5 + 8'd1;
  assign out_o = state_q + in_i + extra;
  no_ff_twice: assert property (@(posedge clk_i) disable iff (!rst_ni) !(&in_i && $past(&in_i)));
  {}
endmodule
)";

class ClockedDesignTest : public testing::TestWithParam<Variant> {
protected:
    [[nodiscard]] Design design() {
        scratch_.write("unit.sv", fmt::format(frame, GetParam().logic));
        return Design::of({"unit", {}}, {{"unit", scratch_.path()}});
    }

private:
    test::ScratchDir scratch_;
};

TEST_P(ClockedDesignTest, BehavesAsUnderEvalAtBothEdges) {
    ClockedDesign clocked{design(), nullptr};
    ClockedDesign reference{design(), nullptr};
    clocked.reset();
    reference.reset();
    EXPECT_EQ(clocked.has_shortcuts(), GetParam().is_synchronous);

    std::uint8_t input = 0;
    const auto cycle = [&](std::uint8_t next) {
        clocked.pin<std::uint8_t>("in_i", 8) = reference.pin<std::uint8_t>("in_i", 8) = next;
        for (const bool high : {false, true}) {
            high ? clocked.rise(0) : clocked.settle(0, std::exchange(input, next) != next);
            reference.pin<std::uint8_t>("clk_i", 1) = high ? 1 : 0;
            reference.eval();
            ASSERT_EQ(clocked.pin<std::uint8_t>("out_o", 8),
                      reference.pin<std::uint8_t>("out_o", 8));
        }
    };
    std::mt19937 random{1};  // NOLINT(cert-*): the same stimulus in each run.
    for (int count = 0; count < 500 && !HasFailure(); ++count) {
        cycle(random() % 2 == 0 ? input : static_cast<std::uint8_t>(random() % 0xff));
    }

    cycle(0xff);
    EXPECT_FALSE(clocked.failed());
    cycle(0xff);
    EXPECT_THAT(clocked.failure(), testing::HasSubstr("Assertion failed in unit.no_ff_twice"));
}

INSTANTIATE_TEST_SUITE_P(
    Variants, ClockedDesignTest,
    testing::Values(
        Variant{"Plain", true, "always_ff @(posedge clk_i) extra <= in_i;"},
        Variant{"FallingEdge", false, "always_ff @(negedge clk_i) extra <= state_q;"},
        Variant{"ClockAsData", false, "assign extra = {8{clk_i}} & in_i;"},
        Variant{"Latch", false, "always_latch if (!clk_i) extra = state_q;"},
        Variant{"GatedClock", false,
                "wire gated = clk_i & in_i[0]; always_ff @(posedge gated) extra <= state_q;"},
        Variant{"DerivedClock", false, "always_ff @(posedge state_q[0]) extra <= in_i;"},
        Variant{"OwnReset", false,
                "always_ff @(posedge clk_i or posedge in_i[0]) extra <= in_i[0] ? '0 : state_q;"},
        Variant{"Loop", false, "assign extra = {extra[6:0] ^ state_q[6:0], in_i[0]};"}),
    [](const auto& variant) { return variant.param.name; });

}  // namespace
}  // namespace pqvp::cosim
