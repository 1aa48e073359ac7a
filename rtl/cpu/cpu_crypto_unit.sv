// The result of an instruction for AES or SHA-2, in one cycle. It is 0 for any other.
module cpu_crypto_unit
  import cpu_pkg::*;
#(
    parameter extensions_t Has = '1
) (
    input  bit_op_e       operation_i,
    input  logic    [1:0] byte_select_i,
    input  word_t         a_i,
    input  word_t         b_i,
    output word_t         result_o
);
  typedef logic [7:0] byte_t;
  typedef byte_t [255:0] table_t;

  function automatic byte_t doubled(byte_t x);
    return {x[6:0], 1'b0} ^ (x[7] ? 8'h1b : 8'h00);
  endfunction

  function automatic byte_t times(byte_t x, logic [3:0] factor);
    byte_t product = '0;
    for (int i = 3; i >= 0; i--) product = doubled(product) ^ (factor[i] ? x : '0);
    return product;
  endfunction

  // Among the powers of 3, exponents that add up to 255 give inverses.
  function automatic table_t inverses();
    table_t powers = 1, result = '0;
    for (int i = 1; i < 256; i++) powers[i] = powers[i-1] ^ doubled(powers[i-1]);
    for (int i = 0; i < 255; i++) result[powers[i]] = powers[255-i];
    return result;
  endfunction

  localparam table_t Inverses = inverses();

  // Both S-boxes share the inversion (FIPS 197, 5.1.1 and 5.3.2).
  function automatic byte_t substitute(byte_t x, logic decrypts);
    byte_t y = Inverses[decrypts ? {x[6:0], x[7]} ^ {x[4:0], x[7:5]} ^ {x[1:0], x[7:2]} ^ 8'h05 : x];
    return decrypts ? y : y ^ {y[6:0], y[7]} ^ {y[5:0], y[7:6]} ^ {y[4:0], y[7:5]} ^ {y[3:0], y[7:4]} ^ 8'h63;
  endfunction

  function automatic word_t aes_column(byte_t x, bit_op_e operation);
    byte_t s = substitute(x, Has.zknd && (!Has.zkne || operation inside {Aes32Dsi, Aes32Dsmi}));
    if (Has.zkne && operation == Aes32Esmi) return {times(s, 3), s, s, times(s, 2)};
    if (Has.zknd && operation == Aes32Dsmi) return {times(s, 11), times(s, 13), times(s, 9), times(s, 14)};
    return 32'(s);
  endfunction

  // The low half of {high, low}, rotated.
  function automatic word_t window(word_t high, word_t low, logic [5:0] count);
    return 32'({low, high, low} >> count);
  endfunction

  function automatic word_t sha2(bit_op_e operation, word_t a, word_t b);
    unique case (operation)
      Sha256Sig0:  return rotated_right(a, 7) ^ rotated_right(a, 18) ^ (a >> 3);
      Sha256Sig1:  return rotated_right(a, 17) ^ rotated_right(a, 19) ^ (a >> 10);
      Sha256Sum0:  return rotated_right(a, 2) ^ rotated_right(a, 13) ^ rotated_right(a, 22);
      Sha256Sum1:  return rotated_right(a, 6) ^ rotated_right(a, 11) ^ rotated_right(a, 25);
      Sha512Sig0l: return window(b, a, 1) ^ window(b, a, 8) ^ window(b, a, 7);
      Sha512Sig0h: return window(b, a, 1) ^ window(b, a, 8) ^ (a >> 7);
      Sha512Sig1l: return window(b, a, 19) ^ window(b, a, 61) ^ window(b, a, 6);
      Sha512Sig1h: return window(b, a, 19) ^ window(b, a, 61) ^ (a >> 6);
      Sha512Sum0r: return window(b, a, 28) ^ window(b, a, 34) ^ window(b, a, 39);
      Sha512Sum1r: return window(b, a, 14) ^ window(b, a, 18) ^ window(b, a, 41);
      default:     return '0;
    endcase
  endfunction

  always_comb begin
    result_o = '0;
    if (operation_i >= Aes32Esi) begin
      if (Has.zkne || Has.zknd) begin
        result_o = a_i ^ rotated_right(aes_column(b_i[8*byte_select_i+:8], operation_i), {-byte_select_i, 3'b0});
      end
    end else if (Has.zknh && operation_i >= Sha256Sig0) begin
      result_o = sha2(operation_i, a_i, b_i);
    end
  end
endmodule
