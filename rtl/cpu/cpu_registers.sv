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
  word_t registers_q[32];
  logic writes;

  assign writes      = rd_i != '0;
  assign rs1_value_o = writes && rs1_i == rd_i ? rd_value_i : registers_q[rs1_i];
  assign rs2_value_o = writes && rs2_i == rd_i ? rd_value_i : registers_q[rs2_i];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      for (int i = 0; i < 32; i++) registers_q[i] <= '0;
    end else if (writes) begin
      registers_q[rd_i] <= rd_value_i;
    end
  end
endmodule
