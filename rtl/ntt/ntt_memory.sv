// The slots: 2 * Butterflies RAMs, each with one read and one write port, between two crossbars.
//
// A polynomial lies in rows of `Butterflies` coefficients, and a row's parity chooses one of two
// banks. The two rows of an access differ in one bit, so they never meet in a bank.
// Read data comes two steps after its access; a write can be read two steps after its own.
module ntt_memory
  import ntt_pkg::*;
#(
    parameter int unsigned Butterflies = 4,
    parameter int unsigned Slots = 32,
    localparam int unsigned Ports = 2 * Butterflies
) (
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,
    input logic [$clog2(Slots*256/Ports)-1:0] wipe_address_i,

    input  access_t      read_i,
    output coefficient_t read_data_o[Ports],

    input access_t                  write_i,
    input logic         [Ports-1:0] write_mask_i,
    input coefficient_t             write_data_i[Ports]
);
  localparam int unsigned LaneBits = $clog2(Butterflies);
  localparam int unsigned Depth = Slots * 256 / Ports;

  typedef logic [$clog2(Depth)-1:0] address_t;
  typedef logic [LaneBits:0] port_t;

  // Port 2j has the first operand of the access's butterfly j, and port 2j + 1 the second.
  function automatic logic [7:0] index_at(logic [2:0] level, logic [6:0] first, port_t port);
    logic [7:0] butterfly = 8'(first) | 8'(port) >> 1;
    logic [7:0] below = (8'd1 << level) - 1'b1;
    return (butterfly & ~below) << 1 | 8'(port[0]) << level | butterfly & below;
  endfunction

  function automatic port_t ram_at(logic [2:0] level, logic [6:0] first, port_t port);
    logic [7:0] index = index_at(level, first, port);
    return port_t'(^(index >> LaneBits)) << LaneBits | port_t'(index & 8'(Butterflies - 1));
  endfunction

  // The first and the last port lie in different rows.
  function automatic address_t address_in(logic bank, access_t access);
    logic unused_valid = access.valid;
    logic [7:0] index = index_at(access.level, access.first, '0);
    if (^(index >> LaneBits) != bank) index = index_at(access.level, access.first, '1);
    return address_t'({access.slot, index} >> (LaneBits + 1));
  endfunction

  logic fetched_q;
  logic [2:0] fetched_level_q;
  logic [6:0] fetched_first_q;
  coefficient_t ram_out_q[Ports], ram_in_q[Ports];
  logic [Ports-1:0] ram_write_q;
  address_t write_address_q[2];

  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    for (genvar lane = 0; lane < Butterflies; lane++) begin : gen_lane
      localparam int unsigned Ram = bank * Butterflies + lane;
      coefficient_t cells[Depth];

      always_ff @(posedge clk_i) begin
        if (wipe_i || step_i && ram_write_q[Ram]) begin
          cells[wipe_i ? wipe_address_i : write_address_q[bank]] <= wipe_i ? '0 : ram_in_q[Ram];
        end
        if (wipe_i) ram_out_q[Ram] <= '0;
        else if (step_i && read_i.valid) ram_out_q[Ram] <= cells[address_in(1'(bank), read_i)];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {fetched_q, fetched_level_q, fetched_first_q} <= '0;
      for (int port = 0; port < Ports; port++) read_data_o[port] <= '0;
    end else if (step_i) begin
      fetched_q       <= read_i.valid;
      fetched_level_q <= read_i.level;
      fetched_first_q <= read_i.first;
      if (fetched_q) begin
        for (int port = 0; port < Ports; port++) begin
          read_data_o[port] <= ram_out_q[ram_at(fetched_level_q, fetched_first_q, port_t'(port))];
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      ram_write_q <= '0;
      for (int bank = 0; bank < 2; bank++) write_address_q[bank] <= '0;
      for (int ram = 0; ram < Ports; ram++) ram_in_q[ram] <= '0;
    end else if (step_i) begin
      ram_write_q <= '0;
      if (write_i.valid) begin
        for (int bank = 0; bank < 2; bank++) write_address_q[bank] <= address_in(1'(bank), write_i);
        for (int port = 0; port < Ports; port++) begin
          automatic port_t ram = ram_at(write_i.level, write_i.first, port_t'(port));
          ram_write_q[ram] <= write_mask_i[port];
          ram_in_q[ram]    <= write_data_i[port];
        end
      end
    end
  end
endmodule
