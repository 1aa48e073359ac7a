#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "base/bytes.h"
#include "models/common/run_control.h"
#include "platform/elf/elf_image.h"
#include "platform/report/run_result.h"
#include "platform/soc/board.h"
#include "platform/soc/run_options.h"

namespace pqvp::platform {

class Hardware;

/// A HINT instruction, `slti x0, rs1, code`, that the firmware has executed.
struct Mark {
    static constexpr unsigned pause_regions = 0x001;
    static constexpr unsigned resume_regions = 0x002;
    static constexpr unsigned host_call = 0x010;
    static constexpr unsigned begin_region = 0x100;  ///< Plus the region's number.
    static constexpr unsigned end_region = 0x200;

    unsigned code;
    std::uint32_t value;  ///< Of rs1.
    Cycle cycle;
};

/// A board, ready to run firmware. SystemC allows one in a process.
class Soc {
public:
    /// Throws InputError if the board cannot be built.
    Soc(Board board, RunOptions options);
    ~Soc();

    /// Puts the image into memory and the hart at its entry. Throws InputError.
    void load(const ElfImage& image);

    /// Simulates until control() is finished or paused. Limits and signals finish it too.
    void run();

    [[nodiscard]] models::RunControl& control();
    [[nodiscard]] bool finished() const;
    [[nodiscard]] Cycle now() const;
    [[nodiscard]] RunResult result() const;

    /// Adds a listener. It may read and write memory, pause or finish the run, and throw.
    void on_mark(std::function<void(const Mark&)> listener);

    /// The host's access: it takes no time and has no side effect. False if it is refused.
    [[nodiscard]] bool read(std::uint32_t address, std::span<std::uint8_t> bytes);
    [[nodiscard]] bool write(std::uint32_t address, ByteView bytes);

    [[nodiscard]] const Board& board() const;
    [[nodiscard]] const RunOptions& options() const;

    /// The parts, for tools that hook into them.
    [[nodiscard]] Hardware& hardware();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pqvp::platform
