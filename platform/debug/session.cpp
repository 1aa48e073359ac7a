#include "platform/debug/session.h"

#include <utility>

namespace pqvp::platform {

struct Session::Tools {};

Session::Session(Board board, RunOptions options, ElfImage image)
    : image_{std::move(image)}, soc_{std::move(board), std::move(options)} {
    soc_.load(image_);
}

Session::~Session() = default;

void Session::advance() {
    soc_.run();
}

RunResult Session::run() {
    while (!soc_.finished()) {
        advance();
    }
    return soc_.result();
}

}  // namespace pqvp::platform
