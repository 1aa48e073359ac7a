// The instruction cache. Both of its sides have the rules of the CPU's fetch port.
//
// A hit takes no extra cycle. A miss reads its line word by word, and takes one more cycle to write
// the last. A set replaces the line that it has had longest. Even and odd halfwords are kept apart,
// so that a fetch gets four bytes at any even address, also from two lines.
module cpu_icache
  import cpu_pkg::*;
#(
    parameter int unsigned Bytes     = 4096,
    parameter int unsigned LineBytes = 16,
    parameter int unsigned Ways      = 2
) (
    input logic clk_i,
    input logic rst_ni,

    input logic bypass_i,
    input logic invalidate_i,  // Never during a request.

    input  logic  request_i,
    input  word_t address_i,
    output logic  ready_o,
    output word_t data_o,

    output logic  fetch_request_o,
    output word_t fetch_address_o,
    input  logic  fetch_ready_i,
    input  word_t fetch_data_i
);
  localparam int unsigned Sets = Bytes / LineBytes / Ways;
  localparam int unsigned SetLow = $clog2(LineBytes), TagLow = SetLow + $clog2(Sets);
  localparam int unsigned WayBits = Ways > 1 ? $clog2(Ways) : 1;

  typedef logic [WayBits-1:0] way_t;

  logic [Sets-1:0][Ways-1:0] valid_q;
  logic [Sets-1:0][WayBits-1:0] oldest_q;
  logic [31:TagLow] tags_q[Ways][Sets];
  logic [15:0] even_q[Ways][Sets*LineBytes/4], odd_q[Ways][Sets*LineBytes/4];

  // The two halfwords of the fetch.
  logic [31:2] words[2];
  logic [1:0] hits;
  way_t ways[2];

  assign words[0] = address_i[31:2];
  assign words[1] = address_i[31:2] + 30'(address_i[1]);

  always_comb begin
    for (int half = 0; half < 2; half++) begin
      {hits[half], ways[half]} = '0;
      for (int way = 0; way < Ways; way++) begin
        if (valid_q[words[half][TagLow-1:SetLow]][way] &&
            tags_q[way][words[half][TagLow-1:SetLow]] == words[half][31:TagLow]) begin
          {hits[half], ways[half]} = {1'b1, way_t'(way)};
        end
      end
    end
  end

  // The request stands until its lines are in, so the line that is missing does not change.
  logic [31:SetLow] line;
  logic [TagLow-1:SetLow] set_index;
  logic [SetLow-1:2] asked_q, arriving_q;
  logic arrives_q, completes, asks;
  way_t victim;

  assign line            = hits[0] ? words[1][31:SetLow] : words[0][31:SetLow];
  assign set_index       = line[TagLow-1:SetLow];
  assign victim          = oldest_q[set_index];
  assign completes       = arrives_q && arriving_q == '1;
  assign asks            = !bypass_i && request_i && hits != '1 && !completes;

  assign ready_o         = bypass_i ? fetch_ready_i : hits == '1;
  assign fetch_request_o = bypass_i ? request_i : asks;
  assign fetch_address_o = bypass_i ? address_i : {line, asked_q, 2'b00};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {asked_q, arriving_q, arrives_q} <= '0;
      for (int i = 0; i < Sets; i++) {valid_q[i], oldest_q[i]} <= '0;
    end else begin
      arrives_q  <= asks && fetch_ready_i;
      arriving_q <= asked_q;
      if (asks && fetch_ready_i) asked_q <= asked_q + 1'b1;
      if (completes) begin
        valid_q[set_index] <= valid_q[set_index] | Ways'(1) << victim;
        oldest_q[set_index] <= Ways > 1 ? victim + 1'b1 : '0;
      end
      if (invalidate_i) for (int i = 0; i < Sets; i++) {valid_q[i], oldest_q[i]} <= '0;
    end
  end

  logic [15:0] even_read_q, odd_read_q;
  logic starts_odd_q;

  always_ff @(posedge clk_i) begin
    if (arrives_q) begin
      even_q[victim][{set_index, arriving_q}] <= fetch_data_i[15:0];
      odd_q[victim][{set_index, arriving_q}]  <= fetch_data_i[31:16];
    end
    if (completes) tags_q[victim][set_index] <= line[31:TagLow];
    even_read_q  <= even_q[ways[1]][words[1][TagLow-1:2]];
    odd_read_q   <= odd_q[ways[0]][words[0][TagLow-1:2]];
    starts_odd_q <= address_i[1];
  end

  assign data_o = bypass_i ? fetch_data_i : starts_odd_q ? {even_read_q, odd_read_q} : {odd_read_q, even_read_q};
endmodule
