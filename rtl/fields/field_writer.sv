// Packs fields of 1 to 32 bits into a core's output beats, lowest bit first, and fills the last
// byte with zeros. A beat is given in the step after the field that completes it.
module field_writer (
    input logic clk_i,
    input logic step_i,
    input logic clear_i,

    input logic [ 5:0] width_i,
    input logic        write_i,
    input logic [31:0] field_i,  // Bits from `width_i` up are ignored.
    input logic        last_i,

    output logic        gives_o,
    output logic [63:0] beat_o,
    output logic [ 3:0] bytes_o,
    output logic        last_o
);
  logic [95:0] bits_q, kept_bits;
  logic [6:0] fill_q;
  logic [5:0] kept_fill;
  logic [31:0] field;
  logic ended_q;

  assign gives_o   = fill_q[6] || ended_q;
  assign last_o    = ended_q && fill_q <= 7'd64;
  assign beat_o    = bits_q[63:0];
  assign bytes_o   = fill_q[6] ? 4'd8 : 4'((fill_q + 7'd7) >> 3);

  assign kept_bits = fill_q[6] ? bits_q >> 64 : bits_q;
  assign kept_fill = fill_q[5:0];
  assign field     = field_i & ~(32'hffffffff << width_i);

  always_ff @(posedge clk_i) begin
    if (clear_i || (step_i && last_o)) begin
      bits_q  <= '0;
      fill_q  <= '0;
      ended_q <= 1'b0;
    end else if (step_i && write_i) begin
      bits_q  <= kept_bits | 96'(field) << kept_fill;
      fill_q  <= 7'(kept_fill) + 7'(width_i);
      ended_q <= last_i;
    end else if (step_i) begin
      bits_q <= kept_bits;
      fill_q <= 7'(kept_fill);
    end
  end
endmodule
