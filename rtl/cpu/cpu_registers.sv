// The integer registers. A value that is being written is forwarded to both read ports.
module cpu_registers
  import cpu_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic  [4:0] rs1_i,
    input  logic  [4:0] rs2_i,
    output word_t       rs1_value_o,
    output word_t       rs2_value_o,

    input logic  [4:0] rd_i,       // 0 for no write.
    input word_t       rd_value_i
);
  // A RAM has no reset, so a register reads as 0 until it is written.
  word_t registers_q[32];
  logic [31:0] written_q;
  logic writes;

  function automatic word_t read(logic [4:0] index);
    return writes && index == rd_i ? rd_value_i : written_q[index] ? registers_q[index] : '0;
  endfunction

  assign writes      = rd_i != '0;
  assign rs1_value_o = read(rs1_i);
  assign rs2_value_o = read(rs2_i);

  always_ff @(posedge clk_i) if (writes) registers_q[rd_i] <= rd_value_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) written_q <= '0;
    else if (writes) written_q[rd_i] <= 1'b1;
  end
endmodule
