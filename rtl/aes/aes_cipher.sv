// The AES cipher, one round in each step: 10 for a 128-bit key, 14 for a 256-bit key.
// The round keys are expanded beside the rounds, anew for each block.
module aes_cipher
  import aes_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input logic [255:0] key_i,  // A 128-bit key is the top half.
    input logic long_key_i,

    input logic   load_i,
    input block_t block_i,
    input logic   round_i,

    output logic [3:0] round_o,  // The next one, from 1.
    output logic last_round_o,
    output block_t block_o
);
  block_t newer_key_q, older_key_q;
  logic [7:0] rcon_q;

  assign last_round_o = round_o == (long_key_i ? 4'd14 : 4'd10);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {block_o, newer_key_q, older_key_q} <= '0;
      {round_o, rcon_q} <= '0;
    end else if (load_i) begin
      block_o <= block_i ^ key_i[255:128];
      {newer_key_q, older_key_q} <= key_i;
      round_o <= 4'd1;
      rcon_q <= 8'h01;
    end else if (round_i) begin : run_round
      automatic logic rotates;
      automatic block_t key, mixed;

      // A long key is itself the first two round keys.
      rotates = !long_key_i || !round_o[0];
      key = long_key_i && round_o == 4'd1 ? older_key_q :
          expand_key(long_key_i ? older_key_q : newer_key_q, newer_key_q[3], rotates, rcon_q);

      // On the right of a `<=`, this call would go wrong in Verilator 5.032.
      mixed = cipher_round(block_o, last_round_o);

      block_o <= mixed ^ key;
      {newer_key_q, older_key_q} <= {key, newer_key_q};
      round_o <= round_o + 4'd1;
      if (rotates) rcon_q <= xtime(rcon_q);
    end
  end
endmodule
