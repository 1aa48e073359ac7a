// The rotating sparse multiplier: in one step, sum += x^index * operand, or -=, in all coefficients.
// The operand is the public key h or the ciphertext e.
//
// A polynomial is stored as 11 planes, one for each bit. So a plane has one rotator, and the N
// ripple-carry adders are 11 rows of full adders.
module sves_multiplier
  import sves_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input logic clear_message_i,  // Keeps the key.
    input logic is_large_i,

    input logic        accumulate_i,
    input logic        use_cipher_i,
    input logic        subtract_i,
    input logic [10:0] index_i,

    input  logic [8:0] group_index_i,
    input  group_t     group_i,
    input  logic       write_key_i,
    input  logic       write_cipher_i,
    input  logic       write_sum_i,     // Lanes past N must be 0.
    output group_t     cipher_o,
    output group_t     sum_o,

    input  logic [ 5:0] word_index_i,
    output logic [63:0] sum_mod4_o,    // That word of Pack_2(sum).

    input  logic check_i,
    output logic sum_is_zero_o  // Valid with check_i.
);
  localparam int unsigned PlaneBits = 1504;  // Whole groups, and whole words of 32.
  typedef logic [PlaneBits-1:0] plane_t;

  // Packed, or synthesis would take them for memories with eleven ports.
  plane_t [Bits-1:0] key_q, cipher_q, sum_q;

  // N bits in a row of the plane written twice. The longest shift comes first, so that each later
  // stage is narrower.
  function automatic plane_t rotate(logic [LargeN-1:0] plane);
    logic [2*LargeN-1:0] twice =
        is_large_i ? {2{plane}} : (2 * LargeN)'({2{plane[SmallN-1:0]}});
    logic [10:0] start = 11'(is_large_i ? LargeN : SmallN) - index_i;
    for (int k = 10; k >= 0; k--) if (start[k]) twice = twice >> 2 ** k;
    return plane_t'(twice) & (is_large_i ? plane_t'({LargeN{1'b1}}) : plane_t'({SmallN{1'b1}}));
  endfunction

  localparam plane_t FirstLanes = plane_t'({PlaneBits / Lanes + 1{Lanes'(1)}});

  logic [10:0] first;
  assign first = 11'(group_index_i) * 11'(Lanes);

  // Each lane is wired to every group, and one decoder chooses the group for all planes.
  function automatic plane_t with_group(plane_t plane, plane_t chosen, logic [3:0] b);
    plane_t everywhere = '0;
    for (int unsigned lane = 0; lane < Lanes; lane++) begin
      if (group_i[Lanes-1-lane][b]) everywhere |= FirstLanes << lane;
    end
    return plane & ~chosen | everywhere & chosen;
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i || clear_message_i) begin
      for (int unsigned b = 0; b < Bits; b++) begin
        if (clear_i) key_q[b] <= '0;
        cipher_q[b] <= '0;
        sum_q[b]    <= '0;
      end
    end else if (accumulate_i) begin : add
      plane_t addend, carry;
      carry = '0;
      for (int unsigned b = 0; b < Bits; b++) begin
        addend = rotate(use_cipher_i ? cipher_q[b][LargeN-1:0] : key_q[b][LargeN-1:0]);
        sum_q[b] <= sum_q[b] ^ addend ^ carry;
        // A borrow is the carry of the inverted minuend.
        carry = addend & carry | (addend | carry) & (subtract_i ? ~sum_q[b] : sum_q[b]);
      end
    end else if (write_key_i || write_cipher_i || write_sum_i) begin : write
      plane_t chosen;
      chosen = plane_t'({Lanes{1'b1}}) << first;
      for (int unsigned b = 0; b < Bits; b++) begin
        if (write_key_i) key_q[b] <= with_group(key_q[b], chosen, 4'(b));
        if (write_cipher_i) cipher_q[b] <= with_group(cipher_q[b], chosen, 4'(b));
        if (write_sum_i) sum_q[b] <= with_group(sum_q[b], chosen, 4'(b));
      end
    end
  end

  always_comb begin : read_group
    logic [Lanes-1:0] cipher_bits, sum_bits;
    for (int unsigned b = 0; b < Bits; b++) begin
      cipher_bits = cipher_q[b][first+:Lanes];
      sum_bits = sum_q[b][first+:Lanes];
      for (int unsigned lane = 0; lane < Lanes; lane++) begin
        cipher_o[Lanes-1-lane][b] = cipher_bits[lane];
        sum_o[Lanes-1-lane][b] = sum_bits[lane];
      end
    end
  end

  // Past N the planes are 0, and so is the padding of Pack_2.
  always_comb begin : read_word
    logic [31:0] low, high;
    low  = sum_q[0][{word_index_i, 5'b0}+:32];
    high = sum_q[1][{word_index_i, 5'b0}+:32];
    sum_mod4_o = '0;
    for (int unsigned i = 0; i < 32; i++) sum_mod4_o = {sum_mod4_o[61:0], high[i], low[i]};
  end

  always_comb begin
    sum_is_zero_o = 1'b1;
    if (check_i) for (int unsigned b = 0; b < Bits; b++) sum_is_zero_o &= sum_q[b] == '0;
  end
endmodule
