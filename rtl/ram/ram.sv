// The RAM controller, in front of a synchronous SRAM with two ports. Reads take one cycle.
//
// A fetch gets the four bytes at any even address, since the SRAM's fetch port addresses its even
// and its odd halfwords apart. The CPU and the DMA engine share the data port, and the CPU wins.
module ram (
    input logic clk_i,
    input logic rst_ni,

    input logic [31:0] base_i,

    input  logic [31:0] fetch_address_i,
    output logic [31:0] fetch_data_o,

    input logic        cpu_request_i,
    input logic        cpu_write_i,
    input logic [31:0] cpu_address_i,
    input logic [ 7:0] cpu_strobe_i,
    input logic [63:0] cpu_wdata_i,

    input  logic        dma_request_i,
    output logic        dma_grant_o,
    input  logic        dma_write_i,
    input  logic [31:0] dma_address_i,
    input  logic [ 7:0] dma_strobe_i,
    input  logic [63:0] dma_wdata_i,

    output logic [63:0] rdata_o,

    // Both count 32-bit words.
    output logic [29:0] sram_even_address_o,
    input  logic [15:0] sram_even_rdata_i,
    output logic [29:0] sram_odd_address_o,
    input  logic [15:0] sram_odd_rdata_i,

    output logic        sram_request_o,
    output logic [28:0] sram_row_o,
    output logic [ 7:0] sram_strobe_o,   // None for a read.
    output logic [63:0] sram_wdata_o,
    input  logic [63:0] sram_rdata_i
);
  logic [31:0] fetch_offset, data_offset;
  logic starts_odd_q;

  assign fetch_offset = fetch_address_i - base_i;
  assign sram_odd_address_o = fetch_offset[31:2];
  assign sram_even_address_o = fetch_offset[31:2] + 30'(fetch_offset[1]);
  assign fetch_data_o = starts_odd_q ? {sram_even_rdata_i, sram_odd_rdata_i} :
                                       {sram_odd_rdata_i, sram_even_rdata_i};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) starts_odd_q <= 1'b0;
    else starts_odd_q <= fetch_offset[1];
  end

  assign dma_grant_o    = dma_request_i && !cpu_request_i;
  assign data_offset    = (cpu_request_i ? cpu_address_i : dma_address_i) - base_i;
  assign sram_request_o = cpu_request_i || dma_request_i;
  assign sram_row_o     = data_offset[31:3];
  assign sram_wdata_o   = cpu_request_i ? cpu_wdata_i : dma_wdata_i;
  assign rdata_o        = sram_rdata_i;

  always_comb begin
    sram_strobe_o = '0;
    if (cpu_request_i && cpu_write_i) sram_strobe_o = cpu_strobe_i;
    if (dma_grant_o && dma_write_i) sram_strobe_o = dma_strobe_i;
  end

  logic unused;
  assign unused = ^{fetch_offset[0], data_offset[2:0]};
endmodule
