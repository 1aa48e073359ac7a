// core_speed BOARD ELF CYCLES: prints the CPU seconds that the board's core, Ibex or PicoRV32,
// takes for that many cycles of the firmware in lockstep, and in a bare loop with an array for
// memory.
#include <fmt/core.h>

#include <ctime>

#include "cosim/attach/attached_design.h"
#include "cosim/transactors/transactor.h"
#include "platform/debug/session.h"
#include "platform/soc/soc.h"

namespace pqvp {
namespace {

using Word = std::uint32_t;
using Bit = std::uint8_t;

constexpr Word ram_base = 0x8000'0000;

double seconds_of(const auto& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Memory {
    std::vector<Word> words = std::vector<Word>(2 << 20);

    /// Outside the array lies a jump to its start.
    Word access(Word address, unsigned strobes, Word data) {
        const Word index = (address - ram_base) / 4;
        if (index >= words.size()) {
            return address % 8 == 0 ? 0x8000'02b7 : 0x0002'8067;
        }
        if (strobes != 0) {
            const auto mask = static_cast<Word>(cosim::bits_of_lanes(strobes));
            words[index] = (words[index] & ~mask) | (data & mask);
        }
        return words[index];
    }
};

/// These two give the number of instructions.
std::uint64_t run_picorv32(cosim::Plugin& rtl, Memory& memory, Cycles cycles) {
    const auto bit = [&](const char* name) -> Bit& { return rtl.pin<Bit>(name, 1); };
    const auto word = [&](const char* name) -> Word& { return rtl.pin<Word>(name, 32); };
    Bit &clock = bit("clk"), &valid = bit("mem_valid"), &ready = bit("mem_ready");
    Bit& strobes = rtl.pin<Bit>("mem_wstrb", 4);
    Word &address = word("mem_addr"), &wdata = word("mem_wdata"), &rdata = word("mem_rdata");
    for (; cycles > 0; --cycles) {
        clock = 0;
        rtl.eval();
        const bool serves = valid != 0 && ready == 0;
        const Word data = serves ? memory.access(address, strobes, wdata) : rdata;
        clock = 1;
        rtl.eval();
        ready = serves ? 1 : 0;
        rdata = data;
    }
    return rtl.pin<std::uint64_t>("rvfi_order", 64);
}

std::uint64_t run_ibex(cosim::Plugin& rtl, Memory& memory, Cycles cycles) {
    const auto bit = [&](const char* name) -> Bit& { return rtl.pin<Bit>(name, 1); };
    const auto word = [&](const char* name) -> Word& { return rtl.pin<Word>(name, 32); };
    Bit &clock = bit("clk_i"), &fetches = bit("instr_req_o"), &fetched = bit("instr_rvalid_i");
    Bit &asks = bit("data_req_o"), &writes = bit("data_we_o"), &answers = bit("data_rvalid_i");
    Bit& strobes = rtl.pin<Bit>("data_be_o", 4);
    Word &pc = word("instr_addr_o"), &code = word("instr_rdata_i"), &address = word("data_addr_o");
    Word &wdata = word("data_wdata_o"), &rdata = word("data_rdata_i");
    bit("instr_gnt_i") = bit("data_gnt_i") = 1;
    for (; cycles > 0; --cycles) {
        clock = 0;
        rtl.eval();
        const std::pair requests{fetches, asks};
        const std::pair data{fetches != 0 ? memory.access(pc, 0, 0) : code,
                             asks != 0 ? memory.access(address, writes * strobes, wdata) : rdata};
        clock = 1;
        rtl.eval();
        std::tie(fetched, answers) = requests;
        std::tie(code, rdata) = data;
    }
    return rtl.pin<std::uint64_t>("rvfi_order", 64);
}

int compare(const char* board_file, const char* elf, Cycles cycles) {
    const platform::Board board = platform::load_board(board_file);
    const cosim::RtlDescription& core = *board.instance("cpu").user_rtl;
    cosim::RtlRun run;
    cosim::AttachedDesign bare{core, run};
    bare.design().reset();
    platform::Session session{board,
                              {.rtl = {"cpu"}, .max_cycles = cycles, .console_input = -1},
                              platform::ElfImage{elf}};
    Memory memory;
    if (!session.soc().read(ram_base, {reinterpret_cast<std::uint8_t*>(memory.words.data()),
                                       4 * memory.words.size()})) {
        return 2;
    }

    platform::RunResult result;
    std::uint64_t retired = 0;
    const auto loop = core.design.block == "picorv32" ? run_picorv32 : run_ibex;
    const double ours = seconds_of([&] { result = session.run(); });
    fmt::print("{} {}\n", ours, seconds_of([&] { retired = loop(bare.design(), memory, cycles); }));
    const bool did_the_same = retired + 100 - result.instructions.value() < 200;
    return result.verdict.status == Status::limit && did_the_same ? 0 : 1;
}

}  // namespace
}  // namespace pqvp

int sc_main(int argc, char** argv) {
    return argc == 4 ? pqvp::compare(argv[1], argv[2], std::stoull(argv[3])) : 2;
}
