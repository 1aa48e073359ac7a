#pragma once

#include <functional>
#include <string>

#include "platform/soc/console_line.h"

namespace pqvp::platform {

/// The firmware's console, at first on two of the host's file descriptors.
///
/// Input from a file is always there, so such a run repeats exactly. Input from a pipe or a
/// terminal arrives in whichever cycle it is first seen.
class HostConsole final : public models::Console {
public:
    HostConsole(int input, int output, int input_copy = -1, int output_copy = -1);

    /// Says when the SoC has nothing else to do, so that input() may wait instead of spinning.
    std::function<bool()> is_idle;

    /// Before the run.
    void connect(ConsoleLine& line) { line_ = &line; }
    [[nodiscard]] ConsoleLine& line() const { return *line_; }

    /// The line has news, which the next input() is to find.
    void look_again() { next_poll_ = 0; }

    void put(std::uint8_t byte) override;
    Input input(Cycle now) override;
    std::uint8_t front() override;
    void pop() override;

    /// Blocks until a byte is ready. False if the input has ended, or pqvp is interrupted.
    bool wait_for_input(Cycle now);

    /// Output is otherwise held back to the end of a line. Throws InputError if it is refused.
    void flush();

    /// Flushes. On the user's terminal, what pqvp says next then has a line of its own.
    void end_line();

private:
    void poll_input(Cycle now, ConsoleLine::Asker asker);

    DescriptorLine descriptors_;
    ConsoleLine* line_ = &descriptors_;
    int input_copy_;
    int output_copy_;
    std::string unwritten_;
    bool is_within_line_ = false;

    Input state_ = Input::not_yet;
    Cycle next_poll_ = 0;
    std::string unread_;  ///< Last byte first.
};

}  // namespace pqvp::platform
