// The repetition count and adaptive proportion tests (SP 800-90B, 4.4). The cutoffs are those for
// half a bit of min-entropy in a sample, and for false alarms with a chance of 2^-40.
module trng_health (
    input logic clk_i,
    input logic clear_i,
    input logic sample_i,
    input logic noise_i,

    // These describe the sample that is on `noise_i`.
    output logic ends_window_o,
    output logic repeats_too_often_o,
    output logic is_too_common_o
);
  localparam logic [6:0] RepetitionCutoff = 7'd81;
  localparam logic [9:0] ProportionCutoff = 10'd824;

  logic previous_q, first_q;
  logic [6:0] run_d, run_q;
  logic [9:0] position_q, matches_d, matches_q;

  assign run_d = noise_i == previous_q ? run_q + 7'd1 : 7'd1;
  assign matches_d = position_q == 0 ? 10'd1 : matches_q + 10'(noise_i == first_q);

  assign ends_window_o = position_q == '1;
  assign repeats_too_often_o = run_d == RepetitionCutoff;
  assign is_too_common_o = matches_d == ProportionCutoff;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {previous_q, first_q, run_q, position_q, matches_q} <= '0;
    end else if (sample_i) begin
      previous_q <= noise_i;
      run_q      <= run_d;
      matches_q  <= matches_d;
      position_q <= position_q + 10'd1;
      if (position_q == 0) first_q <= noise_i;
    end
  end
endmodule
