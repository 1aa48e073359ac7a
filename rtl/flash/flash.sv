// The controller of a NOR flash. The array and its read port are outside, as a macro is. The
// inputs are straps from the macro's data sheet.
module flash
  import flash_regs_pkg::*;
(
    input logic [31:0] size_i,
    input logic [31:0] sector_size_i,
    input logic [31:0] program_cycles_i,
    input logic [31:0] erase_cycles_i,

    output logic        program_o,
    output logic        erase_o,
    output logic [31:0] address_o,
    output logic [31:0] data_o,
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
      .write_error_i  (write_offset > ProtectedSizeOffset),
      .read_o         (unused_read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (read_offset > ProtectedSizeOffset),
      .front_idle_o   (front_idle)
  );

  logic [31:0] protected_size_d, protected_size_q, shared_data;

  programmer u_programmer (
      .*,
      .write_i       (write),
      .write_offset_i(write_offset),
      .write_data_i  (write_data),
      .write_mask_i  (write_mask),
      .read_offset_i (read_offset),
      .read_data_o   (shared_data),
      .locked_i      (address_o < protected_size_q)
  );

  assign protected_size_d = (protected_size_q & ~write_mask) | (write_data & write_mask);
  assign idle_o           = front_idle && !program_o && !erase_o;

  always_comb begin
    case (read_offset)
      SectorSizeOffset: read_data = sector_size_i;
      ProtectedSizeOffset: read_data = protected_size_q;
      default: read_data = shared_data;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      protected_size_q <= '0;
    end else if (write && write_offset == ProtectedSizeOffset) begin
      if (protected_size_d > protected_size_q) protected_size_q <= protected_size_d;
    end
  end

  logic unused;
  assign unused = ^{write_address[23:16], write_address[1:0], read_address[23:16], read_address[1:0]};
endmodule
