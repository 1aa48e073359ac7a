// Says why a command cannot run. An argument that the command does not use may hold anything.
module polymul_decoder
  import polymul_regs_pkg::*;
#(
    parameter int unsigned Capacity = 8192
) (
    input  arguments_t arguments_i,
    output error_e     error_o
);
  function automatic logic within_limits(logic [31:0] value, logic [31:0] low, logic [31:0] high);
    return value >= low && value <= high;
  endfunction

  function automatic logic is_short(logic [31:0] value);
    return value + 32'd32768 < 32'd65536;
  endfunction

  function automatic logic fits(logic [31:0] address, logic [31:0] length);
    return 33'(address) + 33'(length) <= 33'(Capacity);
  endfunction

  function automatic logic starts_in(logic [31:0] start, logic [31:0] address, logic [31:0] length);
    return start >= address && start < address + length;
  endfunction

  arguments_t a;
  logic sum_ok, map_ok, load_ok, store_ok, product_ok, scatter_ok;
  logic result_fits, addend_fits, factors_fit;
  logic hits_addend, hits_source, hits_factor;
  logic [31:0] factor_length;

  assign a = arguments_i;

  assign sum_ok = is_short(a.offset) && a.add <= 1;
  assign map_ok = sum_ok && is_short(a.scale) && a.source_modulus <= 65536;
  assign load_ok = a.format == FormatTrits ||
      (a.format == FormatPlain && within_limits(a.width, 1, 32)) ||
      (a.format == FormatBinomial && within_limits(a.width, 2, 16) && !a.width[0]);
  assign store_ok = a.gain < 65536 && a.bias < 65536 && a.shift <= 16 &&
      (a.format == FormatTrits || (a.format == FormatPlain && within_limits(a.width, 1, 16)));
  assign product_ok = a.ring <= RingTrinomial && within_limits(a.degree, 2, 65535) &&
      a.count <= a.degree && within_limits(a.terms, 1, 15);
  assign scatter_ok = within_limits(a.draws, 1, 65535) && within_limits(a.divisor, 1, 65535) &&
      a.weight < 65536;

  assign factor_length = 32'(a.terms[3:0]) * 32'(a.degree[15:0]);
  assign result_fits = fits(a.destination, a.count);
  assign addend_fits = !a.add[0] || fits(a.addend, a.count);
  assign factors_fit = fits(a.source, factor_length) && fits(a.operand, factor_length);

  // Coefficients are read in order and ahead of the writes, so a result may start at or below an
  // addend or a source. Factors are read many times.
  assign hits_addend = a.add[0] && starts_in(a.destination, a.addend + 1, a.count - 1);
  assign hits_source = starts_in(a.destination, a.source + 1, a.count - 1);
  assign hits_factor = starts_in(a.destination, a.source, factor_length) ||
      starts_in(a.destination, a.operand, factor_length) ||
      starts_in(a.source, a.destination, a.count) || starts_in(a.operand, a.destination, a.count);

  logic known, legal, in_range, overlaps;

  always_comb begin
    known = 1'b1;
    legal = 1'b0;
    in_range = result_fits && addend_fits;
    overlaps = hits_addend;
    case (a.opcode)
      OpcodeLoad: legal = map_ok && load_ok;
      OpcodeStore: begin
        legal = map_ok && store_ok;
        in_range = fits(a.source, a.count) && addend_fits;
        overlaps = 1'b0;
      end
      OpcodeCombine: begin
        legal = map_ok;
        in_range &= fits(a.source, a.count);
        overlaps |= hits_source;
      end
      OpcodeSpread: begin
        legal = map_ok;
        in_range &= fits(a.source, 1);
      end
      OpcodeMultiply: begin
        legal = sum_ok && product_ok;
        in_range &= factors_fit;
        overlaps |= hits_factor;
      end
      OpcodeScatter: begin
        legal = scatter_ok;
        in_range = result_fits;
        overlaps = 1'b0;
      end
      default: known = 1'b0;
    endcase

    if (!known) error_o = ErrorBadOpcode;
    else if (!legal || !within_limits(a.modulus, 2, 65536) || a.count == 0)
      error_o = ErrorBadArgument;
    else if (!in_range) error_o = ErrorOutOfRange;
    else if (overlaps) error_o = ErrorOverlap;
    else error_o = ErrorNone;
  end

  logic unused;
  assign unused = ^a.resume;
endmodule
