// Words with one write port, and read ports that answer a step later.
module bignum_ram
  import bignum_pkg::*;
#(
    parameter int unsigned Depth = MaxWords,
    parameter int unsigned Reads = 1,
    localparam int unsigned AddressBits = $clog2(Depth)
) (
    input logic                clk_i,
    input accel_pkg::control_t control_i,

    input logic                   write_i,
    input logic [AddressBits-1:0] write_address_i,
    input word_t                  write_data_i,

    input  logic  [Reads-1:0][AddressBits-1:0] read_address_i,
    output word_t [Reads-1:0]                  read_data_o
);
  word_t cells[Depth];

  always_ff @(posedge clk_i) begin
    if (control_i.wipe ? control_i.wipe_index < 16'(Depth) : control_i.step && write_i) begin
      cells[control_i.wipe ? AddressBits'(control_i.wipe_index) : write_address_i] <=
          control_i.wipe ? '0 : write_data_i;
    end
    for (int port = 0; port < Reads; port++) begin
      if (control_i.wipe) read_data_o[port] <= '0;
      else if (control_i.step) read_data_o[port] <= cells[read_address_i[port]];
    end
  end
endmodule
