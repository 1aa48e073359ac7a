// The data port of memory. A request stands until a cycle with data_ready_i. Read data comes in the
// next, and stays while a further request waits.
output logic        data_request_o,
input  logic        data_ready_i,
output logic        data_write_o,
output logic [31:0] data_address_o,  // A multiple of 8.
output logic [ 7:0] data_strobe_o,
output logic [63:0] data_wdata_o,
input  logic [63:0] data_rdata_i,

// The AXI4-Lite manager, for all that is not memory. Addresses are those of the first byte.
output logic        axi_awvalid_o,
input  logic        axi_awready_i,
output logic [31:0] axi_awaddr_o,
output logic        axi_wvalid_o,
input  logic        axi_wready_i,
output logic [31:0] axi_wdata_o,
output logic [ 3:0] axi_wstrb_o,  // During a read, the lanes that it wants.
input  logic        axi_bvalid_i,
output logic        axi_bready_o,
input  logic [ 1:0] axi_bresp_i,
output logic        axi_arvalid_o,
input  logic        axi_arready_i,
output logic [31:0] axi_araddr_o,
input  logic        axi_rvalid_i,
output logic        axi_rready_o,
input  logic [31:0] axi_rdata_i,
input  logic [ 1:0] axi_rresp_i
