// attached_speed BOARD ELF INPUT: prints the CPU seconds that the firmware takes with the
// board's instance `block`, and those of a bare loop that clocks the same RTL for as many cycles.
#include <fmt/core.h>
#include <unistd.h>

#include <ctime>

#include "cosim/attach/attached_design.h"
#include "platform/debug/session.h"
#include "platform/soc/soc.h"

namespace {

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

}  // namespace

int sc_main(int argc, char** argv) {
    using namespace pqvp;
    if (argc != 4) {
        return 2;
    }
    const platform::Board board = platform::load_board(argv[1]);
    cosim::RtlRun run;
    cosim::AttachedDesign bare{*board.instance("block").user_rtl, run};
    bare.design().reset();
    cosim::Plugin& rtl = bare.design();
    std::uint8_t& clock = *bare.wiring().clocking().clocks.front();
    std::array<int, 2> input{};
    if (pipe(input.data()) != 0 || write(input[1], argv[3], 1) != 1) {
        return 2;
    }
    platform::Session session{board, {.console_input = input[0]}, platform::ElfImage{argv[2]}};

    const double start = cpu_seconds();
    const platform::RunResult result = session.run();
    const double middle = cpu_seconds();
    for (Cycles left = result.cycles.value(); left > 0; --left) {
        clock = 0;
        rtl.eval();
        clock = 1;
        rtl.eval();
    }
    fmt::print("{} {} {}\n", middle - start, cpu_seconds() - middle, *result.cycles);
    return result.verdict.exit_status();
}
