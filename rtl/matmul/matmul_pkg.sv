// The types and the sampler that the parts of matmul share.
package matmul_pkg;
  typedef logic [15:0] entry_t;
  typedef entry_t [3:0] beat_t;

  // What one bank does with the input beat.
  typedef enum logic [2:0] {
    Hold,
    StoreSmall,
    StoreSum,
    AddScaled,  // sum[word] += small[row] * beat
    StartDot,   // dot = small[word] . beat
    AddDot
  } action_e;

  // The cumulative distributions of the magnitude. No 15-bit value exceeds the filler.
  localparam logic [14:0] Thresholds[3][12] = '{
      '{4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766},
      '{5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766, 32767, 32767},
      '{9142, 23462, 30338, 32361, 32725, 32765, 32767, 32767, 32767, 32767, 32767, 32767}
  };

  function automatic entry_t noise_of(logic [1:0] distribution, entry_t uniform);
    logic [4:0] magnitude = '0;
    for (int i = 0; i < 12; i++) magnitude += 5'(uniform[15:1] > Thresholds[distribution][i]);
    return 16'(signed'(uniform[0] ? -magnitude : magnitude));
  endfunction
endpackage
