// A user's register, whose interrupt is high while it is not 0. Its manager then reads for ever.
module latch (
    input logic clk,
    input logic rst_n,

    input  logic        psel,
    input  logic        penable,
    input  logic        pwrite,
    input  logic [11:0] paddr,
    input  logic [31:0] pwdata,
    output logic [31:0] prdata,

    output logic        m_psel,
    output logic        m_penable,
    output logic        m_pwrite,
    output logic [31:0] m_paddr,
    output logic [31:0] m_pwdata,
    input  logic [31:0] m_prdata,
    input  logic        m_pready,

    output logic irq
);
  assign irq      = prdata != 0;
  assign m_psel   = irq;
  assign m_pwrite = 1'b0;
  assign m_paddr  = 32'h0200_0000;
  assign m_pwdata = '0;

  always_ff @(posedge clk or negedge rst_n) begin
    if (!rst_n) begin
      {prdata, m_penable} <= '0;
    end else begin
      if (psel && penable && pwrite) prdata <= pwdata;
      m_penable <= m_psel && !(m_penable && m_pready);
    end
  end

  logic unused;
  assign unused = ^{paddr, m_prdata};
endmodule
