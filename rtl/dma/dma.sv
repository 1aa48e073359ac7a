// The DMA engine: channels, the registers in front of them, and a crossbar to the blocks' streams.
//
// Channels share two things, one channel a cycle each: the memory port, in turn, and the logic
// that opens a transfer, the lowest first. No stream output depends on an input of the same cycle.
module dma
  import dma_pkg::*;
  import dma_regs_pkg::*;
#(
    parameter int unsigned Channels  = 4,
    parameter int unsigned FifoDepth = 4
) (
    input logic [     31:0] ram_base_i,
    input logic [     31:0] ram_size_i,
    input logic [     31:0] rom_base_i,
    input logic [     31:0] rom_size_i,
    input logic [Slots-1:0] slots_present_i,

    // A granted read is answered in the next cycle.
    output logic        memory_request_o,
    input  logic        memory_grant_i,
    output logic        memory_write_o,
    output logic [31:0] memory_address_o,
    output logic [ 7:0] memory_strobe_o,
    output logic [63:0] memory_wdata_o,
    input  logic [63:0] memory_rdata_i,

    output logic [Slots-1:0]       m_axis_tvalid_o,
    input  logic [Slots-1:0]       m_axis_tready_i,
    output logic [Slots-1:0][63:0] m_axis_tdata_o,
    output logic [Slots-1:0][ 7:0] m_axis_tkeep_o,
    output logic [Slots-1:0]       m_axis_tlast_o,

    input  logic [Slots-1:0]       s_axis_tvalid_i,
    output logic [Slots-1:0]       s_axis_tready_o,
    input  logic [Slots-1:0][63:0] s_axis_tdata_i,
    input  logic [Slots-1:0][ 7:0] s_axis_tkeep_i,

    output logic irq_o,
    `include "device_ports.svh"
);
  typedef logic [(Channels > 1 ? $clog2(Channels) : 1)-1:0] index_t;

  logic write, read, front_idle;
  logic [23:0] write_address, read_address;
  logic [31:0] write_data, write_mask, read_data;

  // The offset of a register, which for any channel is that of channel 0.
  function automatic logic [15:0] register_at(logic [15:2] address);
    return {address, 2'b00} & (address[8] ? 16'hff1f : 16'hffff);
  endfunction

  function automatic logic exists(logic [23:2] address);
    logic [15:0] offset = register_at(address[15:2]);
    return address[23:16] == 0 && (offset <= AcknowledgeOffset ||
        (offset >= ChannelSourceOffset && offset <= ChannelRemainingOffset &&
         32'(address[7:5]) < Channels));
  endfunction

  axi_lite_front #(
      .AddressWidth(24)
  ) u_front (
      .*,
      .write_o        (write),
      .write_address_o(write_address),
      .write_data_o   (write_data),
      .write_mask_o   (write_mask),
      .write_error_i  (!exists(write_address[23:2])),
      .read_o         (read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (!exists(read_address[23:2])),
      .front_idle_o   (front_idle)
  );

  logic [31:0] source[Channels], destination[Channels], chain[Channels];
  channel_length_reg_t length[Channels];
  error_e error[Channels];
  logic [23:0] remaining[Channels];
  endpoint_t from[Channels], to[Channels];
  logic [31:3] memory_row[Channels];
  logic [63:0] out_data[Channels];
  logic [7:0] out_lanes[Channels];
  logic [Channels-1:0] busy, failed, pending, restless, wants_open, holds_bytes, moving;
  logic [Channels-1:0] wants_memory, memory_write, in_ready, out_valid, out_last;

  index_t opening, chosen, last_granted_q;
  error_e verdict;
  window_t ram, rom;

  assign ram = '{base: ram_base_i, size: ram_size_i};
  assign rom = '{base: rom_base_i, size: rom_size_i};

  for (genvar c = 0; c < Channels; c++) begin : g_channel
    writes_t writes;

    always_comb begin
      writes = '0;
      if (write && exists(write_address[23:2])) begin
        case (register_at(write_address[15:2]))
          CancelOffset: writes.cancel = write_data[c] && write_mask[c];
          AcknowledgeOffset: writes.acknowledge = write_data[c] && write_mask[c];
          ChannelSourceOffset: writes.source = write_address[7:5] == c;
          ChannelDestinationOffset: writes.destination = write_address[7:5] == c;
          ChannelLengthOffset: writes.length = write_address[7:5] == c;
          ChannelChainOffset: writes.chain = write_address[7:5] == c;
          default: ;
        endcase
      end
    end

    assign failed[c] = error[c] != ErrorNone;

    dma_channel #(
        .FifoDepth(FifoDepth)
    ) u_channel (
        .clk_i,
        .rst_ni,
        .ram_i         (ram),
        .rom_i         (rom),
        .writes_i      (writes),
        .write_data_i  (write_data),
        .write_mask_i  (write_mask),
        .source_o      (source[c]),
        .destination_o (destination[c]),
        .length_o      (length[c]),
        .chain_o       (chain[c]),
        .error_o       (error[c]),
        .remaining_o   (remaining[c]),
        .busy_o        (busy[c]),
        .pending_o     (pending[c]),
        .restless_o    (restless[c]),
        .wants_open_o  (wants_open[c]),
        .holds_bytes_o (holds_bytes[c]),
        .opens_i       (wants_open[c] && opening == c),
        .verdict_i     (verdict),
        .moving_o      (moving[c]),
        .from_o        (from[c]),
        .to_o          (to[c]),
        .wants_memory_o(wants_memory[c]),
        .memory_write_o(memory_write[c]),
        .memory_row_o  (memory_row[c]),
        .granted_i     (memory_grant_i && wants_memory[c] && chosen == c),
        .memory_data_i (memory_rdata_i),
        .in_valid_i    (s_axis_tvalid_i[from[c].slot]),
        .in_ready_o    (in_ready[c]),
        .in_data_i     (s_axis_tdata_i[from[c].slot]),
        .in_keep_i     (s_axis_tkeep_i[from[c].slot]),
        .out_valid_o   (out_valid[c]),
        .out_ready_i   (m_axis_tready_i[to[c].slot]),
        .out_data_o    (out_data[c]),
        .out_lanes_o   (out_lanes[c]),
        .out_last_o    (out_last[c])
    );
  end

  assign irq_o  = pending != 0;
  assign idle_o = restless == 0 && front_idle;

  // Opening a transfer.
  function automatic logic is_valid(window_t memory, logic [31:0] address, logic [23:0] bytes);
    endpoint_t endpoint = endpoint_at(address[31:16]);
    return endpoint.is_block ? slots_present_i[endpoint.slot] :
        bytes == 0 || holds(memory, address, bytes);
  endfunction

  endpoint_t wanted_from, wanted_to;

  always_comb begin
    opening     = '0;
    verdict     = ErrorNone;
    wanted_from = '0;
    wanted_to   = '0;
    if (wants_open != 0) begin
      for (int c = Channels - 1; c >= 0; c--) if (wants_open[c]) opening = index_t'(c);
      wanted_from = endpoint_at(source[opening][31:16]);
      wanted_to   = endpoint_at(destination[opening][31:16]);
      for (int c = 0; c < Channels; c++) begin
        if (moving[c] && from[c].is_block && from[c] == wanted_from) verdict = ErrorStreamOwned;
        if (moving[c] && to[c].is_block && to[c] == wanted_to) verdict = ErrorStreamOwned;
      end
      if (!wanted_to.is_block && holds_bytes[opening]) verdict = ErrorBadJoin;
      if (!is_valid(ram, destination[opening], length[opening].bytes)) begin
        verdict = ErrorBadDestination;
      end
      if (!is_valid(ram, source[opening], length[opening].bytes) &&
          !is_valid(rom, source[opening], length[opening].bytes)) begin
        verdict = ErrorBadSource;
      end
    end
  end

  // The memory port goes to the first channel after the one that had it last.
  always_comb begin
    chosen = '0;
    if (memory_request_o) begin
      for (int c = Channels - 1; c >= 0; c--) if (wants_memory[c]) chosen = index_t'(c);
      for (int c = Channels - 1; c > 0; c--) begin
        if (wants_memory[c] && index_t'(c) > last_granted_q) chosen = index_t'(c);
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) last_granted_q <= '0;
    else if (memory_request_o && memory_grant_i) last_granted_q <= chosen;
  end

  assign memory_request_o = wants_memory != 0;
  assign memory_write_o   = memory_write[chosen];
  assign memory_address_o = {memory_row[chosen], 3'b000};
  assign memory_strobe_o  = out_lanes[chosen];
  assign memory_wdata_o   = out_data[chosen];

  // At most one channel owns each stream.
  always_comb begin
    s_axis_tready_o = '0;
    m_axis_tvalid_o = '0;
    m_axis_tdata_o  = '0;
    m_axis_tkeep_o  = '0;
    m_axis_tlast_o  = '0;
    for (int c = 0; c < Channels; c++) begin
      if (in_ready[c]) s_axis_tready_o[from[c].slot] = 1'b1;
      if (out_valid[c]) begin
        m_axis_tvalid_o[to[c].slot] = 1'b1;
        m_axis_tdata_o[to[c].slot]  = out_data[c];
        m_axis_tkeep_o[to[c].slot]  = out_lanes[c];
        m_axis_tlast_o[to[c].slot]  = out_last[c];
      end
    end
  end

  index_t shown;
  assign shown = index_t'(read_address[7:5]);

  always_comb begin
    read_data = '0;
    if (read && exists(read_address[23:2])) begin
      case (register_at(read_address[15:2]))
        ParamsOffset:
        read_data = params_reg_t'{channels: 8'(Channels), fifo_depth: 8'(FifoDepth), default: '0};
        StatusOffset: read_data = status_reg_t'{busy: 8'(busy), failed: 8'(failed), default: '0};
        PendingOffset: read_data = 32'(pending);
        ChannelSourceOffset: read_data = source[shown];
        ChannelDestinationOffset: read_data = destination[shown];
        ChannelLengthOffset: read_data = length[shown];
        ChannelChainOffset: read_data = chain[shown];
        ChannelErrorOffset: read_data = 32'(error[shown]);
        ChannelRemainingOffset: read_data = 32'(remaining[shown]);
        default: ;
      endcase
    end
  end

  logic unused;
  assign unused = ^{write_address[1:0], read_address[1:0]};
endmodule
