#pragma once

#include <cstdint>

#include "base/bytes.h"
#include "models/cpu/config.h"

namespace pqvp::cosim {

enum class Portability {
    /// For the TestBoard: with interrupts, sleep, counters, devices, the PMP and the end of memory.
    test_board,
    /// Only what gives the same result on QEMU's `virt` board.
    qemu
};

/// An image for the start of RAM. It loops over random instructions of every kind, compressed,
/// trapping and self-modifying ones too, in both modes. Then it writes its registers, its data and
/// a digest of its traps to the UART, and exits with 0.
Bytes random_program(std::uint64_t seed, Portability portability,
                     const Parameters& cpu = models::cpu_parameters());

}  // namespace pqvp::cosim
