// One channel: its registers, descriptor fetch, and the two ends of its FIFO.
//
// A transfer that is started at the edge of cycle t opens in t + 1, reads memory in t + 2, and
// shows its first word in t + 4. Then it moves a word a cycle, and ends one cycle after the last.
// A descriptor takes three cycles to fetch.
module dma_channel
  import dma_pkg::*;
  import dma_regs_pkg::*;
#(
    parameter int unsigned FifoDepth = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input window_t ram_i,
    input window_t rom_i,

    input  writes_t                    writes_i,
    input  logic                [31:0] write_data_i,
    input  logic                [31:0] write_mask_i,
    output logic                [31:0] source_o,
    output logic                [31:0] destination_o,
    output channel_length_reg_t        length_o,
    output logic                [31:0] chain_o,
    output error_e                     error_o,
    output logic                [23:0] remaining_o,
    output logic                       busy_o,
    output logic                       pending_o,
    output logic                       restless_o,     // It goes on without a block's help.

    output logic      wants_open_o,
    output logic      holds_bytes_o,
    input  logic      opens_i,
    input  error_e    verdict_i,
    output logic      moving_o,
    output endpoint_t from_o,
    output endpoint_t to_o,

    output logic        wants_memory_o,
    output logic        memory_write_o,
    output logic [31:3] memory_row_o,
    input  logic        granted_i,
    input  logic [63:0] memory_data_i,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  logic [63:0] in_data_i,
    input  logic [ 7:0] in_keep_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic [63:0] out_data_o,   // These two also serve a write to memory.
    output logic [ 7:0] out_lanes_o,
    output logic        out_last_o
);
  localparam logic [31:0] LengthBits = channel_length_reg_t'{reserved_26: '0, default: '1};

  typedef enum logic [2:0] {
    Idle,
    FetchAddresses,
    FetchLength,
    Load,
    Open,
    Move
  } state_e;

  state_e state_d, state_q;
  logic [31:0] read_address_q;
  logic [31:3] write_row_q;
  logic [3:0] arriving_q;  // The bytes that memory delivers in this cycle.
  logic [2:0] arriving_lane_q;

  // What the channel asks for.
  logic [8:0] fill;
  logic empty, joins, exhausted, can_take, can_give, finished, descriptor_valid, fetching;

  assign moving_o = state_q == Move;
  assign joins = length_o.join_ && to_o.is_block;
  assign exhausted = remaining_o == 0 && arriving_q == 0;
  assign can_take = moving_o && remaining_o != 0 && fill + 9'(arriving_q) <= 9'(8 * FifoDepth - 8);
  assign can_give = moving_o && (fill >= 8 || (exhausted && !joins && !empty));
  assign finished = moving_o && exhausted && !can_give;

  assign descriptor_valid = state_q == FetchAddresses && chain_o[2:0] == 0 &&
      (holds(ram_i, chain_o, 16) || holds(rom_i, chain_o, 16));
  assign fetching = state_q == FetchLength || descriptor_valid;

  assign busy_o = state_q != Idle;
  assign wants_open_o = state_q == Open;
  assign holds_bytes_o = !empty;
  assign restless_o = moving_o ? wants_memory_o || arriving_q != 0 || finished : busy_o;
  assign in_ready_o = can_take && from_o.is_block;
  assign out_valid_o = can_give && to_o.is_block;
  assign out_last_o = exhausted && !joins && fill <= 8;

  // A channel that could do both writes first, which makes room.
  assign memory_write_o = can_give && !to_o.is_block;
  assign wants_memory_o = fetching || memory_write_o || (can_take && !from_o.is_block);
  assign memory_row_o = memory_write_o ? write_row_q :
      moving_o ? read_address_q[31:3] : chain_o[31:3] + 29'(state_q == FetchLength);

  // What moves at this edge.
  logic opened, reads, receives, gives;
  logic [3:0] on_offer, taken;

  assign opened = opens_i && verdict_i == ErrorNone;
  assign reads = granted_i && moving_o && !memory_write_o;
  assign receives = in_valid_i && in_ready_o;
  assign gives = (granted_i && memory_write_o) || (out_valid_o && out_ready_i);
  assign taken = remaining_o < 24'(on_offer) ? remaining_o[3:0] : on_offer;

  always_comb begin
    on_offer = reads ? 4'd8 - {1'b0, read_address_q[2:0]} : '0;
    if (receives) begin
      for (int unsigned lane = 0; lane < 8; lane++) if (in_keep_i[lane]) on_offer = 4'(lane + 1);
    end
  end

  // The engine's own step comes first, and then a bus write of the same cycle.
  error_e failure;
  logic starts, stops;

  always_comb begin
    state_d = state_q;
    failure = ErrorNone;
    case (state_q)
      FetchAddresses: begin
        if (granted_i) state_d = FetchLength;
        if (!descriptor_valid) failure = ErrorBadDescriptor;
      end
      FetchLength: if (granted_i) state_d = Load;
      Load: state_d = Open;
      Open: begin
        if (opened) state_d = Move;
        if (opens_i) failure = verdict_i;
      end
      Move: if (finished) state_d = chain_o != 0 ? FetchAddresses : Idle;
      default: ;
    endcase
    if (failure != ErrorNone) state_d = Idle;

    starts = (writes_i.length || writes_i.chain) && state_d == Idle;
    if (starts) state_d = writes_i.length ? Open : FetchAddresses;
    else if (writes_i.length || writes_i.chain) failure = ErrorChannelBusy;

    stops = failure != ErrorNone || writes_i.cancel;
    if (stops && !starts) state_d = Idle;
  end

  function automatic logic [31:0] merged(logic [31:0] old);
    return (old & ~write_mask_i) | (write_data_i & write_mask_i);
  endfunction

  // Where two assignments meet at one edge, the later one wins.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q       <= Idle;
      source_o      <= '0;
      destination_o <= '0;
      length_o      <= '0;
      chain_o       <= '0;
      error_o       <= ErrorNone;
      pending_o     <= 1'b0;
      remaining_o   <= '0;
      arriving_q    <= '0;
    end else if (busy_o || writes_i != '0) begin
      automatic logic has_addresses = state_q == FetchLength && arriving_q != 0;
      automatic logic [31:0] source = has_addresses ? memory_data_i[31:0] : source_o;
      automatic logic [31:0] destination = has_addresses ? memory_data_i[63:32] : destination_o;

      state_q       <= state_d;
      source_o      <= writes_i.source ? merged(source) : source;
      destination_o <= writes_i.destination ? merged(destination) : destination;
      remaining_o   <= opened ? length_o.bytes : remaining_o - 24'(taken);
      arriving_q    <= stops ? '0 : reads ? taken : granted_i && fetching ? 4'd8 : '0;
      if (state_q == Load) begin
        length_o <= memory_data_i[31:0] & LengthBits;
        chain_o  <= memory_data_i[63:32];
      end
      if (starts) begin
        if (writes_i.length) length_o <= merged(length_o) & LengthBits;
        chain_o <= writes_i.chain ? merged(chain_o) : '0;
      end

      if (error_o == ErrorNone) error_o <= failure;
      if (failure != ErrorNone || (finished && length_o.interrupt)) pending_o <= 1'b1;
      if (writes_i.cancel) error_o <= ErrorNone;
      if (writes_i.cancel || writes_i.acknowledge) pending_o <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (opened) begin
      from_o         <= endpoint_at(source_o[31:16]);
      to_o           <= endpoint_at(destination_o[31:16]);
      read_address_q <= source_o;
      write_row_q    <= destination_o[31:3];
    end
    if (reads) begin
      read_address_q  <= read_address_q + 32'(taken);
      arriving_lane_q <= read_address_q[2:0];
    end
    if (gives) write_row_q <= write_row_q + 29'd1;
  end

  endpoint_t requested_to;
  assign requested_to = endpoint_at(destination_o[31:16]);

  dma_fifo #(
      .Depth(FifoDepth)
  ) u_fifo (
      .clk_i,
      .rst_ni,
      .restart_i    (stops || (opened && empty)),
      .lane_i       (stops || requested_to.is_block ? '0 : destination_o[2:0]),
      .push_i       (receives || (moving_o && arriving_q != 0)),
      .push_data_i  (receives ? in_data_i : memory_data_i >> {arriving_lane_q, 3'b000}),
      .push_bytes_i (receives ? taken : arriving_q),
      .pop_i        (gives),
      .front_o      (out_data_o),
      .front_lanes_o(out_lanes_o),
      .fill_o       (fill),
      .empty_o      (empty)
  );

  logic unused;
  assign unused = ^requested_to.slot;
endmodule
