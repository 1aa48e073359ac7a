// The register file, the multipliers and the adder of the isogeny accelerator.
//
// In the step after an operation issues, its operands load a multiplier or enter the adder. A
// finished product enters the adder in their place; the interlock has kept that step free for it.
module sike_datapath
  import field_pkg::*;
  import sike_pkg::*;
#(
    parameter int unsigned Bits = 751,
    parameter int unsigned Registers = 256,
    parameter int unsigned Multipliers = 4,
    parameter bit Fios = 1'b1
) (
    input logic                clk_i,
    input accel_pkg::control_t control_i,

    input  logic [Bits-1:0] prime_i,
    input  logic [     9:0] prime_bits_i,
    output logic [     6:0] iterations_o,

    input  issue_t issue_i,
    output tag_t   retire_o,

    input  access_t            access_i,
    input  logic    [Bits-1:0] element_i,
    output logic    [Bits-1:0] element_o
);
  localparam int unsigned Digits = Bits / DigitBits + 1;  // Room for p + 1, and for a sum below 2p.
  localparam int unsigned ArrayBits = Digits * DigitBits;
  localparam int unsigned ZeroBits = ZeroDigits * DigitBits;

  logic step, wipe;

  assign step = control_i.step;
  assign wipe = control_i.wipe;

  // A shorter prime takes fewer iterations. Its digits are counted while the registers clear.
  logic [ArrayBits-ZeroBits-1:0] modulus_q;
  logic [9:0] counted_bits_q;

  always_ff @(posedge clk_i) begin
    if (wipe || (step && access_i.new_prime)) begin
      modulus_q      <= '0;
      counted_bits_q <= '0;
      iterations_o   <= 7'(Fios);
    end else if (step && access_i.preparing && counted_bits_q < prime_bits_i) begin
      modulus_q      <= $bits(modulus_q)'(wide_sum(wide_t'(prime_i[Bits-1:ZeroBits]), '0, 1'b1));
      counted_bits_q <= counted_bits_q + 10'(DigitBits);
      iterations_o   <= iterations_o + (Fios ? 7'd1 : 7'd2);
    end
  end

  logic [Bits-1:0] registers[Registers];
  logic [Bits-1:0] a_q, b_q, stored_q, result;
  issue_t operation_q;
  tag_t tag, store_q, write;

  assign tag       = '{valid: operation_q.valid, shared: 1'b0, address: operation_q.result};
  assign write     = store_q | retire_o;
  assign element_o = a_q;

  always_ff @(posedge clk_i) begin
    if (wipe || (step && write.valid)) begin
      registers[wipe?register_t'(control_i.wipe_index) : write.address] <=
          wipe ? '0 : store_q.valid ? stored_q : result;
    end
    if (wipe) begin
      a_q <= '0;
      b_q <= '0;
    end else if (step && (issue_i.valid || access_i.fetch)) begin
      a_q <= registers[access_i.fetch?access_i.address : issue_i.a];
      b_q <= registers[issue_i.b];
    end
  end

  always_ff @(posedge clk_i) begin
    if (wipe) begin
      {operation_q, store_q} <= '0;
      stored_q               <= '0;
    end else if (step) begin
      operation_q <= issue_i.valid ? issue_i : '0;
      store_q     <= access_i.store ? {2'b10, access_i.address} : '0;
      if (access_i.store) stored_q <= element_i;
    end
  end

  tag_t finished[Multipliers];
  column_t columns[Multipliers][Digits];

  for (genvar u = 0; u < Multipliers; u++) begin : g_multiplier
    sike_multiplier #(
        .Digits(Digits),
        .Fios  (Fios)
    ) u_multiplier (
        .clk_i,
        .step_i      (step),
        .wipe_i      (wipe),
        .modulus_i   (modulus_q),
        .iterations_i(iterations_o),
        .start_i     (operation_q.op == OpMultiply && operation_q.unit == 3'(u) ? tag : '0),
        .a_i         (ArrayBits'(a_q)),
        .b_i         (ArrayBits'(b_q)),
        .finished_o  (finished[u]),
        .columns_o   (columns[u])
    );
  end

  // A column's carry is a bit longer than a digit, so a product is a sum of three numbers.
  tag_t adder_tag;
  logic adds, selects;
  logic [Bits:0] x, y;
  logic [ArrayBits+DigitBits:0] digits, carries, overflows;

  assign adds    = operation_q.op inside {OpAdd, OpSubtract};
  assign selects = operation_q.op == OpSelect;

  always_comb begin
    adder_tag = adds || selects ? tag : '0;
    digits    = '0;
    carries   = '0;
    overflows = '0;
    for (int unsigned u = 0; u < Multipliers; u++) begin
      if (finished[u].valid) begin
        adder_tag = finished[u];
        for (int unsigned j = 0; j < Digits; j++) begin
          digits[j*DigitBits+:DigitBits]      = columns[u][j].digit;
          carries[(j+1)*DigitBits+:DigitBits] = columns[u][j].carry[DigitBits-1:0];
          overflows[(j+2)*DigitBits]          = columns[u][j].carry[DigitBits];
        end
      end
    end

    if (adds || selects) begin
      x = {1'b0, selects && operation_q.swap ? b_q : a_q};
      y = adds ? {1'b0, b_q} : '0;
    end else begin
      x = (Bits + 1)'(digits ^ carries ^ overflows);
      y = (Bits + 1)'((digits & carries | (digits | carries) & overflows) << 1);
    end
  end

  sike_adder #(
      .Bits(Bits)
  ) u_adder (
      .clk_i,
      .step_i    (step),
      .wipe_i    (wipe),
      .prime_i,
      .tag_i     (adder_tag),
      .subtract_i(operation_q.op == OpSubtract),
      .x_i       (x),
      .y_i       (y),
      .tag_o     (retire_o),
      .result_o  (result)
  );

  logic unused;
  assign unused = ^{operation_q, write, control_i};
endmodule
