// An RV32IMAC hart in machine mode, with three stages: fetch, execute, write back.
//
// Results are forwarded, so an instruction's cycles depend on no other:
//   1   most, among them loads, stores and a branch that is not taken
//   2   a jump, a taken branch, mret, fence.i, a trap; a misaligned access, an AMO
//   33  a division
//   1 + 32 / MultiplierBits  a product, but 1 if MultiplierBits is 32
//   1 + the cycles from VALID to the response  a device access
module cpu
  import cpu_pkg::*;
#(
    parameter int unsigned MultiplierBits = 32
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [31:0] boot_address_i,
    input logic [31:0] boot_argument_i,
    input logic [31:0] ram_base_i,
    input logic [31:0] ram_size_i,
    input logic [31:0] rom_base_i,
    input logic [31:0] rom_size_i,

    input logic [63:0] cycle_i,  // Since reset.
    input logic [63:0] time_i,
    input logic        irq_software_i,
    input logic        irq_timer_i,
    input logic        irq_external_i,
    output logic       sleeping_o,  // Nothing changes until an interrupt input does.

    // Semihosting: an ebreak that is served in its own cycle writes a0, and does not trap.
    output logic        ebreak_o,
    input  logic        ebreak_served_i,
    input  logic [31:0] ebreak_result_i,

    // The four bytes at any even address, one cycle later.
    output logic [31:0] fetch_address_o,
    input  logic [31:0] fetch_data_i,

    `include "data_ports.svh"
    ,
    `include "rvfi_ports.svh"
);
  localparam logic [5:0] MultiplierSteps = MultiplierBits == 32 ? 0 : 6'(32 / MultiplierBits);
  localparam logic [5:0] DividerSteps = 32;
  localparam logic [4:0] A0 = 5'd10;

  // Fetch. A jump drops what was fetched behind it, and its target is fetched in the next cycle.

  typedef enum logic [2:0] {
    Booting,
    Fetching,
    Issuing,
    Continuing,
    Sleeping
  } state_e;

  state_e state_d, state_q;
  word_t pc_q, held_bits_q, bits, following_pc;
  logic first, executing, compressed;

  assign first           = state_q == Issuing;
  assign executing       = first || state_q == Continuing;
  assign sleeping_o      = state_q == Sleeping;
  assign bits            = first ? fetch_data_i : held_bits_q;
  assign compressed      = bits[1:0] != 2'b11;
  assign following_pc    = pc_q + (compressed ? 2 : 4);
  assign fetch_address_o = state_q == Booting ? boot_address_i : executing ? following_pc : pc_q;

  function automatic logic is_fetchable(word_t address);
    return in_window(address, 3'd2, ram_base_i, ram_size_i) ||
        in_window(address, 3'd2, rom_base_i, rom_size_i);
  endfunction

  // Execute

  word_t expanded, rs1_value, rs2_value, alu_result, csr_value, handler, mepc, mip, instruction;
  decoded_t decoded;
  trap_t interrupt, early_trap, access_trap, trap;
  logic branch_taken, csr_illegal, wakes, proceeds, accesses, access_done, done, retires, jumps;
  logic [5:0] step_q;
  logic [3:0] read_mask, write_mask;
  word_t address, stored, next_pc, result;

  logic [4:0] rd_q;
  word_t rd_value, loaded, product, quotient;

  assign instruction = compressed ? 32'(bits[15:0]) : bits;
  assign mip = {20'b0, irq_external_i, 3'b0, irq_timer_i, 3'b0, irq_software_i, 3'b0};
  assign address = rs1_value + decoded.imm;
  assign accesses = decoded.kind inside {Load, Store, LoadReserved, StoreConditional, Amo};

  cpu_expander u_expander (
      .c_i          (bits[15:0]),
      .instruction_o(expanded)
  );

  cpu_decoder u_decoder (
      .i_i      (compressed ? expanded : bits),
      .decoded_o(decoded)
  );

  cpu_registers u_registers (
      .clk_i,
      .rst_ni,
      .boot_argument_i,
      .rs1_i      (decoded.rs1),
      .rs2_i      (decoded.rs2),
      .rs1_value_o(rs1_value),
      .rs2_value_o(rs2_value),
      .rd_i       (rd_q),
      .rd_value_i (rd_value)
  );

  cpu_alu u_alu (
      .funct3_i      (decoded.funct3),
      .alternate_i   (decoded.alternate),
      .a_i           (rs1_value),
      .b_i           (decoded.uses_imm ? decoded.imm : rs2_value),
      .result_o      (alu_result),
      .branch_taken_o(branch_taken)
  );

  cpu_multiplier #(
      .Bits(MultiplierBits)
  ) u_multiplier (
      .clk_i,
      .start_i (first && decoded.kind == Multiply),
      .step_i  (executing && decoded.kind == Multiply),
      .funct3_i(decoded.funct3[1:0]),
      .a_i     (rs1_value),
      .b_i     (rs2_value),
      .result_o(product)
  );

  cpu_divider u_divider (
      .clk_i,
      .start_i (first && decoded.kind == Divide),
      .step_i  (executing && decoded.kind == Divide),
      .funct3_i(decoded.funct3[1:0]),
      .a_i     (rs1_value),
      .b_i     (rs2_value),
      .result_o(quotient)
  );

  cpu_load_store u_load_store (
      .active_i          (proceeds && accesses),
      .first_i           (first),
      .kind_i            (decoded.kind),
      .funct3_i          (decoded.funct3),
      .funct5_i          (decoded.funct5),
      .address_i         (address),
      .operand_i         (rs2_value),
      .drop_reservation_i(trap.valid || (retires && decoded.kind == Mret)),
      .done_o            (access_done),
      .trap_o            (access_trap),
      .read_mask_o       (read_mask),
      .write_mask_o      (write_mask),
      .stored_o          (stored),
      .loaded_o          (loaded),
      .*
  );

  cpu_csrs u_csrs (
      .clk_i,
      .rst_ni,
      .cycle_i,
      .time_i,
      .mip_i      (mip),
      .access_i   (decoded.kind == Csr),
      .number_i   (decoded.imm[11:0]),
      .funct3_i   (decoded.funct3),
      .source_i   (decoded.funct5),
      .rs1_value_i(rs1_value),
      .value_o    (csr_value),
      .illegal_o  (csr_illegal),
      .retire_i   (retires),
      .mret_i     (decoded.kind == Mret),
      .trap_i     (trap),
      .pc_i       (pc_q),
      .wakes_o    (wakes),
      .interrupt_o(interrupt),
      .handler_o  (handler),
      .mepc_o     (mepc)
  );

  // What keeps an instruction from starting, most urgent first.
  always_comb begin
    if (!first) early_trap = '0;
    else if (interrupt.valid) early_trap = interrupt;
    else if (!is_fetchable(pc_q)) early_trap = exception(FetchFault, pc_q);
    else if (!compressed && !is_fetchable(pc_q + 2)) early_trap = exception(FetchFault, pc_q + 2);
    else if (decoded.kind == Illegal || csr_illegal) early_trap = exception(IllegalInstruction, instruction);
    else if (decoded.kind == Ecall) early_trap = exception(EnvironmentCall, '0);
    else early_trap = '0;
  end

  assign proceeds = executing && !early_trap.valid;
  assign ebreak_o = proceeds && decoded.kind == Ebreak;

  always_comb begin
    done = executing;
    trap = early_trap;
    if (proceeds) begin
      unique case (decoded.kind)
        Multiply: done = step_q == MultiplierSteps;
        Divide:   done = step_q == DividerSteps;
        Ebreak:   if (!ebreak_served_i) trap = exception(Breakpoint, '0);
        default:  if (accesses) done = access_done;
      endcase
      if (accesses && access_done) trap = access_trap;
    end
  end

  assign retires = done && !trap.valid;

  always_comb begin
    jumps   = 1'b1;
    next_pc = following_pc;
    if (trap.valid) next_pc = handler;
    else if (decoded.kind == Jal || (decoded.kind == Branch && branch_taken)) next_pc = pc_q + decoded.imm;
    else if (decoded.kind == Jalr) next_pc = {address[31:1], 1'b0};
    else if (decoded.kind == Mret) next_pc = mepc;
    else jumps = decoded.kind == FenceI;

    unique case (decoded.kind)
      Auipc:            result = pc_q + decoded.imm;
      Jal, Jalr:        result = following_pc;
      Csr:              result = csr_value;
      StoreConditional: result = 32'(write_mask == '0);
      Ebreak:           result = ebreak_result_i;
      default:          result = alu_result;
    endcase

    if (!executing) state_d = sleeping_o && !wakes ? Sleeping : Issuing;
    else if (!done) state_d = Continuing;
    else if (jumps) state_d = Fetching;
    else state_d = decoded.kind == Wfi && !wakes ? Sleeping : Issuing;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Booting;
      step_q  <= '0;
      rd_q    <= '0;
    end else begin
      state_q <= state_d;
      step_q  <= state_d == Continuing ? step_q + 1 : '0;
      rd_q    <= !retires ? '0 : decoded.kind == Ebreak ? A0 : decoded.rd;
    end
  end

  // Write back

  kind_e kind_q;
  word_t result_q;

  always_ff @(posedge clk_i) begin
    if (state_q == Booting) pc_q <= boot_address_i;
    if (first) held_bits_q <= fetch_data_i;
    if (done) begin
      pc_q     <= next_pc;
      kind_q   <= decoded.kind;
      result_q <= result;
    end
  end

  always_comb begin
    unique case (kind_q)
      Load, LoadReserved, Amo: rd_value = loaded;
      Multiply:                rd_value = product;
      Divide:                  rd_value = quotient;
      default:                 rd_value = result_q;
    endcase
  end

  // RVFI

  assign rvfi_rd_addr_o   = rd_q;
  assign rvfi_rd_wdata_o  = rd_q != '0 ? rd_value : '0;
  assign rvfi_mem_rdata_o = loaded;
  assign rvfi_pc_wdata_o  = pc_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvfi_valid_o <= 1'b0;
      rvfi_order_o <= '0;
      rvfi_trap_o  <= 1'b0;
    end else begin
      rvfi_valid_o <= done;
      rvfi_order_o <= rvfi_order_o + 64'(rvfi_valid_o);
      if (done) rvfi_trap_o <= trap.valid;
    end
  end

  always_ff @(posedge clk_i) begin
    if (first) rvfi_ext_mip_o <= mip;
    if (done) begin
      rvfi_insn_o       <= instruction;
      rvfi_intr_o       <= rvfi_trap_o;
      rvfi_rs1_addr_o   <= decoded.rs1;
      rvfi_rs2_addr_o   <= decoded.rs2;
      rvfi_rs1_rdata_o  <= rs1_value;
      rvfi_rs2_rdata_o  <= rs2_value;
      rvfi_pc_rdata_o   <= pc_q;
      rvfi_mem_addr_o   <= address;
      rvfi_mem_rmask_o  <= accesses && retires ? read_mask : '0;
      rvfi_mem_wmask_o  <= accesses && retires ? write_mask : '0;
      rvfi_mem_wdata_o  <= stored;
      rvfi_ext_mcause_o <= {trap.is_interrupt, 27'b0, trap.code};
      rvfi_ext_mtval_o  <= trap.value;
    end
  end
endmodule
