// ChaCha20 behind the registers of chacha.rdl, with a second APB port that writes to memory.
module chacha (
    input logic PCLK,
    input logic PRESETn,

    input  logic        S_PSEL,
    input  logic        S_PENABLE,
    input  logic        S_PWRITE,
    input  logic [11:0] S_PADDR,
    input  logic [31:0] S_PWDATA,
    output logic [31:0] S_PRDATA,
    output logic        S_PREADY,
    output logic        S_PSLVERR,

    output logic        M_PSEL,
    output logic        M_PENABLE,
    output logic        M_PWRITE,
    output logic [31:0] M_PADDR,
    output logic [31:0] M_PWDATA,
    input  logic [31:0] M_PRDATA,
    input  logic        M_PREADY,
    input  logic        M_PSLVERR,

    output logic IRQ
);
  localparam logic [11:0] Control = 'h00, Status = 'h04, Data = 'h08, Destination = 'h0c;
  localparam logic [11:0] Uptime = 'h10, Key = 'h20, BlockCount = 'h40, LastNonce = 'h4c;
  localparam logic [127:0] Sigma = 128'h6b206574_79622d32_3320646e_61707865;

  typedef enum logic [1:0] {
    Idle,
    Compute,
    Setup,
    Access
  } state_e;

  state_e state_q;
  logic store_q, irq_enable_q, done_q, error_q;
  logic [31:2] destination_q;
  logic [31:0] uptime_q;
  logic [11:0][31:0] inputs_q;  // The key, the block count and the nonce.
  logic [3:0] word_q;  // The next one to be read or stored.

  logic busy, is_input, is_mapped, reads, writes, starts, computed, stored, finishes;
  logic [3:0] input_index;
  logic [15:0][31:0] block;

  assign busy = state_q != Idle;
  assign is_input = S_PADDR >= Key && S_PADDR <= LastNonce;
  assign input_index = 4'((S_PADDR - Key) >> 2);
  assign is_mapped = S_PADDR <= Uptime || is_input;
  assign S_PREADY = 1'b1;
  assign S_PSLVERR = !is_mapped || (busy && S_PADDR != Status && S_PADDR != Uptime);
  assign reads = S_PSEL && S_PENABLE && !S_PSLVERR && !S_PWRITE;
  assign writes = S_PSEL && S_PENABLE && !S_PSLVERR && S_PWRITE;
  assign starts = writes && S_PADDR == Control && S_PWDATA[0];

  always_comb begin
    case (S_PADDR)
      Control: S_PRDATA = {29'b0, irq_enable_q, store_q, 1'b0};
      Status: S_PRDATA = {29'b0, error_q, done_q, busy};
      Data: S_PRDATA = block[word_q];
      Destination: S_PRDATA = {destination_q, 2'b0};
      Uptime: S_PRDATA = uptime_q;
      default: S_PRDATA = is_input && S_PADDR >= BlockCount ? inputs_q[input_index] : '0;
    endcase
  end

  chacha_core u_core (
      .clk_i  (PCLK),
      .rst_ni (PRESETn),
      .start_i(starts),
      .state_i({inputs_q, Sigma}),
      .last_o (computed),
      .block_o(block)
  );

  assign M_PSEL = state_q == Setup || state_q == Access;
  assign M_PENABLE = state_q == Access;
  assign M_PWRITE = 1'b1;
  assign M_PADDR = {destination_q + 30'(word_q), 2'b0};
  assign M_PWDATA = block[word_q];
  assign stored = state_q == Access && M_PREADY;

  logic unused_read_data;
  assign unused_read_data = ^M_PRDATA;

  assign finishes = store_q ? stored && word_q == 15 : computed;
  assign IRQ = done_q && irq_enable_q;

  always_ff @(posedge PCLK or negedge PRESETn) begin
    if (!PRESETn) state_q <= Idle;
    else if (starts) state_q <= Compute;
    else if (finishes) state_q <= Idle;
    else if (computed || stored) state_q <= Setup;
    else if (state_q == Setup) state_q <= Access;
  end

  always_ff @(posedge PCLK or negedge PRESETn) begin
    if (!PRESETn) begin
      {store_q, irq_enable_q, done_q, error_q, destination_q, uptime_q, inputs_q, word_q} <= '0;
    end else begin
      uptime_q <= uptime_q + 1;
      if (writes && S_PADDR == Control) {irq_enable_q, store_q} <= S_PWDATA[2:1];
      if (writes && S_PADDR == Status) {error_q, done_q} <= {error_q, done_q} & ~S_PWDATA[2:1];
      if (writes && S_PADDR == Destination) destination_q <= S_PWDATA[31:2];
      if (writes && is_input) inputs_q[input_index] <= S_PWDATA;
      if (starts) word_q <= '0;
      if (stored || (reads && S_PADDR == Data)) word_q <= word_q + 1'b1;
      if (stored && M_PSLVERR) error_q <= 1'b1;
      if (finishes) begin
        done_q <= 1'b1;
        inputs_q[8] <= inputs_q[8] + 1;
      end
    end
  end
endmodule
