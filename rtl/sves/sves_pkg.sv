// The parameter sets of SVES, its conversions between bits and trits, and the words of the core's
// ports. Polynomials move in groups of five coefficients, since one byte of the mask has five trits.
package sves_pkg;
  localparam int unsigned SmallN = 1087;
  localparam int unsigned LargeN = 1499;
  localparam int unsigned Bits = 11;  // q = 2048.
  localparam int unsigned Lanes = 5;
  localparam int unsigned SmallGroups = (SmallN + Lanes - 1) / Lanes;
  localparam int unsigned LargeGroups = (LargeN + Lanes - 1) / Lanes;

  typedef logic [1:0] trit_t;  // 2 stands for -1.
  typedef trit_t [Lanes-1:0] trits_t;  // Here and in a group, the first is highest.
  typedef logic [Lanes-1:0][Bits-1:0] group_t;

  typedef struct packed {
    logic        is_large;
    logic [10:0] n;
    logic [6:0]  d;
    logic [5:0]  random_bytes;  // L.
    logic [7:0]  max_message;
    logic [23:0] oid;
    logic [12:0] limit;         // 2^13 - (2^13 mod N).
    logic [8:0]  groups;        // N / 5, rounded up.
    logic [4:0]  last_lanes;    // Those of the last group that hold a coefficient.
    logic [54:0] unused_bits;   // Those of the last group that only fill the last byte.
    logic [15:0] packed_bytes;
    logic [2:0]  sdata_blocks;  // SHA-256 blocks for the longest sData.
    logic [2:0]  r4_blocks;     // And for R mod 4.
  } set_t;

  function automatic logic [15:0] packed_size(logic is_large);
    return is_large ? 16'((Bits * LargeN + 7) / 8) : 16'((Bits * SmallN + 7) / 8);
  endfunction

  function automatic set_t parameter_set(logic is_large);
    set_t set;
    set.is_large     = is_large;
    set.n            = is_large ? 11'(LargeN) : 11'(SmallN);
    set.d            = is_large ? 79 : 63;
    set.random_bytes = is_large ? 32 : 24;
    set.max_message  = is_large ? 247 : 178;
    set.oid          = is_large ? 'h000605 : 'h000505;
    set.limit        = is_large ? 7495 : 7609;
    set.groups       = is_large ? 9'(LargeGroups) : 9'(SmallGroups);
    set.last_lanes   = is_large ? 'b11110 : 'b11000;
    set.unused_bits  = is_large ? {44'b0, 7'h7f, 4'b0} : {22'b0, 3'h7, 30'b0};
    set.packed_bytes = packed_size(is_large);
    set.sdata_blocks = is_large ? 6 : 4;
    set.r4_blocks    = is_large ? 6 : 5;
    return set;
  endfunction

  // Bits 63:60 of an instruction. Bits 59:56 of LoadPublicKey name the set: 0 small, 1 large.
  typedef enum logic [3:0] {
    Encrypt = 4'h2,
    Decrypt = 4'h3,
    LoadPublicKey = 4'h4,
    LoadPrivateKey = 4'h5
  } instruction_e;

  // Bits 63:60 of a segment's header. Bits 47:32 are its length in bytes.
  typedef enum logic [3:0] {
    SegmentPlaintext  = 4'h4,
    SegmentCiphertext = 4'h5,
    SegmentKey        = 4'hc
  } segment_e;

  // Bits 34:32 of a status word, whose bits 63:60 are E for success and F for failure.
  typedef enum logic [2:0] {
    Success,
    BadInstruction,
    NoKey,
    BadSegment,
    Rejected,
    LowWeight,
    TooFewHashes
  } cause_e;

  // The three flags say that a segment is the last of the input, of its type, and of all.
  function automatic logic [63:0] header_word(segment_e kind, logic [15:0] length);
    return {kind, 4'b0111, 8'b0, length, 32'b0};
  endfunction

  function automatic segment_e input_segment(instruction_e instruction);
    case (instruction)
      Encrypt: return SegmentPlaintext;
      Decrypt: return SegmentCiphertext;
      default: return SegmentKey;
    endcase
  endfunction

  function automatic trit_t add_trits(trit_t a, trit_t b);
    logic [2:0] sum = 3'(a) + 3'(b);
    return sum >= 3'd3 ? 2'(sum - 3'd3) : sum[1:0];
  endfunction

  function automatic trit_t negate_trit(trit_t a);
    return {a[0], a[1]};
  endfunction

  function automatic logic [Bits-1:0] lift(trit_t a);
    return {{Bits - 1{a[1]}}, |a};
  endfunction

  // The five base-3 digits of each byte, the least significant first. A table, since dividers in a
  // row would be the longest path of the core.
  function automatic trits_t [255:0] count_in_trits();
    logic [255:0][9:0] counted = '0;
    for (int value = 0; value < 256; value++) begin
      for (int i = 0; i < 5; i++) counted[value][8-2*i+:2] = 2'(value / 3 ** i % 3);
    end
    return counted;
  endfunction
  localparam trits_t [255:0] TritsOf = count_in_trits();

  // Of a in -1024 .. 1023. Every power of 4 is 1 mod 3, and the sign bit's -1024 is 2.
  function automatic trit_t centred_mod3(logic [Bits-1:0] a);
    logic [4:0] sum = {3'b0, a[Bits-1], 1'b0};
    for (int i = 0; i < Bits - 1; i += 2) sum += 5'(a[i+:2]);
    return TritsOf[8'(sum)][Lanes-1];
  endfunction

  function automatic logic [3:0] bits_to_pair(logic [2:0] value);
    return {TritsOf[8'(value)][Lanes-2], TritsOf[8'(value)][Lanes-1]};
  endfunction

  // Bit 3 is set for the invalid pair (2, 2).
  function automatic logic [3:0] pair_to_bits(trit_t [1:0] pair);
    return 4'd3 * 4'(pair[1]) + 4'(pair[0]);
  endfunction
endpackage
