// One pipeline serves every command. After the step that decodes it, the sequencer issues tokens,
// and a token issued in step s
//   s       reads the memory or the input stream,
//   s + 1   is centred,
//   s + 2   is scaled, or enters the lanes' window,
//   s + 3   is multiplied by the lanes, or enters the divider with its offset and addend,
//   s + 17  is written, or enters the packer, or reads the place that it drew,
//   s + 18  fills that place.
module polymul_core
  import accel_pkg::*;
  import polymul_pkg::*;
  import polymul_regs_pkg::*;
#(
    parameter int unsigned Multipliers = 256,
    parameter int unsigned Capacity = 8192
) (
    input logic clk_i,

    // A small memory leaves the top of `wipe_index` unused.
    // verilator lint_off UNUSEDSIGNAL
    input  control_t   control_i,
    // verilator lint_on UNUSEDSIGNAL
    input  arguments_t arguments_i,
    input  logic [63:0] in_data_i,
    output progress_t  progress_o
);
  localparam int unsigned AddressBits = $clog2(Capacity);
  localparam int unsigned RowBits = $clog2(Capacity / RowCoefficients);
  typedef logic [AddressBits-1:0] address_t;

  logic step, wipe, running_q, wiped_q;
  logic loads, stores, spreads, multiplies, scatters;
  error_e decoded_error, error;

  assign step = control_i.step;
  assign wipe = control_i.wipe;
  assign loads = arguments_i.opcode == OpcodeLoad;
  assign stores = arguments_i.opcode == OpcodeStore;
  assign spreads = arguments_i.opcode == OpcodeSpread;
  assign multiplies = arguments_i.opcode == OpcodeMultiply;
  assign scatters = arguments_i.opcode == OpcodeScatter;

  polymul_decoder #(
      .Capacity(Capacity)
  ) u_decoder (
      .arguments_i,
      .error_o(decoded_error)
  );

  assign error = wiped_q && arguments_i.resume != 0 ? ErrorBadState : decoded_error;

  always_ff @(posedge clk_i) begin
    if (wipe) wiped_q <= 1'b1;
    else if (step && arguments_i.resume == 0) wiped_q <= 1'b0;
  end

  // Each stage reads its own part of a token, and a small memory its own part of an address.
  // verilator lint_off UNUSEDSIGNAL
  token_t issued, read_q, centred_token_q, scaled_token_q;
  index_t source_address, operand_address;
  // verilator lint_on UNUSEDSIGNAL

  polymul_sequencer #(
      .Multipliers(Multipliers)
  ) u_sequencer (
      .clk_i,
      .step_i(step),
      .wipe_i(wipe),
      .start_i(!running_q && error == ErrorNone),
      .arguments_i,
      .token_o(issued),
      .source_address_o(source_address),
      .operand_address_o(operand_address)
  );

  logic signed [32:0] unpacked;

  polymul_unpacker u_unpacker (
      .clk_i,
      .step_i  (step),
      .clear_i (wipe || (step && !running_q)),
      .format_i(scatters ? FormatPlain : arguments_i.format),
      .width_i (scatters ? 6'd16 : arguments_i.width[5:0]),
      .read_i  (issued.emits && (loads || scatters)),
      .value_o (unpacked),
      .takes_o (progress_o.takes),
      .beat_i  (in_data_i)
  );

  coefficient_t source, operand, remainder, quotient, write_data;
  address_t drawn_address, drawn_address_q, written_q;
  logic divided, divided_last, write;

  polymul_memory #(
      .Capacity(Capacity)
  ) u_memory (
      .clk_i,
      .step_i(step),
      .wipe_i(wipe),
      .wipe_row_i(control_i.wipe_index[RowBits-1:0]),
      .read_address_i({
        scatters ? drawn_address : address_t'(operand_address), address_t'(source_address)
      }),
      .read_data_o({operand, source}),
      .write_i(write),
      .write_address_i(scatters ? drawn_address_q : address_t'(arguments_i.destination) + written_q),
      .write_data_i(write_data)
  );

  function automatic logic signed [32:0] centre(logic signed [32:0] value, logic [16:0] modulus);
    return signed'({value, 1'b0}) >= signed'(34'(modulus)) ? value - 33'(modulus) : value;
  endfunction

  logic signed [32:0] input_value, centred_q;
  coefficient_t centred_operand_q, scaled_operand_q;
  logic signed [15:0] scale;
  sum_t scaled_q;

  assign scale = scatters ? 16'd1 : arguments_i.scale[15:0];
  assign input_value = loads || scatters ? unpacked : 33'(source);

  always_ff @(posedge clk_i) begin
    if (wipe) begin
      {read_q, centred_token_q, scaled_token_q} <= '0;
      {centred_q, centred_operand_q, scaled_operand_q, scaled_q} <= '0;
    end else if (step) begin
      {scaled_token_q, centred_token_q, read_q} <= {centred_token_q, read_q, issued};
      {scaled_operand_q, centred_operand_q} <= {centred_operand_q, operand};
      if (multiplies || scatters) begin
        centred_q <= input_value;
      end else if (!spreads || (read_q.emits && read_q.first)) begin
        centred_q <= centre(input_value, arguments_i.source_modulus[16:0]);
      end
      scaled_q <= centred_q * scale;
    end
  end

  // Row k of the matrix has a[k - j] in column j, and above the diagonal what x^n makes of it.
  // For the trinomial that is a[i] + a[i - 1] from the diagonal on, except in row 0.
  entry_t coefficient, entry, top_entry;
  sum_t product, sum;

  assign coefficient = entry_t'(centred_q);

  always_comb begin
    case (arguments_i.ring)
      RingNegacyclic: entry = centred_token_q.wrapped ? -coefficient : coefficient;
      RingTrinomial: entry = read_q.wrapped ? coefficient + entry_t'(source) : coefficient;
      default: entry = coefficient;
    endcase
    top_entry = arguments_i.ring == RingTrinomial && centred_token_q.top_rows ? coefficient : entry;
  end

  polymul_lanes #(
      .Multipliers(Multipliers)
  ) u_lanes (
      .clk_i,
      .wipe_i(wipe),
      .slide_i(step && centred_token_q.slides),
      .entry_i(entry),
      .top_entry_i(top_entry),
      .accumulate_i(step && scaled_token_q.accumulates),
      .restart_i(scaled_token_q.first),
      .factor_i(scaled_operand_q),
      .drain_i(step && multiplies && scaled_token_q.emits),
      .sum_o(product)
  );

  assign sum = (multiplies ? product : scaled_q) + sum_t'(signed'(arguments_i.offset[15:0])) +
      (arguments_i.add[0] ? sum_t'(scaled_operand_q) : '0);

  polymul_divider u_divider (
      .clk_i,
      .step_i(step),
      .wipe_i(wipe),
      .divisor_i(scatters ? arguments_i.divisor[16:0] : arguments_i.modulus[16:0]),
      .valid_i(scaled_token_q.emits),
      .last_i(scaled_token_q.last),
      .dividend_i(scatters ? scaled_q : sum),
      .valid_o(divided),
      .last_o(divided_last),
      .remainder_o(remainder),
      .quotient_o(quotient)
  );

  logic last_beat;

  polymul_packer u_packer (
      .clk_i,
      .step_i(step),
      .wipe_i(wipe),
      .trits_i(arguments_i.format == FormatTrits),
      .width_i(arguments_i.width[5:0]),
      .gain_i(arguments_i.gain[15:0]),
      .bias_i(arguments_i.bias[15:0]),
      .shift_i(arguments_i.shift[4:0]),
      .valid_i(divided && stores),
      .last_i(divided_last),
      .coefficient_i(remainder),
      .gives_o(progress_o.gives),
      .beat_o(progress_o.out_data),
      .bytes_o(progress_o.out_bytes),
      .last_o(last_beat)
  );

  logic drawn_q, drawn_last_q, done;

  assign drawn_address = address_t'(arguments_i.destination) + address_t'(quotient);
  assign write = scatters ? drawn_q && operand == 0 && 16'(written_q) != arguments_i.weight[15:0]
                          : divided && !stores;
  assign write_data = !scatters ? remainder : written_q[0] ? arguments_i.modulus[15:0] - 1 : 16'd1;

  always_ff @(posedge clk_i) begin
    if (wipe || (step && done)) begin
      {running_q, written_q, drawn_q, drawn_last_q, drawn_address_q} <= '0;
    end else if (step) begin
      running_q <= 1'b1;
      if (write) written_q <= written_q + 1;
      drawn_q <= divided && quotient < arguments_i.count[15:0];
      drawn_last_q <= divided_last;
      drawn_address_q <= drawn_address;
    end
  end

  assign done = error != ErrorNone || (stores ? last_beat : scatters ? drawn_last_q : divided_last);
  assign progress_o.out_last = last_beat;
  assign progress_o.done = done;
  assign progress_o.error = error;
endmodule
