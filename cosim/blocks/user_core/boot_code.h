#pragma once

#include <cstdint>
#include <optional>

#include "base/bytes.h"
#include "models/cpu/hart.h"

namespace pqvp::cosim {

/// Takes a core from its own reset address to the firmware's entry, with the hart's a0 and a1. It
/// answers the core's first fetches, whatever lies there, and is gone once the core has left it.
class BootCode {
public:
    using Word = std::uint32_t;

    /// The core's first read shows its reset address. If that is the entry, there is no code.
    void begin(Word reset_address, const models::Hart& hart);

    [[nodiscard]] bool has_begun() const { return has_begun_; }
    [[nodiscard]] bool answers() const { return answers_; }
    [[nodiscard]] Word start() const { return start_; }
    [[nodiscard]] unsigned instructions() const { return static_cast<unsigned>(code_.size() / 4); }

    /// The instruction at this address, if it is one of these.
    [[nodiscard]] std::optional<Word> at(Word address) const;

    /// What a read of this word gets in the place of memory, while it answers().
    std::optional<Word> serve(Word address);

private:
    Bytes code_;
    Word start_ = 0;
    Word entry_ = 0;
    bool has_begun_ = false;
    bool answers_ = false;
    bool gave_its_jump_ = false;
};

}  // namespace pqvp::cosim
