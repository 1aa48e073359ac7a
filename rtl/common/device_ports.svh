// The pins that every device on the bus has, but for the accelerators. Addresses are offsets.
input logic clk_i,
input logic rst_ni,

input  logic        s_axi_awvalid_i,
output logic        s_axi_awready_o,
input  logic [23:0] s_axi_awaddr_i,
input  logic        s_axi_wvalid_i,
output logic        s_axi_wready_o,
input  logic [31:0] s_axi_wdata_i,
input  logic [ 3:0] s_axi_wstrb_i,
output logic        s_axi_bvalid_o,
input  logic        s_axi_bready_i,
output logic [ 1:0] s_axi_bresp_o,
input  logic        s_axi_arvalid_i,
output logic        s_axi_arready_o,
input  logic [23:0] s_axi_araddr_i,
output logic        s_axi_rvalid_o,
input  logic        s_axi_rready_i,
output logic [31:0] s_axi_rdata_o,
output logic [ 1:0] s_axi_rresp_o,

output logic idle_o  // No state changes until the next input.
