// Takes 0 to 8 bytes a cycle, and gives words that are aligned like the destination.
// A push needs room for a whole word. Bytes that it does not hold are 0, so no secret stays behind.
module dma_fifo
  import dma_pkg::*;
#(
    parameter int unsigned Depth = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input logic       restart_i,  // Empties it, and wins over a push and a pop.
    input logic [2:0] lane_i,     // Where the first byte after a restart goes.

    input logic        push_i,
    input logic [63:0] push_data_i,
    input logic [ 3:0] push_bytes_i,
    input logic        pop_i,

    output logic [63:0] front_o,
    output logic [ 7:0] front_lanes_o,
    output logic [ 8:0] fill_o,         // In bytes, with the lanes before the first byte.
    output logic        empty_o
);
  typedef logic [$clog2(Depth)-1:0] index_t;

  logic [63:0] words_q[Depth];
  index_t head_q, tail;
  logic [2:0] skipped_q;
  logic [3:0] front_end, tail_used;

  assign tail          = head_q + index_t'(fill_o >> 3);
  assign tail_used     = {1'b0, fill_o[2:0]};
  assign front_end     = fill_o >= 8 ? 4'd8 : tail_used;
  assign front_o       = words_q[head_q];
  assign front_lanes_o = low_lanes(front_end) & ~low_lanes({1'b0, skipped_q});
  assign empty_o       = fill_o == 9'(skipped_q);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      for (int unsigned i = 0; i < Depth; i++) words_q[i] <= '0;
    end else if (restart_i) begin
      for (int unsigned i = 0; i < Depth; i++) words_q[i] <= '0;
    end else begin
      if (pop_i) words_q[head_q] <= '0;
      if (push_i) begin
        automatic logic [63:0] data = low_bytes(push_data_i, push_bytes_i);
        words_q[tail] <= words_q[tail] | data << {tail_used, 3'b000};
        if (tail_used != 0) words_q[tail+index_t'(1)] <= data >> {4'd8 - tail_used, 3'b000};
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      head_q    <= '0;
      fill_o    <= '0;
      skipped_q <= '0;
    end else if (restart_i) begin
      fill_o    <= 9'(lane_i);
      skipped_q <= lane_i;
    end else begin
      fill_o <= fill_o + (push_i ? 9'(push_bytes_i) : '0) - (pop_i ? 9'(front_end) : '0);
      if (pop_i) begin
        head_q    <= head_q + index_t'(1);
        skipped_q <= '0;
      end
    end
  end
endmodule
