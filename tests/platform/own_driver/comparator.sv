// Tells whether any two words of a series of pairs differ. A read of the result starts a new series.
module comparator (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        psel_i,
    input  logic        penable_i,
    input  logic        pwrite_i,
    input  logic [ 2:2] paddr_i,
    input  logic [31:0] pwdata_i,
    output logic [31:0] prdata_o,
    input  logic [ 1:0] bug_i,      // Bit 0 sees a difference everywhere, and bit 1 nowhere.
    output logic        busy_o
);
  logic [31:0] left_q;
  logic differs_q;

  assign prdata_o = {32{(differs_q || bug_i[0]) && !bug_i[1]}};
  assign busy_o   = 1'b0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      left_q <= '0;
      differs_q <= 1'b0;
    end else if (psel_i && penable_i) begin
      if (!pwrite_i) differs_q <= 1'b0;
      else if (!paddr_i) left_q <= pwdata_i;
      else if (pwdata_i != left_q) differs_q <= 1'b1;
    end
  end
endmodule
