// The registers that the controllers of flash and OTP share. It checks a command, and holds
// program_o or erase_o high for that operation's cycles, from the cycle after the write.
module programmer
  import flash_regs_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        write_i,
    input  logic [15:0] write_offset_i,
    input  logic [31:0] write_data_i,
    input  logic [31:0] write_mask_i,
    input  logic [15:0] read_offset_i,
    output logic [31:0] read_data_o,

    input logic [31:0] size_i,
    input logic [31:0] sector_size_i,     // A power of two, or 0 if it cannot be erased.
    input logic [31:0] program_cycles_i,
    input logic [31:0] erase_cycles_i,
    input logic        locked_i,          // Of address_o.

    output logic        program_o,
    output logic        erase_o,
    output logic [31:0] address_o,
    output logic [31:0] data_o,
    output logic        irq_o
);
  logic done_q, irq_enable_q;
  error_e error_q, verdict;
  logic [31:0] cycles_left_q;

  logic busy, programs, erases, misaligned;
  logic [31:0] written;
  status_reg_t status;

  assign busy       = program_o || erase_o;
  assign written    = write_data_i & write_mask_i;
  assign programs   = written == OperationProgram;
  assign erases     = written == OperationErase && sector_size_i != 0;
  assign misaligned = (address_o & (erases ? sector_size_i - 32'd1 : 32'd3)) != 0;
  assign status     = '{busy: busy, done: done_q, error: error_q, default: '0};
  assign irq_o      = done_q && irq_enable_q;

  always_comb begin
    if (written == OperationAcknowledge) verdict = ErrorNone;
    else if (!programs && !erases) verdict = ErrorBadCommand;
    else if (misaligned || address_o >= size_i) verdict = ErrorBadAddress;
    else if (locked_i) verdict = ErrorLocked;
    else verdict = ErrorNone;
  end

  always_comb begin
    case (read_offset_i)
      StatusOffset: read_data_o = status;
      IrqEnableOffset: read_data_o = 32'(irq_enable_q);
      AddressOffset: read_data_o = address_o;
      DataOffset: read_data_o = data_o;
      SizeOffset: read_data_o = size_i;
      default: read_data_o = '0;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {program_o, erase_o, done_q, irq_enable_q, address_o, data_o, cycles_left_q} <= '0;
      error_q <= ErrorNone;
    end else begin
      if (write_i && write_offset_i == IrqEnableOffset && write_mask_i[0]) begin
        irq_enable_q <= written[0];
      end

      if (busy) begin
        cycles_left_q <= cycles_left_q - 32'd1;
        if (cycles_left_q == 32'd1) begin
          {program_o, erase_o, data_o} <= '0;
          done_q <= 1'b1;
        end
        if (write_i && write_offset_i inside {CommandOffset, AddressOffset, DataOffset}) begin
          error_q <= ErrorOverrun;
        end
      end else if (write_i) begin
        if (write_offset_i == AddressOffset) address_o <= (address_o & ~write_mask_i) | written;
        if (write_offset_i == DataOffset) data_o <= (data_o & ~write_mask_i) | written;
        if (write_offset_i == CommandOffset) begin
          error_q       <= verdict;
          done_q        <= verdict != ErrorNone;
          program_o     <= verdict == ErrorNone && programs;
          erase_o       <= verdict == ErrorNone && erases;
          cycles_left_q <= erases ? erase_cycles_i : program_cycles_i;
          if (verdict != ErrorNone) data_o <= '0;
        end
      end
    end
  end
endmodule
