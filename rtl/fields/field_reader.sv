// Cuts a core's input beats into fields of 1 to 32 bits, lowest bit first. A beat is taken in the
// step that reads the first field with a bit in it.
module field_reader (
    input logic clk_i,
    input logic step_i,
    input logic clear_i,  // Drops what is left of the last beat.

    input  logic [ 5:0] width_i,
    input  logic        read_i,
    output logic [31:0] field_o,

    output logic        takes_o,
    input  logic [63:0] beat_i
);
  logic [63:0] bits_q;
  logic [ 5:0] fill_q;
  logic [95:0] joined;

  assign takes_o = read_i && fill_q < width_i;
  assign joined  = 96'(bits_q) | (takes_o ? 96'(beat_i) << fill_q[4:0] : '0);
  assign field_o = joined[31:0] & ~(32'hffffffff << width_i);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      bits_q <= '0;
      fill_q <= '0;
    end else if (step_i && read_i) begin
      bits_q <= 64'(joined >> width_i);
      fill_q <= fill_q - width_i;  // A beat adds 64, which is 0 in six bits.
    end
  end
endmodule
