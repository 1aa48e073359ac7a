// The multipliers. A product is a Toeplitz matrix times a vector, and each lane sums one row.
// Neighbouring rows are the same but for a shift, so one new entry a step feeds all lanes.
module polymul_lanes
  import polymul_pkg::*;
#(
    parameter int unsigned Multipliers = 256
) (
    input logic clk_i,
    input logic wipe_i,

    input logic   slide_i,
    input entry_t entry_i,      // For the window.
    input entry_t top_entry_i,  // The same for lane 0 alone, whose row may differ.

    input logic         accumulate_i,
    input logic         restart_i,     // With `accumulate_i`: the sums start from 0.
    input coefficient_t factor_i,

    input  logic drain_i,  // Moves each sum down a lane.
    output sum_t sum_o
);
  entry_t top_entry_q;
  logic signed [16:0] factor;

  assign factor = {1'b0, factor_i};

  always_ff @(posedge clk_i) begin
    if (wipe_i) top_entry_q <= '0;
    else if (slide_i) top_entry_q <= top_entry_i;
  end

  for (genvar lane = 0; lane < Multipliers; lane++) begin : gen_lane
    entry_t entry_q, entry_below, entry;
    sum_t sum_q, sum_above;

    if (lane == 0) begin : gen_bottom
      assign entry_below = entry_i;
      assign entry = top_entry_q;
    end else begin : gen_upper
      assign entry_below = gen_lane[lane-1].entry_q;
      assign entry = entry_q;
    end

    if (lane == Multipliers - 1) begin : gen_top
      assign sum_above = '0;
    end else begin : gen_lower
      assign sum_above = gen_lane[lane+1].sum_q;
    end

    always_ff @(posedge clk_i) begin
      if (wipe_i) begin
        entry_q <= '0;
        sum_q   <= '0;
      end else begin
        if (slide_i) entry_q <= entry_below;
        // 18 by 17 bits into 48: one DSP slice.
        if (accumulate_i) sum_q <= (restart_i ? sum_t'(0) : sum_q) + entry * factor;
        else if (drain_i) sum_q <= sum_above;
      end
    end
  end

  assign sum_o = gen_lane[0].sum_q;
endmodule
