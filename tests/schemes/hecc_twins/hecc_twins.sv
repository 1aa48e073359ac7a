// Stands in for `hecc`: two of them, of which the second gets the complement of each scalar.
// They must use the same addresses of their program and data memories in every cycle.
module hecc_twins #(
    parameter int unsigned Width = 136,
    parameter int unsigned Multipliers = 2,
    parameter int unsigned Adders = 2,
    parameter int unsigned Clusters = 1,
    parameter int unsigned ClockDivider = 1
) (
    `include "accel_ports.svh"
);
  logic takes_scalar;

  assign takes_scalar = u_first.arguments.opcode == field_processor_regs_pkg::OpcodeScalar;

  hecc #(Width, Multipliers, Adders, Clusters, ClockDivider) u_first (.*);

  // The outputs are those of the first.
  // verilator lint_off PINCONNECTEMPTY
  hecc #(Width, Multipliers, Adders, Clusters, ClockDivider) u_second (
      .*,
      .s_axis_tdata_i (takes_scalar ? ~s_axis_tdata_i : s_axis_tdata_i),
      .s_axi_awready_o(),
      .s_axi_wready_o (),
      .s_axi_bvalid_o (),
      .s_axi_bresp_o  (),
      .s_axi_arready_o(),
      .s_axi_rvalid_o (),
      .s_axi_rdata_o  (),
      .s_axi_rresp_o  (),
      .s_axis_tready_o(),
      .m_axis_tvalid_o(),
      .m_axis_tdata_o (),
      .m_axis_tkeep_o (),
      .m_axis_tlast_o (),
      .irq_o          (),
      .idle_o         ()
  );
  // verilator lint_on PINCONNECTEMPTY

  `define ADDRESSES(twin) \
    {twin.u_commands.u_sequencer.address_q, twin.g_cluster[0].u_cluster.u_memory.reading, \
     twin.g_cluster[0].u_cluster.u_memory.a_address, twin.g_cluster[0].u_cluster.u_memory.b_address, \
     twin.g_cluster[0].u_cluster.u_memory.writing_q, \
     twin.g_cluster[0].u_cluster.u_memory.write_address_q}

  same_addresses :
  assert property (@(posedge clk_i) u_first.control.step |-> `ADDRESSES(u_first) == `ADDRESSES(u_second));
endmodule
