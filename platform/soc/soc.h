#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "base/bytes.h"
#include "models/common/run_control.h"
#include "platform/formats/elf/elf_image.h"
#include "platform/formats/report/run_result.h"
#include "platform/soc/board.h"
#include "platform/soc/mark.h"
#include "platform/soc/run_options.h"

namespace pqvp::models {
class Cpu;
}

namespace pqvp::platform {

class Hardware;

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

    /// As run(), but pauses after one instruction.
    void step();

    /// Whether it was a mark's listener that ended the last run() or step().
    [[nodiscard]] bool paused_by_listener() const;

    [[nodiscard]] models::RunControl& control();
    [[nodiscard]] bool finished() const;
    [[nodiscard]] Cycle now() const;
    [[nodiscard]] RunResult result() const;

    /// Adds a listener. It may read and write memory, pause or finish the run, and throw.
    void on_mark(std::function<void(const Mark&)> listener);

    /// Adds a listener that is called about once a million cycles, for the host's own affairs.
    void on_progress(std::function<void()> listener);

    /// The host's access: it takes no time and has no side effect. False if it is refused.
    [[nodiscard]] bool read(std::uint32_t address, std::span<std::uint8_t> bytes);
    [[nodiscard]] bool write(std::uint32_t address, ByteView bytes);
    [[nodiscard]] std::optional<std::uint32_t> read_word(std::uint32_t address);

    [[nodiscard]] const Board& board() const;
    [[nodiscard]] const RunOptions& options() const;

    /// The parts, for tools that hook into them.
    [[nodiscard]] Hardware& hardware();

private:
    struct State;

    void simulate(void (models::Cpu::*advance)());
    void conclude();

    std::unique_ptr<State> state_;
};

}  // namespace pqvp::platform
