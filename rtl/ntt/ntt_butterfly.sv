// One butterfly: a multiplier with Barrett reduction between modular adders. It takes a pair every
// step, and pair_o holds the result six steps after the phase that completes it.
module ntt_butterfly
  import ntt_pkg::*;
(
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input modulus_e ring_i,
    input logic  accumulate_i,  // A product has an addend.
    input logic  negate_i,      // A product is taken from its addend.

    input phase_e             phase_i,
    input coefficient_t [1:0] pair_i,
    input coefficient_t       twiddle_i,

    input  phase_e             late_phase_i,  // phase_i, five steps later
    output coefficient_t [1:0] pair_o
);
  localparam logic [Width:0] KemReciprocal = 5039;  // floor(2^24 / q)
  localparam logic [Width:0] DsaReciprocal = 8396807;  // floor(2^46 / q)

  typedef struct packed {
    coefficient_t addend;
    coefficient_t left;
    coefficient_t right;
  } operands_t;

  coefficient_t [1:0] a_q, b_q, c_q;
  coefficient_t left_q, right_q, reduced_q, even_q, odd_q;
  coefficient_t addend_q[5];
  logic [2*Width-1:0] product_q;
  logic [Width:0] product_low_q, quotient_q, remainder_q;

  function automatic operands_t choose_operands();
    coefficient_t c0 = accumulate_i ? c_q[0] : '0;
    coefficient_t c1 = accumulate_i ? c_q[1] : '0;
    unique case (phase_i)
      CooleyTukey, LoadFactor: return '{pair_i[0], pair_i[1], twiddle_i};
      GentlemanSande:
      return '{
          add(ring_i, pair_i[0], pair_i[1]),
          subtract(ring_i, pair_i[1], pair_i[0]),
          twiddle_i
      };
      EvenProduct: return '{c0, pair_i[0], b_q[0]};
      OddProduct: return '{c1, a_q[1], b_q[1]};
      OddTerm: return '{c1, pair_i[0], b_q[1]};
      OddCrossTerm: return '{'0, a_q[1], b_q[0]};
      EvenTerm: return '{c0, a_q[0], b_q[0]};
      // b1 * gamma, begun four steps ago, leaves the multiplier just now.
      EvenWrappedTerm: return '{'0, a_q[1], reduce_once(ring_i, remainder_q)};
      default: return '0;
    endcase
  endfunction

  // At most 1 below floor(product / q), so the remainder is below 2q.
  function automatic logic [Width:0] estimate_quotient();
    logic [Width:0] top = ring_i == Kem ? product_q[Width:0] : product_q[2*Width-1-:Width+1];
    logic [Width:0] reciprocal = ring_i == Kem ? KemReciprocal : DsaReciprocal;
    return 24'((48'(top) * 48'(reciprocal)) >> 24);
  endfunction

  function automatic logic [2*Width-1:0] combine();
    coefficient_t base = late_phase_i == OddCrossTerm ? odd_q :
                         late_phase_i == EvenWrappedTerm ? even_q : addend_q[4];
    coefficient_t sum = add(ring_i, base, reduced_q);
    coefficient_t difference = subtract(ring_i, base, reduced_q);
    coefficient_t term = negate_i ? difference : sum;
    unique case (late_phase_i)
      CooleyTukey: return {difference, sum};
      // Halving in every layer spares the inverse transform its last pass.
      GentlemanSande: return {halve(ring_i, reduced_q), halve(ring_i, base)};
      EvenProduct, EvenTerm, EvenWrappedTerm: return {odd_q, term};
      OddProduct, OddTerm, OddCrossTerm: return {term, even_q};
      default: return {odd_q, even_q};
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {a_q, b_q, c_q} <= '0;
    end else if (step_i) begin
      unique case (phase_i)
        LoadAddend: begin
          c_q <= pair_i;
          b_q <= {2{Width'(1)}};  // A sum is a product that loads no factor.
        end
        LoadFactor: b_q <= pair_i;
        EvenProduct, OddTerm: a_q <= pair_i;
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      for (int i = 0; i < 5; i++) addend_q[i] <= '0;
      {left_q, right_q, product_q, product_low_q, quotient_q, remainder_q} <= '0;
      {reduced_q, even_q, odd_q} <= '0;
    end else if (step_i) begin
      automatic operands_t operands = choose_operands();
      automatic coefficient_t [1:0] result = combine();
      addend_q[0] <= operands.addend;
      for (int i = 1; i < 5; i++) addend_q[i] <= addend_q[i-1];
      left_q        <= operands.left;
      right_q       <= operands.right;
      product_q     <= 46'(left_q) * 46'(right_q);
      product_low_q <= product_q[Width:0];
      quotient_q    <= estimate_quotient();
      remainder_q   <= product_low_q - times_modulus(ring_i, quotient_q);
      reduced_q     <= reduce_once(ring_i, remainder_q);
      even_q        <= result[0];
      odd_q         <= result[1];
    end
  end

  assign pair_o = {odd_q, even_q};
endmodule
