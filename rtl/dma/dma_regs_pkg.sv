// Generated from rtl/dma/dma.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package dma_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h05000000;
  localparam int unsigned InterruptSource = 80;
  localparam logic [15:0] ParamsOffset = 16'h0000;
  localparam logic [15:0] StatusOffset = 16'h0004;
  localparam logic [15:0] CancelOffset = 16'h0008;
  localparam logic [15:0] PendingOffset = 16'h000c;
  localparam logic [15:0] AcknowledgeOffset = 16'h0010;
  localparam logic [15:0] ChannelSourceOffset = 16'h0100;
  localparam logic [15:0] ChannelDestinationOffset = 16'h0104;
  localparam logic [15:0] ChannelLengthOffset = 16'h0108;
  localparam logic [15:0] ChannelChainOffset = 16'h010c;
  localparam logic [15:0] ChannelErrorOffset = 16'h0110;
  localparam logic [15:0] ChannelRemainingOffset = 16'h0114;
  localparam int unsigned ChannelCount = 8;
  localparam logic [15:0] ChannelStride = 16'h0020;

  typedef enum logic [2:0] {
    ErrorNone = 3'd0,
    ErrorBadSource = 3'd1,
    ErrorBadDestination = 3'd2,
    ErrorBadDescriptor = 3'd3,
    ErrorStreamOwned = 3'd4,
    ErrorChannelBusy = 3'd5,
    ErrorBadJoin = 3'd6
  } error_e;

  typedef struct packed {
    logic [15:0] reserved_16;
    logic [7:0] fifo_depth;
    logic [7:0] channels;
  } params_reg_t;

  typedef struct packed {
    logic [15:0] reserved_16;
    logic [7:0] failed;
    logic [7:0] busy;
  } status_reg_t;

  typedef struct packed {
    logic [23:0] reserved_8;
    logic [7:0] channels;
  } cancel_reg_t;

  typedef struct packed {
    logic [23:0] reserved_8;
    logic [7:0] channels;
  } pending_reg_t;

  typedef struct packed {
    logic [23:0] reserved_8;
    logic [7:0] channels;
  } acknowledge_reg_t;

  typedef struct packed {
    logic [5:0] reserved_26;
    logic interrupt;
    logic join_;
    logic [23:0] bytes;
  } channel_length_reg_t;

  typedef struct packed {
    logic [28:0] reserved_3;
    error_e code;
  } channel_error_reg_t;

  typedef struct packed {
    logic [7:0] reserved_24;
    logic [23:0] bytes;
  } channel_remaining_reg_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
