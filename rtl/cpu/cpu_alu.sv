// The result of an integer instruction, and the condition of a branch.
module cpu_alu
  import cpu_pkg::*;
(
    input logic  [2:0] funct3_i,
    input logic        alternate_i,
    input word_t       a_i,
    input word_t       b_i,

    output word_t result_o,
    output logic  branch_taken_o
);
  logic less, less_unsigned;

  assign less           = signed'(a_i) < signed'(b_i);
  assign less_unsigned  = a_i < b_i;
  assign branch_taken_o = funct3_i[0] ^ (!funct3_i[2] ? a_i == b_i : funct3_i[1] ? less_unsigned : less);

  always_comb begin
    unique case (funct3_i)
      3'b000: result_o = alternate_i ? a_i - b_i : a_i + b_i;
      3'b001: result_o = a_i << b_i[4:0];
      3'b010: result_o = 32'(less);
      3'b011: result_o = 32'(less_unsigned);
      3'b100: result_o = a_i ^ b_i;
      3'b101: result_o = 32'(signed'({alternate_i && a_i[31], a_i}) >>> b_i[4:0]);
      3'b110: result_o = a_i | b_i;
      3'b111: result_o = a_i & b_i;
    endcase
  end
endmodule
