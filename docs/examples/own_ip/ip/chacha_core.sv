// The ChaCha20 block function. It takes 81 cycles: 80 quarter rounds, and the final addition.
module chacha_core (
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              start_i,
    input  logic [15:0][31:0] state_i,  // Stable from start_i to last_o.
    output logic              last_o,   // block_o is valid from the next cycle.
    output logic [15:0][31:0] block_o
);
  localparam logic [6:0] QuarterRounds = 80;

  logic       running_q;
  logic [6:0] step_q;

  // Four steps take the columns, and the next four the diagonals.
  logic [1:0] column, slant;
  logic [3:0] ia, ib, ic, id;
  assign column = step_q[1:0];
  assign slant = {1'b0, step_q[2]};
  assign ia = {2'd0, column};
  assign ib = {2'd1, column + slant};
  assign ic = {2'd2, column + 2'd2 * slant};
  assign id = {2'd3, column + 2'd3 * slant};

  function automatic logic [31:0] rotate(logic [31:0] word, int count);
    return word << count | word >> (32 - count);
  endfunction

  logic [31:0] a, b, c, d;
  always_comb begin
    a = block_o[ia] + block_o[ib];
    d = rotate(block_o[id] ^ a, 16);
    c = block_o[ic] + d;
    b = rotate(block_o[ib] ^ c, 12);
    a = a + b;
    d = rotate(d ^ a, 8);
    c = c + d;
    b = rotate(b ^ c, 7);
  end

  assign last_o = running_q && step_q == QuarterRounds;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      running_q <= 1'b0;
      step_q <= '0;
      block_o <= '0;
    end else if (start_i) begin
      running_q <= 1'b1;
      step_q <= '0;
      block_o <= state_i;
    end else if (last_o) begin
      running_q <= 1'b0;
      for (int i = 0; i < 16; i++) block_o[i] <= block_o[i] + state_i[i];
    end else if (running_q) begin
      step_q <= step_q + 1'b1;
      {block_o[ia], block_o[ib], block_o[ic], block_o[id]} <= {a, b, c, d};
    end
  end
endmodule
