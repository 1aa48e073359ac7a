// Issues one token a step, with the addresses that it reads.
//
// A product goes in blocks of up to Multipliers rows. For each term a block sweeps the first
// factor downwards: rows - 1 steps fill the window, n multiply, and one reads the neighbour that
// a trinomial adds to the last entry. Then it emits its rows. `scatter` rests after each draw, so
// that the next one sees its write. Every other command just emits.
module polymul_sequencer
  import polymul_pkg::*;
  import polymul_regs_pkg::*;
#(
    parameter int unsigned Multipliers = 256
) (
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,
    input logic start_i,

    // The decoder has checked the bits that are not read here.
    // verilator lint_off UNUSEDSIGNAL
    input arguments_t arguments_i,
    // verilator lint_on UNUSEDSIGNAL

    output token_t token_o,
    output index_t source_address_o,
    output index_t operand_address_o  // Of the addend, in a step that emits.
);
  typedef enum logic [1:0] {
    Idle,
    Sweep,
    Emit,
    Rest
  } phase_e;

  phase_e phase_q;
  logic [15:0] emitted_q, total;
  index_t block_end_q, next_block_end, degree;
  index_t term_address_q, entry_q, fill_q, column_q;
  logic [3:0] term_q;
  logic wrapped_q, multiplies, scatters;

  assign multiplies = arguments_i.opcode == OpcodeMultiply;
  assign scatters = arguments_i.opcode == OpcodeScatter;
  assign degree = index_t'(arguments_i.degree);
  assign total = scatters ? arguments_i.draws[15:0] : arguments_i.count[15:0];
  assign next_block_end = total - 16'(block_end_q) > 16'(Multipliers)
      ? block_end_q + index_t'(Multipliers) : index_t'(total);

  assign token_o = '{
          emits: phase_q == Emit,
          first: phase_q == Emit ? emitted_q == 0 : term_q == 0 && column_q == 0,
          last: phase_q == Emit && emitted_q + 1 == total,
          slides: phase_q == Sweep,
          accumulates: phase_q == Sweep && fill_q == 0 && column_q != degree,
          wrapped: wrapped_q,
          top_rows: emitted_q == 0
      };
  assign source_address_o = index_t'(arguments_i.source) +
      (phase_q == Sweep ? term_address_q + entry_q : index_t'(emitted_q));
  assign operand_address_o = phase_q == Sweep
      ? index_t'(arguments_i.operand) + term_address_q + column_q
      : index_t'(arguments_i.addend) + index_t'(emitted_q);

  task automatic begin_sweep(index_t block_start, index_t block_end);
    phase_q     <= Sweep;
    block_end_q <= block_end;
    entry_q     <= block_end - 1;
    fill_q      <= block_end - block_start - 1;
    column_q    <= '0;
    wrapped_q   <= 1'b0;
  endtask

  always_ff @(posedge clk_i) begin
    if (wipe_i || (step_i && token_o.last)) begin
      phase_q <= Idle;
      {emitted_q, block_end_q, term_address_q, entry_q, fill_q, column_q, term_q, wrapped_q} <= '0;
    end else if (step_i) begin
      unique case (phase_q)
        Idle: begin
          if (start_i && multiplies) begin_sweep('0, next_block_end);
          else if (start_i) phase_q <= Emit;
        end
        Sweep: begin
          if (column_q != degree) begin
            entry_q <= (entry_q == 0 ? degree : entry_q) - 1;
            if (entry_q == 0) wrapped_q <= 1'b1;
            if (fill_q != 0) fill_q <= fill_q - 1;
            else column_q <= column_q + 1;
          end else if (term_q + 1 != arguments_i.terms[3:0]) begin
            term_q <= term_q + 1;
            term_address_q <= term_address_q + degree;
            begin_sweep(index_t'(emitted_q), block_end_q);
          end else begin
            term_q <= '0;
            term_address_q <= '0;
            phase_q <= Emit;
          end
        end
        Emit: begin
          emitted_q <= emitted_q + 1;
          if (scatters) phase_q <= Rest;
          else if (emitted_q + 1 == 16'(block_end_q)) begin_sweep(block_end_q, next_block_end);
        end
        Rest: phase_q <= Emit;
      endcase
    end
  end
endmodule
