// The controller of one-time programmable memory. The fuses and their read port are outside, as a
// macro is.
module otp
  import otp_regs_pkg::*;
(
    input logic [31:0] size_i,            // A power of two, from 2^12 to 2^16.
    input logic [31:0] program_cycles_i,
    input logic [31:0] locks_i,           // The last word of the fuses.

    output logic        program_o,
    output logic [31:0] address_o,
    output logic [31:0] data_o,
    output logic [31:0] hidden_o,   // The regions that the read port must give as 0.
    output logic        irq_o,
    `include "device_ports.svh"
);
  logic write, unused_read, front_idle;
  logic [23:0] write_address, read_address;
  logic [15:0] write_offset, read_offset;
  logic [31:0] write_data, write_mask, read_data;

  assign write_offset = {write_address[15:2], 2'b0};
  assign read_offset  = {read_address[15:2], 2'b0};

  axi_lite_front #(
      .AddressWidth(24)
  ) u_front (
      .*,
      .write_o        (write),
      .write_address_o(write_address),
      .write_data_o   (write_data),
      .write_mask_o   (write_mask),
      .write_error_i  (write_offset > HiddenOffset),
      .read_o         (unused_read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (read_offset > HiddenOffset),
      .front_idle_o   (front_idle)
  );

  logic [31:0] shared_data;
  logic [4:0] region;
  logic unused_erase;

  always_comb begin
    region = '0;
    for (int unsigned bits = 12; bits <= 16; bits++) begin
      if (size_i[bits]) region = address_o[bits-1-:5];
    end
  end

  programmer u_programmer (
      .*,
      .write_i       (write),
      .write_offset_i(write_offset),
      .write_data_i  (write_data),
      .write_mask_i  (write_mask),
      .read_offset_i (read_offset),
      .read_data_o   (shared_data),
      .sector_size_i ('0),
      .erase_cycles_i('0),
      .locked_i      (locks_i[region] || hidden_o[region]),
      .erase_o       (unused_erase)
  );

  assign idle_o = front_idle && !program_o;

  always_comb begin
    case (read_offset)
      LocksOffset: read_data = locks_i;
      HiddenOffset: read_data = hidden_o;
      default: read_data = shared_data;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) hidden_o <= '0;
    else if (write && write_offset == HiddenOffset) hidden_o <= hidden_o | (write_data & write_mask);
  end

  logic unused;
  assign unused = ^{write_address[23:16], write_address[1:0], read_address[23:16], read_address[1:0]};
endmodule
