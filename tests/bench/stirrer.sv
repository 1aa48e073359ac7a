// Stands for a user's hash core, with no idle signal: it stirs its state in every cycle. A write
// starts a countdown, whose end raises the interrupt and makes a read give a number other than 0.
module stirrer #(
    parameter int Words = 50
) (
    input  logic        clk,
    input  logic        rst_n,
    input  logic        psel,
    input  logic        penable,
    input  logic        pwrite,
    input  logic [ 7:2] paddr,
    input  logic [31:0] pwdata,
    output logic [31:0] prdata,
    output logic        irq
);
  logic [31:0] state_q[Words];
  logic [31:0] left_q;

  assign irq = left_q == 0;
  assign prdata = irq ? state_q[32'(paddr)%Words] | 1 : 0;

  always_ff @(posedge clk) begin
    if (!rst_n) left_q <= 0;
    else if (psel && penable && pwrite) left_q <= pwdata;
    else if (!irq) left_q <= left_q - 1;
  end

  for (genvar i = 0; i < Words; i++) begin : gen_words
    logic [31:0] sum;
    assign sum = state_q[i] + (state_q[(i+1)%Words] & ~state_q[(i+2)%Words]) + left_q;
    always_ff @(posedge clk) state_q[i] <= {sum[24:0], sum[31:25]} ^ state_q[(i+5)%Words];
  end
endmodule
