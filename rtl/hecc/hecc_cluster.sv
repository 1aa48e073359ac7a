// A data memory and the units that it feeds. An operation reaches its unit together with its
// operands, Transfer + 1 steps after it issues.
module hecc_cluster
  import field_pkg::*;
  import hecc_pkg::*;
#(
    parameter int unsigned Width = 136,
    parameter int unsigned Registers = 64,
    parameter int unsigned Multipliers = 1,
    parameter int unsigned Adders = 1
) (
    input logic                clk_i,
    input accel_pkg::control_t control_i,

    input element_t prime_i,
    input digit_t   negated_inverse_i,

    input  issue_t  issue_i,
    output result_t result_o,    // What this cluster's units made.
    input  result_t incoming_i,  // What the other cluster shares, or the host stores.
    output tag_t    retire_o,

    input  access_t  access_i,
    output element_t element_o
);
  localparam int unsigned Transfer = ElementBits / Width;

  logic step, wipe;
  issue_t [Transfer:0] reading_q;
  issue_t operation;
  tag_t tag;
  element_t a, b;

  assign step      = control_i.step;
  assign wipe      = control_i.wipe;
  assign operation = reading_q[Transfer];
  assign tag       = '{valid: operation.valid, shared: operation.shared, address: operation.result};
  assign element_o = a;

  always_ff @(posedge clk_i) begin
    if (wipe) reading_q <= '0;
    else if (step) reading_q <= {reading_q[Transfer-1:0], issue_i};
  end

  hecc_memory #(
      .Width    (Width),
      .Registers(Registers)
  ) u_memory (
      .clk_i,
      .step_i      (step),
      .wipe_i      (wipe),
      .wipe_index_i(control_i.wipe_index),
      .read_i      (issue_i.valid || access_i.fetch),
      .a_address_i (access_i.fetch ? access_i.address : issue_i.a),
      .b_address_i (issue_i.b),
      .a_o         (a),
      .b_o         (b),
      .result_i    (result_o | incoming_i),
      .retire_o
  );

  result_t products[Multipliers];
  result_t sums[Adders];

  for (genvar u = 0; u < Multipliers; u++) begin : g_multiplier
    hecc_multiplier u_multiplier (
        .clk_i,
        .step_i  (step),
        .wipe_i  (wipe),
        .prime_i,
        .negated_inverse_i,
        .start_i (operation.op == OpMultiply && operation.unit == 3'(u) ? tag : '0),
        .a_i     (a),
        .b_i     (b),
        .result_o(products[u])
    );
  end

  for (genvar u = 0; u < Adders; u++) begin : g_adder
    hecc_adder u_adder (
        .clk_i,
        .step_i    (step),
        .wipe_i    (wipe),
        .prime_i,
        .start_i   (operation.op inside {OpAdd, OpSubtract} && operation.unit == 3'(u) ? tag : '0),
        .subtract_i(operation.op == OpSubtract),
        .a_i       (a),
        .b_i       (b),
        .result_o  (sums[u])
    );
  end

  // The conditional swap reads both registers and writes one, whatever the key bit is.
  always_comb begin
    result_o = '0;
    if (operation.valid && operation.op == OpSelect) begin
      result_o = '{tag: tag, value: operation.swap ? b : a};
    end
    for (int unsigned u = 0; u < Multipliers; u++) result_o |= products[u];
    for (int unsigned u = 0; u < Adders; u++) result_o |= sums[u];
  end

  logic unused;
  assign unused = ^{operation, access_i};
endmodule
