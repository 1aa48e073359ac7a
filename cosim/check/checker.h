#pragma once

#include <stdexcept>

#include "base/bytes.h"
#include "models/accelerator/command.h"

namespace pqvp::cosim {

using models::Command;
using models::ErrorCode;

/// The beats that a block took during one command, for a checker to read in order.
class InputStream {
public:
    /// Thrown when the command needs more than the block took.
    struct Exhausted : std::exception {};

    explicit InputStream(ByteView beats) : rest_{beats} {}

    /// The next `size` bytes. The rest of their last beat is dropped, as the block drops it.
    ByteView read(std::size_t size) {
        const std::size_t padded = (size + 7) / 8 * 8;
        if (padded > rest_.size()) {
            throw Exhausted{};
        }
        const ByteView bytes = rest_.first(size);
        rest_ = rest_.subspan(padded);
        return bytes;
    }

    /// What has not been read yet. Whatever is left after a command is a mismatch.
    [[nodiscard]] ByteView rest() const { return rest_; }

private:
    ByteView rest_;
};

struct Expected {
    ErrorCode error;
    Bytes output;  ///< The bytes within TKEEP of all output beats.
};

/// Says what a block must answer, by the golden reference. It holds a shadow of the block's
/// state; after an abort, a zeroize or a reset a new checker takes its place.
class Checker {
public:
    virtual ~Checker() = default;
    virtual Expected expect(const Command& command, InputStream& input) = 0;

    /// Of an aborted command only the output so far is checked. A block whose commands may run
    /// on and on gives here the command that would have ended with that many bytes.
    [[nodiscard]] virtual Command cut_short(Command command, std::size_t /*output_size*/) const {
        return command;
    }
};

}  // namespace pqvp::cosim
