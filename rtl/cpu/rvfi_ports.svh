// The RISC-V Formal Interface: a record in the cycle after an instruction left the execute stage.
// The address of an access is that of its first byte, and masks and data begin at bit 0.
output logic        rvfi_valid_o,
output logic [63:0] rvfi_order_o,
output logic [31:0] rvfi_insn_o,
output logic        rvfi_trap_o,
output logic        rvfi_intr_o,
output logic [ 4:0] rvfi_rs1_addr_o,
output logic [ 4:0] rvfi_rs2_addr_o,
output logic [31:0] rvfi_rs1_rdata_o,
output logic [31:0] rvfi_rs2_rdata_o,
output logic [ 4:0] rvfi_rd_addr_o,
output logic [31:0] rvfi_rd_wdata_o,
output logic [31:0] rvfi_pc_rdata_o,
output logic [31:0] rvfi_pc_wdata_o,
output logic [31:0] rvfi_mem_addr_o,
output logic [ 3:0] rvfi_mem_rmask_o,
output logic [ 3:0] rvfi_mem_wmask_o,
output logic [31:0] rvfi_mem_rdata_o,
output logic [31:0] rvfi_mem_wdata_o,

// Beyond the standard. An interrupt is the trap of the instruction that it displaced.
output logic [31:0] rvfi_ext_mcause_o,
output logic [31:0] rvfi_ext_mtval_o,
output logic [31:0] rvfi_ext_mip_o  // In the cycle of issue.
