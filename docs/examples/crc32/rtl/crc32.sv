// A command takes one step to decode, one for each beat of 8 bytes, and one to give the result.
module crc32
  import crc32_regs_pkg::*;
#(
    parameter int unsigned ClockDivider = 1
) (
    `include "accel_ports.svh"
);
  localparam logic [31:0] ReflectedPolynomial = 32'hedb88320;

  arguments_t arguments;
  accel_pkg::progress_t progress;
  logic [63:0] in_data;
  // There is no memory for `wipe_index` to walk.
  // verilator lint_off UNUSEDSIGNAL
  accel_pkg::control_t control;
  // verilator lint_on UNUSEDSIGNAL

  accel_shell #(
      .Identity     (Identity),
      .Version      (Version),
      .ArgumentCount(ArgumentCount),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  logic running_q;
  logic [15:0] left_q;
  logic [31:0] crc_d, crc_q;

  always_comb begin
    crc_d = crc_q;
    for (int i = 0; i < 64; i++) begin
      if (left_q > 16'(i / 8)) begin
        crc_d = (crc_d >> 1) ^ (crc_d[0] ^ in_data[i] ? ReflectedPolynomial : '0);
      end
    end
  end

  always_comb begin
    progress = '0;
    if (!running_q) begin
      if (arguments.opcode != OpcodeChecksum) progress.error = ErrorBadOpcode;
      else if (arguments.length[31:16] != '0) progress.error = ErrorBadArgument;
      progress.done = progress.error != ErrorNone;
    end else if (left_q != '0) begin
      progress.takes = 1'b1;
    end else begin
      progress.gives     = 1'b1;
      progress.out_data  = {32'b0, ~crc_q};
      progress.out_bytes = 4'd4;
      progress.out_last  = 1'b1;
      progress.done      = 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (control.wipe || (control.step && progress.done)) begin
      {running_q, left_q, crc_q} <= '0;
    end else if (control.step && !running_q) begin
      {running_q, left_q, crc_q} <= {1'b1, arguments.length[15:0], 32'hffffffff};
    end else if (control.step) begin
      left_q <= left_q > 8 ? left_q - 8 : '0;
      crc_q  <= crc_d;
    end
  end
endmodule
