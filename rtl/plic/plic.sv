// The interrupt controller, with one context. A source that is high in some cycle is pending in
// that same cycle, unless it is being served, and irq_o follows without delay.
module plic #(
    localparam int unsigned Sources = 96  // Counting 0, which means none.
) (
    input  logic [Sources-1:0] sources_i,
    output logic               irq_o,
    `include "device_ports.svh"
);
  typedef logic [6:0] source_t;

  typedef enum logic [2:0] {
    Priority,
    Pending,
    Enable,
    Threshold,
    Claim,
    Absent
  } register_e;

  function automatic register_e register_at(logic [23:2] address);
    logic [23:0] offset = {address, 2'b00};
    if (offset < 24'(4 * Sources)) return Priority;
    if (offset - 24'h1000 < 24'(Sources / 8)) return Pending;
    if (offset - 24'h2000 < 24'(Sources / 8)) return Enable;
    return offset == 24'h20_0000 ? Threshold : offset == 24'h20_0004 ? Claim : Absent;
  endfunction

  logic write, read;
  logic [23:0] write_address, read_address;
  logic [31:0] write_data, write_mask, read_data;

  axi_lite_front #(
      .AddressWidth(24)
  ) u_front (
      .*,
      .write_o        (write),
      .write_address_o(write_address),
      .write_data_o   (write_data),
      .write_mask_o   (write_mask),
      .write_error_i  (register_at(write_address[23:2]) == Absent),
      .read_o         (read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (register_at(read_address[23:2]) == Absent),
      .front_idle_o   (idle_o)
  );

  logic [Sources-1:0][2:0] priority_q;
  logic [2:0] threshold_q, to_beat;
  logic [Sources-1:0] enabled_q, pending_q, in_service_q, pending, candidates;
  source_t most_urgent;

  assign pending    = pending_q | ({sources_i[Sources-1:1], 1'b0} & ~in_service_q);
  assign candidates = pending & enabled_q;
  assign irq_o      = most_urgent != 0;

  // Of the requests above the threshold. A tie goes to the lower number.
  always_comb begin
    most_urgent = '0;
    to_beat     = threshold_q;
    if (candidates != 0) begin
      for (int unsigned s = 1; s < Sources; s++) begin
        if (candidates[s] && priority_q[s] > to_beat) begin
          most_urgent = source_t'(s);
          to_beat     = priority_q[s];
        end
      end
    end
  end

  function automatic logic [31:0] content(logic [23:2] address);
    case (register_at(address))
      Priority: return 32'(priority_q[address[8:2]]);
      Pending: return pending[32*address[3:2]+:32];
      Enable: return enabled_q[32*address[3:2]+:32];
      Threshold: return 32'(threshold_q);
      Claim: return 32'(most_urgent);
      default: return '0;
    endcase
  endfunction

  always_comb begin
    read_data = '0;
    if (read) read_data = content(read_address[23:2]);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      priority_q   <= '0;
      threshold_q  <= '0;
      enabled_q    <= '0;
      pending_q    <= '0;
      in_service_q <= '0;
    end else begin
      pending_q <= pending;
      if (write) begin
        automatic logic [31:0] old = content(write_address[23:2]);
        automatic logic [31:0] word = (old & ~write_mask) | (write_data & write_mask);

        case (register_at(write_address[23:2]))
          Priority: if (write_address[8:2] != 0) priority_q[write_address[8:2]] <= word[2:0];
          Enable: enabled_q[32*write_address[3:2]+:32] <= word;
          Threshold: threshold_q <= word[2:0];
          Claim: if (word < Sources && enabled_q[word[6:0]]) in_service_q[word[6:0]] <= 1'b0;
          default: ;
        endcase
      end
      if (read && register_at(read_address[23:2]) == Claim) begin
        pending_q[most_urgent]    <= 1'b0;
        in_service_q[most_urgent] <= 1'b1;
      end
    end
  end

  logic unused;
  assign unused = ^{sources_i[0], write_address[1:0], read_address[1:0]};
endmodule
