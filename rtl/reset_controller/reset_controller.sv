// Asks for a reset on behalf of firmware, and keeps a record through each reset. Its own rst_ni is
// the power-on reset.
module reset_controller
  import reset_controller_regs_pkg::*;
(
    input  logic       entering_i,  // For one cycle, as the rest of the SoC is reset.
    input  logic [1:0] cause_i,
    output logic       reset_request_o,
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
      .write_error_i  (write_offset > ScratchOffset),
      .read_o         (unused_read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (read_offset > ScratchOffset),
      .front_idle_o   (front_idle)
  );

  logic [1:0] cause_q;
  logic [31:0] count_q, scratch_q, written;

  assign written = write_data & write_mask;
  assign idle_o  = front_idle;

  always_comb begin
    case (read_offset)
      CauseOffset: read_data = 32'(cause_q);
      CountOffset: read_data = count_q;
      ScratchOffset: read_data = scratch_q;
      default: read_data = '0;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {reset_request_o, count_q, scratch_q} <= '0;
      cause_q <= 2'(CausePowerOn);
    end else begin
      if (write && write_offset == RequestOffset && written == KeyReset) reset_request_o <= 1'b1;
      if (write && write_offset == ScratchOffset) scratch_q <= (scratch_q & ~write_mask) | written;
      if (entering_i) begin
        reset_request_o <= 1'b0;
        cause_q         <= cause_i;
        count_q         <= count_q + 32'd1;
      end
    end
  end

  logic unused;
  assign unused = ^{write_address[23:16], write_address[1:0], read_address[23:16], read_address[1:0]};
endmodule
