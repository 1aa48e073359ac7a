#include "platform/formats/report/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "platform/formats/report/table.h"

namespace pqvp::platform {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr const char* clear_line = "\r\x1b[K";

bool on_screen = false;

}  // namespace

Progress::Progress(std::string label)
    : label_{std::move(label)},
      next_draw_{isatty(STDERR_FILENO) != 0 ? Clock::now() + 500ms : Clock::time_point::max()} {}

Progress::~Progress() {
    erase();
}

bool Progress::due() const {
    return next_draw_ != Clock::time_point::max() && Clock::now() >= next_draw_;
}

void Progress::update(std::string_view state) {
    if (due()) {
        // A line that wraps cannot be rewritten.
        fmt::print(stderr, "{}{:.79}", clear_line, fmt::format("{}: {}", label_, state));
        on_screen = true;
        next_draw_ = Clock::now() + 100ms;
    }
}

void Progress::update(std::uint64_t done, std::uint64_t total) {
    if (due()) {
        update(fmt::format("{} of {}", with_commas(done), with_commas(total)));
    }
}

void Progress::erase() {
    if (std::exchange(on_screen, false)) {
        static_cast<void>(std::fputs(clear_line, stderr));
    }
}

}  // namespace pqvp::platform
