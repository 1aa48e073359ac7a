// Counts down once a cycle, and asks for a reset after the cycle in which the count is 0.
module watchdog
  import watchdog_regs_pkg::*;
(
    output logic irq_o,
    output logic reset_request_o,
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
      .write_error_i  (write_offset > RemainingOffset),
      .read_o         (unused_read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (read_offset > RemainingOffset),
      .front_idle_o   (front_idle)
  );

  control_reg_t control_q;
  logic [31:0] timeout_q, warning_q, count_q, written;
  logic configures, writes_control, feeds;

  assign written        = write_data & write_mask;
  assign configures     = write && !control_q.lock;
  assign writes_control = configures && write_offset == ControlOffset && write_mask[0];
  assign feeds          = write && write_offset == FeedOffset && written == KeyFeed;
  assign irq_o          = control_q.enable && count_q < warning_q;
  assign idle_o         = front_idle && !control_q.enable;

  always_comb begin
    case (read_offset)
      ControlOffset: read_data = control_q;
      TimeoutOffset: read_data = timeout_q;
      WarningOffset: read_data = warning_q;
      RemainingOffset: read_data = count_q;
      default: read_data = '0;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {control_q, warning_q, count_q, reset_request_o} <= '0;
      timeout_q <= '1;
    end else begin
      if (control_q.enable) begin
        if (count_q == 0) reset_request_o <= 1'b1;
        else count_q <= count_q - 32'd1;
        if (feeds) count_q <= timeout_q;
      end
      if (writes_control) begin
        control_q <= 32'(written[1:0]);
        if (!written[0]) count_q <= '0;
        else if (!control_q.enable) count_q <= timeout_q;
      end
      if (configures && write_offset == TimeoutOffset) timeout_q <= (timeout_q & ~write_mask) | written;
      if (configures && write_offset == WarningOffset) warning_q <= (warning_q & ~write_mask) | written;
    end
  end

  logic unused;
  assign unused = ^{write_address[23:16], write_address[1:0], read_address[23:16], read_address[1:0]};
endmodule
