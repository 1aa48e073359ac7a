// The formatted message M = b || length || m || zeros, seen as words, as trits (B2T and T2B), and
// as sData = OID || m || b || the start of the public key.
module sves_message
  import sves_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input logic is_large_i,
    input logic [23:0] oid_i,
    input logic [3:0][63:0] key_start_i,

    input  logic [ 5:0] word_index_i,
    input  logic        write_word_i,
    input  logic        is_text_i,     // A word of m is written one byte further, past the length.
    input  logic [63:0] word_i,
    output logic [63:0] word_o,

    // Groups of trits. Writes go in order.
    input  logic [8:0] group_index_i,
    input  logic       write_trits_i,
    input  trits_t     trits_i,
    output logic       invalid_pair_o,
    output trits_t     trits_o,

    output logic [7:0] length_o,

    input  logic [ 5:0] sdata_index_i,
    output logic [63:0] sdata_word_o,
    output logic [ 8:0] sdata_length_o,

    input  logic check_i,
    output logic padding_is_zero_o  // Valid with check_i.
);
  localparam int unsigned Words = 36;  // Enough for any length byte.
  localparam int unsigned Bytes = 8 * Words;
  localparam logic [5:0] First = 6'(Words - 1);

  // Two groups are five pairs of trits, and so a row of 15 bits. Each group lies within three pairs.
  localparam int unsigned Rows = LargeGroups / 2;
  typedef struct packed {
    logic [Rows-1:0][14:0] rows;
    logic [64*Words-15*Rows-1:0] rest;
  } as_rows_t;

  union packed {
    logic [Words-1:0][63:0] words;
    logic [Bytes-1:0][7:0]  bytes;
    as_rows_t               as_rows;
  } m_q;
  trit_t odd_trit_q;  // The last of an even group, whose pair ends in the next one.

  logic is_odd;
  logic [7:0] row;
  logic [2:0][2:0] stored, written;
  trit_t [5:0] decoded, encoded;

  assign is_odd  = group_index_i[0];
  assign row     = 8'(Rows - 1) - group_index_i[8:1];
  assign stored  = 9'(m_q.as_rows.rows[row] >> (is_odd ? 0 : 6));
  assign decoded = {bits_to_pair(stored[2]), bits_to_pair(stored[1]), bits_to_pair(stored[0])};
  assign trits_o = is_odd ? decoded[4:0] : decoded[5:1];
  assign encoded = is_odd ? {odd_trit_q, trits_i} : {trits_i, 2'b0};

  logic [2:0] invalid;
  for (genvar i = 0; i < 3; i++) begin : gen_pairs
    assign {invalid[i], written[i]} = pair_to_bits(encoded[2*i+:2]);
  end
  assign invalid_pair_o = |invalid;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      m_q        <= '0;
      odd_trit_q <= '0;
    end else if (write_word_i) begin
      m_q.words[First-word_index_i][55:0] <= is_text_i ? word_i[63:8] : word_i[55:0];
      m_q.words[First-word_index_i-6'(is_text_i)][63:56] <= is_text_i ? word_i[7:0] : word_i[63:56];
    end else if (write_trits_i) begin
      m_q.as_rows.rows[row] <= is_odd ? {m_q.as_rows.rows[row][14:9], written} : {written, 6'b0};
      odd_trit_q <= trits_i[0];
    end
  end

  logic [8:0] l, m_end;

  assign l              = is_large_i ? 9'd32 : 9'd24;
  assign word_o         = m_q.words[First-word_index_i];
  assign length_o       = is_large_i ? m_q.bytes[Bytes-1-32] : m_q.bytes[Bytes-1-24];
  assign m_end          = 9'd3 + 9'(length_o);
  assign sdata_length_o = m_end + l + l;

  // In M, m begins one byte past a word's start, and in sData three. The tail is b and the key.
  logic [5:0] text_index;
  logic [7:0][7:0] text_word, tail_word;
  logic [639:0] tail;  // With a spare word at each end.

  assign text_index = First - 6'(l[8:3]) - sdata_index_i;
  assign text_word = {m_q.words[text_index+6'd1][15:0], m_q.words[text_index][63:16]};
  assign tail = is_large_i ? {64'b0, m_q.words[First-:4], key_start_i, 64'b0} :
      {64'b0, m_q.words[First-:3], key_start_i[3:1], 192'b0};
  assign tail_word = tail[{7'(m_end - {sdata_index_i, 3'b0} + 9'd64), 3'b0}+:64];

  always_comb begin
    for (int unsigned i = 0; i < 8; i++) begin
      sdata_word_o[8*i+:8] = {sdata_index_i, 3'(7 - i)} < m_end ? text_word[i] : tail_word[i];
    end
    if (sdata_index_i == 0) sdata_word_o[63:40] = oid_i;
  end

  always_comb begin : check_padding
    logic [Bytes-1:0] is_set;
    is_set = '0;
    if (check_i) for (int unsigned i = 0; i < Bytes; i++) is_set[i] = m_q.bytes[i] != 0;
    padding_is_zero_o = (is_set & {Bytes{1'b1}} >> l + 9'd1 + 9'(length_o)) == '0;
  end
endmodule
