#pragma once

#include <cstdint>

#include "cosim/rtl/plugin/plugin.h"

namespace pqvp::cosim {

/// The pins of rtl/cpu/rvfi_ports.svh that lockstep reads.
struct RetirementPort {
    using Word = const std::uint32_t&;
    using Bits = const std::uint8_t&;

    explicit RetirementPort(const Plugin& rtl) : design{rtl} {}

    const Plugin& design;
    Bits valid = design.pin<std::uint8_t>("rvfi_valid_o", 1);
    Word insn = design.pin<std::uint32_t>("rvfi_insn_o", 32);
    Bits trap = design.pin<std::uint8_t>("rvfi_trap_o", 1);
    Word rs1_rdata = design.pin<std::uint32_t>("rvfi_rs1_rdata_o", 32);
    Word rs2_rdata = design.pin<std::uint32_t>("rvfi_rs2_rdata_o", 32);
    Bits rd_addr = design.pin<std::uint8_t>("rvfi_rd_addr_o", 5);
    Word rd_wdata = design.pin<std::uint32_t>("rvfi_rd_wdata_o", 32);
    Word pc_rdata = design.pin<std::uint32_t>("rvfi_pc_rdata_o", 32);
    Word pc_wdata = design.pin<std::uint32_t>("rvfi_pc_wdata_o", 32);
    Word mem_addr = design.pin<std::uint32_t>("rvfi_mem_addr_o", 32);
    Bits mem_rmask = design.pin<std::uint8_t>("rvfi_mem_rmask_o", 4);
    Bits mem_wmask = design.pin<std::uint8_t>("rvfi_mem_wmask_o", 4);
    Word mem_rdata = design.pin<std::uint32_t>("rvfi_mem_rdata_o", 32);
    Word mem_wdata = design.pin<std::uint32_t>("rvfi_mem_wdata_o", 32);
    Word mcause = design.pin<std::uint32_t>("rvfi_ext_mcause_o", 32);
    Word mtval = design.pin<std::uint32_t>("rvfi_ext_mtval_o", 32);
    Word mip = design.pin<std::uint32_t>("rvfi_ext_mip_o", 32);
};

}  // namespace pqvp::cosim
