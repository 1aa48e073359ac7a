// What the parts of the DMA engine share.
package dma_pkg;
  localparam int unsigned Slots = 16;
  localparam logic [31:0] FirstSlot = 32'h0400_0000;

  // Memory, or a stream of the block in `slot`.
  typedef struct packed {
    logic       is_block;
    logic [3:0] slot;
  } endpoint_t;

  typedef struct packed {
    logic [31:0] base;
    logic [31:0] size;
  } window_t;

  // The registers that a bus write in this cycle addresses.
  typedef struct packed {
    logic source;
    logic destination;
    logic length;
    logic chain;
    logic cancel;
    logic acknowledge;
  } writes_t;

  // Slots lie 64 KiB apart, so only the upper half of an address counts.
  function automatic endpoint_t endpoint_at(logic [31:16] address);
    return '{is_block: address[31:20] == FirstSlot[31:20], slot: address[19:16]};
  endfunction

  function automatic logic holds(window_t window, logic [31:0] address, logic [23:0] bytes);
    return address >= window.base &&
        {1'b0, address - window.base} + 33'(bytes) <= {1'b0, window.size};
  endfunction

  // For 0 to 8 bytes.
  function automatic logic [7:0] low_lanes(logic [3:0] bytes);
    return ~(8'hff << bytes);
  endfunction

  function automatic logic [63:0] low_bytes(logic [63:0] word, logic [3:0] bytes);
    return word & ~({64{1'b1}} << {bytes, 3'b000});
  endfunction
endpackage
