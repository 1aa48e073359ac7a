// Holds an arithmetic instruction back until its operands, the read ports, a unit and the write
// port are free. Latencies are fixed, so every resource is booked at issue, and no decision here
// depends on data.
module field_interlock
  import field_pkg::*;
#(
    parameter int unsigned Registers = 64,
    parameter int unsigned Clusters = 1,
    parameter int unsigned Transfer = 1,
    parameter int unsigned Multipliers = 1,
    parameter int unsigned Threads = 1,
    parameter int unsigned Adders = 1,
    parameter int unsigned AdderLatency = 4,
    parameter int unsigned AdderInterval = 1,
    parameter int unsigned SelectLatency = 4
) (
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input logic [6:0] multiplier_latency_i,
    input logic [6:0] multiplier_interval_i,

    input  issue_t                request_i,
    output issue_t                issue_o,    // The request with its unit, once it can go.
    input  tag_t   [Clusters-1:0] retire_i,   // The first word of these is being written.
    output logic                  drained_o
);
  localparam int unsigned Horizon = 80;
  localparam int unsigned AddressBits = $clog2(Registers);

  logic [Registers-1:0] pending_q;
  logic [6:0] latency;
  logic [Horizon-1:0] write_steps;

  assign latency = request_i.op == OpMultiply ? multiplier_latency_i :
                   request_i.op == OpSelect   ? 7'(SelectLatency) : 7'(AdderLatency);
  assign write_steps = Horizon'({Transfer{1'b1}}) << latency;

  logic [Clusters-1:0] blocked, in_flight;
  logic [Clusters-1:0][2:0] units;

  for (genvar c = 0; c < Clusters; c++) begin : g_cluster
    logic [Horizon-1:0] write_port_q;  // Bit k is booked for the step k from now.
    logic [1:0] read_wait_q;
    logic [Threads-1:0][Multipliers-1:0][6:0] multiplier_wait_q;  // The current thread first.
    logic [Adders-1:0][1:0] adder_wait_q;
    logic executes, writes, unit_free;

    assign executes = request_i.cluster == 1'(c);
    assign writes   = executes || request_i.shared;

    always_comb begin
      unit_free = request_i.op == OpSelect;
      units[c]  = '0;
      for (int unsigned u = 0; u < Multipliers; u++) begin
        if (request_i.op == OpMultiply && multiplier_wait_q[0][u] == '0) begin
          unit_free = 1'b1;
          units[c]  = 3'(u);
        end
      end
      for (int unsigned u = 0; u < Adders; u++) begin
        if (request_i.op inside {OpAdd, OpSubtract} && adder_wait_q[u] == '0) begin
          unit_free = 1'b1;
          units[c]  = 3'(u);
        end
      end
    end

    assign blocked[c] = (executes && (!unit_free || read_wait_q != '0)) ||
                        (writes && (write_port_q & write_steps) != '0);
    assign in_flight[c] = write_port_q != '0;

    always_ff @(posedge clk_i) begin
      if (wipe_i) begin
        write_port_q      <= '0;
        read_wait_q       <= '0;
        multiplier_wait_q <= '0;
        adder_wait_q      <= '0;
      end else if (step_i) begin
        write_port_q <= (write_port_q | (issue_o.valid && writes ? write_steps : '0)) >> 1;
        read_wait_q  <= read_wait_q - 2'(read_wait_q != '0);
        for (int unsigned t = 0; t < Threads; t++) begin
          for (int unsigned u = 0; u < Multipliers; u++) begin
            multiplier_wait_q[t][u] <= count_down(multiplier_wait_q[(t+1)%Threads][u]);
          end
        end
        for (int unsigned u = 0; u < Adders; u++) begin
          adder_wait_q[u] <= adder_wait_q[u] - 2'(adder_wait_q[u] != '0);
        end

        if (issue_o.valid && executes) begin
          read_wait_q <= 2'(Transfer - 1);
          for (int unsigned u = 0; u < Multipliers; u++) begin
            if (issue_o.op == OpMultiply && issue_o.unit == 3'(u)) begin
              multiplier_wait_q[Threads-1][u] <= multiplier_interval_i - 7'd1;
            end
          end
          for (int unsigned u = 0; u < Adders; u++) begin
            if (issue_o.op inside {OpAdd, OpSubtract} && issue_o.unit == 3'(u)) begin
              adder_wait_q[u] <= 2'(AdderInterval - 1);
            end
          end
        end
      end
    end
  end

  function automatic logic [6:0] count_down(logic [6:0] steps);
    return steps - 7'(steps != '0);
  endfunction

  logic operands_pending;

  assign operands_pending = pending_q[AddressBits'(request_i.a)] ||
                            pending_q[AddressBits'(request_i.b)] ||
                            pending_q[AddressBits'(request_i.result)];
  assign drained_o = in_flight == '0;

  always_comb begin
    issue_o       = request_i;
    issue_o.valid = request_i.valid && !operands_pending && blocked == '0;
    issue_o.unit  = units[Clusters>1&&request_i.cluster];
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      pending_q <= '0;
    end else if (step_i) begin
      for (int unsigned c = 0; c < Clusters; c++) begin
        if (retire_i[c].valid) pending_q[AddressBits'(retire_i[c].address)] <= 1'b0;
      end
      if (issue_o.valid) pending_q[AddressBits'(issue_o.result)] <= 1'b1;
    end
  end

  logic unused;
  assign unused = ^retire_i;
endmodule
