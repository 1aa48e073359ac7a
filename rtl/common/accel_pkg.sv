// What passes between accel_shell and the core inside it.
package accel_pkg;
  // No length in a command may be greater.
  // verilator lint_off UNUSEDPARAM
  localparam int unsigned MaxBytes = 1 << 24;
  // verilator lint_on UNUSEDPARAM

  // The core changes state only at an edge with `step` or `wipe`, which never come together.
  typedef struct packed {
    logic        step;        // A command's first step finds the core idle, and decodes it.
    logic        wipe;        // Go idle, clear all flip-flops, and word `wipe_index` of memories.
    logic [15:0] wipe_index;  // Counts from 0 to WipeSteps - 1.
  } control_t;

  // What the next step does. Only `done` and `error` may depend on the input beat.
  typedef struct packed {
    logic        takes;      // It takes an input beat.
    logic        gives;      // It gives an output beat, also in the same step.
    logic [63:0] out_data;
    logic [3:0]  out_bytes;  // 1 to 8. The shell clears the rest.
    logic        out_last;
    logic        done;       // It is the command's last, and leaves the core idle.
    logic [7:0]  error;      // Counts with `done`.
  } progress_t;

  function automatic logic [63:0] keep_mask(logic [7:0] keep);
    return {
      {8{keep[7]}}, {8{keep[6]}}, {8{keep[5]}}, {8{keep[4]}},
      {8{keep[3]}}, {8{keep[2]}}, {8{keep[1]}}, {8{keep[0]}}
    };
  endfunction

  // A beat has its first byte lowest. This puts it highest, and back.
  function automatic logic [63:0] swap_bytes(logic [7:0][7:0] beat);
    return {beat[0], beat[1], beat[2], beat[3], beat[4], beat[5], beat[6], beat[7]};
  endfunction
endpackage
