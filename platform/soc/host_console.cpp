#include "platform/soc/host_console.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/interruption.h"
#include "platform/formats/report/progress.h"

namespace pqvp::platform {
namespace {

constexpr std::size_t chunk_size = 4096;

/// Short enough that a signal or a debugger is noticed at once.
constexpr int longest_wait_ms = 50;

}  // namespace

HostConsole::HostConsole(int input, int output, int input_copy, int output_copy)
    : input_{input},
      output_{output},
      input_copy_{input_copy},
      output_copy_{output_copy},
      output_is_terminal_{isatty(output) != 0},
      state_{input < 0 ? Input::ended : Input::not_yet} {}

void HostConsole::put(std::uint8_t byte) {
    unwritten_ += static_cast<char>(byte);
    if (byte == '\n' || output_is_terminal_ || unwritten_.size() >= chunk_size) {
        flush();
    }
}

void HostConsole::flush() {
    const std::string text = std::exchange(unwritten_, {});
    if (output_is_terminal_ && !text.empty()) {
        Progress::erase();
    }
    if (output_copy_ >= 0 && write(output_copy_, text.data(), text.size()) != std::ssize(text)) {
        throw InputError{"cannot keep a copy of the console's output"};
    }
    for (std::string_view rest = text; output_ >= 0 && !rest.empty();) {
        if (const ssize_t written = write(output_, rest.data(), rest.size()); written >= 0) {
            rest.remove_prefix(written);
        } else if (errno != EINTR && errno != EAGAIN) {
            throw InputError{"cannot write the firmware's console: {}", std::strerror(errno)};
        } else if (interrupted()) {
            return;
        }
    }
}

models::Console::Input HostConsole::input(Cycle now) {
    if (state_ == Input::not_yet && now >= next_poll_) {
        poll_input(is_idle && is_idle() ? longest_wait_ms : 0);
        next_poll_ = state_ == Input::not_yet ? now + poll_interval : 0;
    }
    return state_;
}

bool HostConsole::wait_for_input() {
    while (state_ == Input::not_yet && !interrupted()) {
        poll_input(longest_wait_ms);
    }
    return state_ == Input::ready;
}

/// Reads nothing, so that firmware which only prints leaves the input to the next program.
void HostConsole::poll_input(int milliseconds) {
    flush();  // It may be a prompt.
    pollfd request{.fd = input_, .events = POLLIN};
    if (poll(&request, 1, milliseconds) > 0) {
        int available = 0;
        state_ =
            ioctl(input_, FIONREAD, &available) == 0 && available > 0 ? Input::ready : Input::ended;
    }
}

std::uint8_t HostConsole::front() {
    if (unread_.empty()) {
        unread_.resize(chunk_size);
        // If another reader was quicker, the byte that was promised is a zero.
        unread_.resize(std::max<ssize_t>(read(input_, unread_.data(), unread_.size()), 1));
        if (input_copy_ >= 0 &&
            write(input_copy_, unread_.data(), unread_.size()) != std::ssize(unread_)) {
            throw InputError{"cannot keep a copy of the console's input"};
        }
        std::ranges::reverse(unread_);
    }
    return static_cast<std::uint8_t>(unread_.back());
}

void HostConsole::pop() {
    front();
    unread_.pop_back();
    if (unread_.empty()) {
        state_ = Input::not_yet;
    }
}

}  // namespace pqvp::platform
