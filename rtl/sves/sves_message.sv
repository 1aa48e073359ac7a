// The formatted message M = b || length || m || zeros, seen as words, as trits (B2T and T2B), and
// as sData = OID || m || b || the start of the public key.
module sves_message
  import sves_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input logic [5:0] random_bytes_i,
    input logic [23:0] oid_i,
    input logic [31:0][7:0] key_start_i,

    // Eight bytes at any offset.
    input  logic [ 8:0] offset_i,
    input  logic        write_word_i,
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
  localparam int unsigned Size = 288;  // Enough for any length byte.
  localparam int unsigned Top = 8 * Size - 1;

  logic [Top:0] bits_q;
  trit_t odd_trit_q;  // The last of an even group, whose pair ends in the next one.

  function automatic logic [7:0] byte_at(logic [8:0] offset);
    return bits_q[12'(Top)-{offset, 3'b0}-:8];
  endfunction

  // Two groups are five pairs, or 15 bits. Each group lies within three pairs.
  logic is_odd;
  logic [11:0] pairs_top;
  logic [2:0][2:0] stored, written;
  trit_t [5:0] decoded, encoded;

  assign is_odd    = group_index_i[0];
  assign pairs_top = 12'(Top) - 12'd15 * 12'(group_index_i[8:1]) - (is_odd ? 12'd6 : 12'd0);
  assign stored    = bits_q[pairs_top-:9];
  assign decoded   = {bits_to_pair(stored[2]), bits_to_pair(stored[1]), bits_to_pair(stored[0])};
  assign trits_o   = is_odd ? decoded[4:0] : decoded[5:1];
  assign encoded   = is_odd ? {odd_trit_q, trits_i} : {trits_i, 2'b0};

  logic [2:0] invalid;
  for (genvar i = 0; i < 3; i++) begin : gen_pairs
    assign {invalid[i], written[i]} = pair_to_bits(encoded[2*i+:2]);
  end
  assign invalid_pair_o = |invalid;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      bits_q     <= '0;
      odd_trit_q <= '0;
    end else if (write_word_i) begin
      bits_q[12'(Top)-{offset_i, 3'b0}-:64] <= word_i;
    end else if (write_trits_i) begin
      bits_q[pairs_top-:9] <= written;
      odd_trit_q <= trits_i[0];
    end
  end

  logic [8:0] l, m_end, b_end;

  assign l              = 9'(random_bytes_i);
  assign word_o         = bits_q[12'(Top)-{offset_i, 3'b0}-:64];
  assign length_o       = byte_at(l);
  assign m_end          = 9'd3 + 9'(length_o);
  assign b_end          = m_end + l;
  assign sdata_length_o = b_end + l;

  function automatic logic [7:0] sdata_byte(logic [8:0] at);
    if (at < 9'd3) return 8'(oid_i >> {2'd2 - at[1:0], 3'b0});
    if (at < b_end) return byte_at(at < m_end ? at - 9'd3 + l + 9'd1 : at - m_end);
    return key_start_i[5'd31-5'(at-b_end)];
  endfunction

  for (genvar i = 0; i < 8; i++) begin : gen_sdata
    assign sdata_word_o[63-8*i-:8] = sdata_byte({sdata_index_i, 3'(i)});
  end

  always_comb begin
    padding_is_zero_o = 1'b1;
    if (check_i) begin
      for (int unsigned i = 0; i < Size; i++) begin
        if (9'(i) > l + 9'(length_o)) padding_is_zero_o &= byte_at(9'(i)) == 0;
      end
    end
  end
endmodule
