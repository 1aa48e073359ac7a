#include "platform/soc/host_console.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/interruption.h"

namespace pqvp::platform {

HostConsole::HostConsole(int input, int output, int input_copy, int output_copy)
    : descriptors_{input, output}, input_copy_{input_copy}, output_copy_{output_copy} {}

void HostConsole::put(std::uint8_t byte) {
    constexpr std::size_t longest_held = 4096;
    unwritten_ += static_cast<char>(byte);
    is_within_line_ = byte != '\n';
    if (byte == '\n' || unwritten_.size() >= longest_held || line_->is_interactive()) {
        flush();
    }
}

void HostConsole::flush() {
    if (unwritten_.empty()) {
        return;
    }
    const std::string text = std::exchange(unwritten_, {});
    if (output_copy_ >= 0 && write(output_copy_, text.data(), text.size()) != std::ssize(text)) {
        throw InputError{"cannot keep a copy of the console's output"};
    }
    line_->write(text);
}

void HostConsole::end_line() {
    flush();
    if (line_ == &descriptors_ && line_->is_interactive() &&
        std::exchange(is_within_line_, false)) {
        line_->write("\n");
    }
}

models::Console::Input HostConsole::input(Cycle now) {
    if (state_ == Input::not_yet && now >= next_poll_) {
        using enum ConsoleLine::Asker;
        poll_input(now, is_idle && is_idle() ? idle : busy);
    }
    return state_;
}

bool HostConsole::wait_for_input(Cycle now) {
    while (state_ == Input::not_yet && !interrupted()) {
        poll_input(now, ConsoleLine::Asker::blocked);
    }
    return state_ == Input::ready;
}

void HostConsole::poll_input(Cycle now, ConsoleLine::Asker asker) {
    flush();  // It may be a prompt.
    state_ = line_->poll(now, asker);
    next_poll_ = state_ == Input::not_yet ? line_->next_poll(now) : 0;
}

std::uint8_t HostConsole::front() {
    if (unread_.empty()) {
        unread_ = line_->read();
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
