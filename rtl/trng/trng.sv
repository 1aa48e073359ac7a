// The entropy source. While it is enabled, healthy and has room, it takes one sample in each cycle.
module trng
  import trng_regs_pkg::*;
(
    input  logic noise_i,
    output logic sampling_o,  // `noise_i` is used at the end of this cycle.
    output logic irq_o,
    `include "device_ports.svh"
);
  localparam int unsigned Depth = 16;

  logic write, read, front_idle;
  logic [23:0] write_address, read_address;
  logic [31:0] write_data, write_mask, read_data;

  axi_lite_front #(
      .AddressWidth(24)
  ) u_front (
      .*,
      .write_o        (write),
      .write_address_o(write_address),
      .write_data_o   (write_data),
      .write_mask_o   (write_mask),
      .write_error_i  (write_address[15:2] > SeedOffset[15:2]),
      .read_o         (read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (read_address[15:2] > SeedOffset[15:2]),
      .front_idle_o   (front_idle)
  );

  logic enable_q, warm_q;
  irq_enable_reg_t irq_enable_q;
  status_reg_t status_q;
  logic [30:0] word_q;
  logic [4:0] bits_q;
  logic [3:0] head_q;
  logic [Depth-1:0][31:0] fifo_q;

  logic alarmed, full, ends_window, repeats, too_common, trips, pushes, pops;
  logic writes_control, disables, reads_seed;

  assign alarmed        = status_q.repetition_alarm || status_q.proportion_alarm;
  assign full           = status_q.words == 5'(Depth);
  assign sampling_o     = enable_q && !alarmed && !full;
  assign trips          = sampling_o && (repeats || too_common);
  assign pushes         = sampling_o && warm_q && bits_q == '1;
  assign reads_seed     = read && read_address[15:2] == SeedOffset[15:2];
  assign pops           = (reads_seed || (read && read_address[15:2] == DataOffset[15:2])) && status_q.words != 0;
  assign writes_control = write && write_mask[0] && write_address[15:2] == ControlOffset[15:2];
  assign disables       = writes_control && !write_data[0];
  assign irq_o          = (irq_enable_q.full && full) || (irq_enable_q.alarm && alarmed);
  assign idle_o         = front_idle && !sampling_o;

  trng_health u_health (
      .clk_i,
      .clear_i            (!enable_q),
      .sample_i           (sampling_o),
      .noise_i,
      .ends_window_o      (ends_window),
      .repeats_too_often_o(repeats),
      .is_too_common_o    (too_common)
  );

  always_comb begin
    case ({read_address[15:2], 2'b0})
      ControlOffset: read_data = 32'(enable_q);
      StatusOffset: read_data = status_q;
      IrqEnableOffset: read_data = irq_enable_q;
      DataOffset: read_data = fifo_q[head_q];
      SeedOffset:
      read_data = {alarmed ? 2'd3 : status_q.words != 0 ? 2'd2 : 2'(warm_q), 14'b0,
                   fifo_q[head_q][31:16] ^ fifo_q[head_q][15:0]};
      default: read_data = '0;
    endcase
  end

  // Words that are not in the FIFO are 0, so nothing that was handed out stays behind.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {enable_q, warm_q, irq_enable_q, status_q, word_q, bits_q, head_q} <= '0;
      fifo_q <= '0;
    end else begin
      if (sampling_o) begin
        word_q <= pushes ? '0 : {noise_i, word_q[30:1]};
        bits_q <= bits_q + 5'd1;
        if (ends_window) warm_q <= 1'b1;
        status_q.repetition_alarm <= repeats;
        status_q.proportion_alarm <= too_common;
      end
      if (pushes) fifo_q[4'(head_q+status_q.words[3:0])] <= {noise_i, word_q};
      if (pops) begin
        fifo_q[head_q] <= '0;
        head_q <= head_q + 4'd1;
      end
      status_q.words <= status_q.words + 5'(pushes) - 5'(pops);

      if (trips || disables) begin
        {warm_q, word_q, bits_q, status_q.words} <= '0;
        fifo_q <= '0;
      end
      if (disables) status_q <= '0;
      if (reads_seed) enable_q <= 1'b1;
      if (writes_control) enable_q <= write_data[0];
      if (write && write_mask[0] && write_address[15:2] == IrqEnableOffset[15:2]) begin
        irq_enable_q <= 32'(write_data[1:0]);
      end
    end
  end

  logic unused;
  assign unused = ^{write_address[23:16], write_address[1:0], read_address[23:16], read_address[1:0],
                    write_data[31:2], write_mask[31:1]};
endmodule
