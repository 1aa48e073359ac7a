// The SoC: hart, RAM controller, interconnect, DMA engine, CLINT, PLIC and UART.
//
// Outside it are the SRAM, the counters of the always-on domain, and whatever sits on its ports:
// an accelerator takes one AXI4-Lite port, one slot of the streams and one interrupt input.
// No output towards an accelerator depends on an input of the same cycle.
module soc #(
    parameter  int unsigned Isa             = 32'h3fff,
    parameter  int unsigned MultiplierBits  = 32,
    parameter  int unsigned PmpEntries      = 16,
    parameter  int unsigned IcacheBytes     = 0,
    parameter  int unsigned IcacheLineBytes = 16,
    parameter  int unsigned IcacheWays      = 2,
    parameter  int unsigned ResponseStages  = 0,
    parameter  int unsigned Channels        = 4,
    parameter  int unsigned FifoDepth       = 4,
    parameter  int unsigned Roms            = 1,  // With flash and OTP.
    localparam int unsigned Ports           = 20,
    localparam int unsigned Slots           = dma_pkg::Slots
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [     31:0]       boot_address_i,
    input logic [     31:0]       boot_argument_i,
    input logic [     31:0]       seed_address_i,
    input logic [     31:0]       ram_base_i,
    input logic [     31:0]       ram_size_i,
    input logic [ Roms-1:0][31:0] rom_base_i,
    input logic [ Roms-1:0][31:0] rom_size_i,
    input logic [Ports-1:0][31:0] window_base_i,
    input logic [Ports-1:0][31:0] window_size_i,
    input logic [Slots-1:0]       slots_present_i,

    // The clock may stop while idle_o is high, until an input changes or quiet_ticks_o pass.
    input  logic [63:0] cycle_i,
    input  logic [63:0] ticks_i,
    input  logic        tick_i,
    output logic [63:0] quiet_ticks_o,
    output logic        sleeping_o,
    output logic [ 2:0] wake_lines_o,   // The external, timer and software interrupts.
    output logic        idle_o,

    // Addresses count from ram_base_i, also those of ROM. Slow cells hold the hart with their two
    // ready pins. The DMA engine cannot wait.
    output logic        sram_fetch_request_o,
    input  logic        sram_fetch_ready_i,
    input  logic        sram_ready_i,
    output logic [29:0] sram_even_address_o,
    input  logic [15:0] sram_even_rdata_i,
    output logic [29:0] sram_odd_address_o,
    input  logic [15:0] sram_odd_rdata_i,
    output logic        sram_request_o,
    output logic [28:0] sram_row_o,
    output logic [ 7:0] sram_strobe_o,
    output logic [63:0] sram_wdata_o,
    input  logic [63:0] sram_rdata_i,

    output logic       tx_valid_o,
    output logic [7:0] tx_data_o,
    input  logic       rx_valid_i,
    input  logic [7:0] rx_data_i,
    output logic       rx_ready_o,
    output logic       rx_watched_o,

    output logic [Ports-1:0]       m_axi_awvalid_o,
    input  logic [Ports-1:0]       m_axi_awready_i,
    output logic [     23:0]       m_axi_awaddr_o,
    output logic [Ports-1:0]       m_axi_wvalid_o,
    input  logic [Ports-1:0]       m_axi_wready_i,
    output logic [     31:0]       m_axi_wdata_o,
    output logic [      3:0]       m_axi_wstrb_o,
    input  logic [Ports-1:0]       m_axi_bvalid_i,
    output logic [Ports-1:0]       m_axi_bready_o,
    input  logic [Ports-1:0][ 1:0] m_axi_bresp_i,
    output logic [Ports-1:0]       m_axi_arvalid_o,
    input  logic [Ports-1:0]       m_axi_arready_i,
    output logic [     23:0]       m_axi_araddr_o,
    input  logic [Ports-1:0]       m_axi_rvalid_i,
    output logic [Ports-1:0]       m_axi_rready_o,
    input  logic [Ports-1:0][31:0] m_axi_rdata_i,
    input  logic [Ports-1:0][ 1:0] m_axi_rresp_i,

    output logic [Slots-1:0]       m_axis_tvalid_o,
    input  logic [Slots-1:0]       m_axis_tready_i,
    output logic [Slots-1:0][63:0] m_axis_tdata_o,
    output logic [Slots-1:0][ 7:0] m_axis_tkeep_o,
    output logic [Slots-1:0]       m_axis_tlast_o,
    input  logic [Slots-1:0]       s_axis_tvalid_i,
    output logic [Slots-1:0]       s_axis_tready_o,
    input  logic [Slots-1:0][63:0] s_axis_tdata_i,
    input  logic [Slots-1:0][ 7:0] s_axis_tkeep_i,

    input logic [95:0] interrupts_i,  // By PLIC source.

    // For checkers and debuggers.
    output logic        ebreak_o,
    input  logic        ebreak_served_i,
    input  logic [31:0] ebreak_result_i,
    output logic        probe_cpu_writes_o,
    output logic        probe_cpu_reads_o,
    output logic [31:0] probe_cpu_address_o,
    output logic        probe_cpu_answered_o,
    output logic        probe_cpu_has_memory_o,
    output logic        probe_dma_wants_memory_o,
    output logic        probe_dma_written_o,
    output logic        probe_dma_irq_o,
    `include "rvfi_ports.svh"
);
  // The SoC's own devices follow the ports on the interconnect. The map is that of QEMU's virt.
  localparam int unsigned Clint = Ports, Plic = Ports + 1, Uart = Ports + 2, Dma = Ports + 3;
  localparam int unsigned Subordinates = Ports + 4;
  localparam logic [Dma:Clint][31:0] Bases = {
    dma_regs_pkg::BaseAddress, 32'h1000_0000, 32'h0c00_0000, 32'h0200_0000
  };
  localparam logic [Dma:Clint][31:0] Sizes = {32'h1_0000, 32'h100, 32'h60_0000, 32'h1_0000};
  localparam int unsigned UartSource = 10, DmaSource = dma_regs_pkg::InterruptSource;

  logic [63:0] mtime;
  logic irq_software, irq_timer, irq_external, uart_irq, dma_irq;

  logic [31:0] fetch_address, fetch_data, cpu_address, dma_address;
  logic cpu_request, cpu_write, dma_request, dma_grant, dma_write;
  logic [7:0] cpu_strobe, dma_strobe;
  logic [63:0] cpu_wdata, dma_wdata, memory_rdata;

  logic cpu_awvalid, cpu_awready, cpu_wvalid, cpu_wready, cpu_bvalid, cpu_bready;
  logic cpu_arvalid, cpu_arready, cpu_rvalid, cpu_rready;
  logic [31:0] cpu_awaddr, cpu_araddr, cpu_axi_wdata, cpu_rdata;
  logic [3:0] cpu_wstrb;
  logic [1:0] cpu_bresp, cpu_rresp;

  logic [Subordinates-1:0] awvalid, wvalid, bready, arvalid, rready;
  logic [Dma:Clint] awready, wready, bvalid, arready, rvalid, idle;
  logic [Dma:Clint][1:0] bresp, rresp;
  logic [Dma:Clint][31:0] rdata;

  cpu #(
      .Isa            (Isa),
      .MultiplierBits (MultiplierBits),
      .PmpEntries     (PmpEntries),
      .IcacheBytes    (IcacheBytes),
      .IcacheLineBytes(IcacheLineBytes),
      .IcacheWays     (IcacheWays),
      .Memories       (Roms + 1)
  ) u_cpu (
      .*,
      .memory_base_i    ({rom_base_i, ram_base_i}),
      .memory_size_i    ({rom_size_i, ram_size_i}),
      .memory_writable_i((Roms + 1)'(1)),
      .debug_mode_i     (1'b0),
      .fetch_request_o  (sram_fetch_request_o),
      .fetch_ready_i    (sram_fetch_ready_i),
      .data_ready_i     (sram_ready_i),
      .time_i           (mtime),
      .irq_software_i   (irq_software),
      .irq_timer_i      (irq_timer),
      .irq_external_i   (irq_external),
      .fetch_address_o  (fetch_address),
      .fetch_data_i     (fetch_data),
      .data_request_o   (cpu_request),
      .data_write_o     (cpu_write),
      .data_address_o   (cpu_address),
      .data_strobe_o    (cpu_strobe),
      .data_wdata_o     (cpu_wdata),
      .data_rdata_i     (memory_rdata),
      .axi_awvalid_o    (cpu_awvalid),
      .axi_awready_i    (cpu_awready),
      .axi_awaddr_o     (cpu_awaddr),
      .axi_wvalid_o     (cpu_wvalid),
      .axi_wready_i     (cpu_wready),
      .axi_wdata_o      (cpu_axi_wdata),
      .axi_wstrb_o      (cpu_wstrb),
      .axi_bvalid_i     (cpu_bvalid),
      .axi_bready_o     (cpu_bready),
      .axi_bresp_i      (cpu_bresp),
      .axi_arvalid_o    (cpu_arvalid),
      .axi_arready_i    (cpu_arready),
      .axi_araddr_o     (cpu_araddr),
      .axi_rvalid_i     (cpu_rvalid),
      .axi_rready_o     (cpu_rready),
      .axi_rdata_i      (cpu_rdata),
      .axi_rresp_i      (cpu_rresp)
  );

  ram u_ram (
      .*,
      .base_i         (ram_base_i),
      .fetch_address_i(fetch_address),
      .fetch_data_o   (fetch_data),
      .cpu_request_i  (cpu_request),
      .cpu_write_i    (cpu_write),
      .cpu_address_i  (cpu_address),
      .cpu_strobe_i   (cpu_strobe),
      .cpu_wdata_i    (cpu_wdata),
      .dma_request_i  (dma_request),
      .dma_grant_o    (dma_grant),
      .dma_write_i    (dma_write),
      .dma_address_i  (dma_address),
      .dma_strobe_i   (dma_strobe),
      .dma_wdata_i    (dma_wdata),
      .rdata_o        (memory_rdata)
  );

  bus #(
      .Managers      (1),
      .Subordinates  (Subordinates),
      .ResponseStages(ResponseStages)
  ) u_bus (
      .*,
      .window_base_i  ({Bases, window_base_i}),
      .window_size_i  ({Sizes, window_size_i}),
      .s_axi_awvalid_i(cpu_awvalid),
      .s_axi_awready_o(cpu_awready),
      .s_axi_awaddr_i (cpu_awaddr),
      .s_axi_wvalid_i (cpu_wvalid),
      .s_axi_wready_o (cpu_wready),
      .s_axi_wdata_i  (cpu_axi_wdata),
      .s_axi_wstrb_i  (cpu_wstrb),
      .s_axi_bvalid_o (cpu_bvalid),
      .s_axi_bready_i (cpu_bready),
      .s_axi_bresp_o  (cpu_bresp),
      .s_axi_arvalid_i(cpu_arvalid),
      .s_axi_arready_o(cpu_arready),
      .s_axi_araddr_i (cpu_araddr),
      .s_axi_rvalid_o (cpu_rvalid),
      .s_axi_rready_i (cpu_rready),
      .s_axi_rdata_o  (cpu_rdata),
      .s_axi_rresp_o  (cpu_rresp),
      .m_axi_awvalid_o(awvalid),
      .m_axi_awready_i({awready, m_axi_awready_i}),
      .m_axi_wvalid_o (wvalid),
      .m_axi_wready_i ({wready, m_axi_wready_i}),
      .m_axi_bvalid_i ({bvalid, m_axi_bvalid_i}),
      .m_axi_bready_o (bready),
      .m_axi_bresp_i  ({bresp, m_axi_bresp_i}),
      .m_axi_arvalid_o(arvalid),
      .m_axi_arready_i({arready, m_axi_arready_i}),
      .m_axi_rvalid_i ({rvalid, m_axi_rvalid_i}),
      .m_axi_rready_o (rready),
      .m_axi_rdata_i  ({rdata, m_axi_rdata_i}),
      .m_axi_rresp_i  ({rresp, m_axi_rresp_i})
  );

  assign m_axi_awvalid_o = awvalid[Ports-1:0];
  assign m_axi_wvalid_o  = wvalid[Ports-1:0];
  assign m_axi_bready_o  = bready[Ports-1:0];
  assign m_axi_arvalid_o = arvalid[Ports-1:0];
  assign m_axi_rready_o  = rready[Ports-1:0];

  `define ON_BUS(port) \
      .s_axi_awvalid_i(awvalid[port]), \
      .s_axi_awready_o(awready[port]), \
      .s_axi_awaddr_i (m_axi_awaddr_o), \
      .s_axi_wvalid_i (wvalid[port]), \
      .s_axi_wready_o (wready[port]), \
      .s_axi_wdata_i  (m_axi_wdata_o), \
      .s_axi_wstrb_i  (m_axi_wstrb_o), \
      .s_axi_bvalid_o (bvalid[port]), \
      .s_axi_bready_i (bready[port]), \
      .s_axi_bresp_o  (bresp[port]), \
      .s_axi_arvalid_i(arvalid[port]), \
      .s_axi_arready_o(arready[port]), \
      .s_axi_araddr_i (m_axi_araddr_o), \
      .s_axi_rvalid_o (rvalid[port]), \
      .s_axi_rready_i (rready[port]), \
      .s_axi_rdata_o  (rdata[port]), \
      .s_axi_rresp_o  (rresp[port]), \
      .idle_o         (idle[port])

  clint u_clint (
      .*,
      `ON_BUS(Clint),
      .time_o        (mtime),
      .software_irq_o(irq_software),
      .timer_irq_o   (irq_timer)
  );

  plic u_plic (
      .*,
      `ON_BUS(Plic),
      .sources_i(interrupts_i | 96'(uart_irq) << UartSource | 96'(dma_irq) << DmaSource),
      .irq_o    (irq_external)
  );

  uart u_uart (
      .*,
      `ON_BUS(Uart),
      .irq_o(uart_irq)
  );

  // The DMA engine is as large as the hart, and mostly waits, so its clock is gated.
  logic dma_is_stirred, dma_clock_runs;

  assign dma_is_stirred = awvalid[Dma] || wvalid[Dma] || arvalid[Dma] ||
      (s_axis_tvalid_i & s_axis_tready_o) != 0 || (m_axis_tvalid_o & m_axis_tready_i) != 0;

  always_latch if (!clk_i) dma_clock_runs = !rst_ni || !idle[Dma] || dma_is_stirred;

  dma #(
      .Channels (Channels),
      .FifoDepth(FifoDepth),
      .Roms     (Roms)
  ) u_dma (
      .*,
      `ON_BUS(Dma),
      .clk_i           (clk_i && dma_clock_runs),
      .memory_request_o(dma_request),
      .memory_grant_i  (dma_grant),
      .memory_write_o  (dma_write),
      .memory_address_o(dma_address),
      .memory_strobe_o (dma_strobe),
      .memory_wdata_o  (dma_wdata),
      .memory_rdata_i  (memory_rdata),
      .irq_o           (dma_irq)
  );

  `undef ON_BUS

  assign wake_lines_o             = {irq_external, irq_timer, irq_software};
  assign idle_o                   = sleeping_o && idle == '1;

  assign probe_cpu_writes_o       = cpu_awvalid;
  assign probe_cpu_reads_o        = cpu_arvalid;
  assign probe_cpu_address_o      = cpu_awvalid ? cpu_awaddr : cpu_araddr;
  assign probe_cpu_answered_o     = cpu_bvalid || cpu_rvalid;
  assign probe_cpu_has_memory_o   = cpu_request;
  assign probe_dma_wants_memory_o = dma_request;
  assign probe_dma_written_o      = wvalid[Dma] && wready[Dma];
  assign probe_dma_irq_o          = dma_irq;
endmodule
