#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "platform/formats/elf/debug_info.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

struct Frame {
    std::uint32_t pc;  ///< In a caller, an address inside the call instruction.
    std::uint32_t sp;

    bool operator==(const Frame&) const = default;
};

/// The hart's call stack, innermost first, by the image's call frame information.
std::vector<Frame> unwind(Soc& soc, const DebugInfo& debug_info);

/// One indented line for each function, inlined ones too. The middle of a deep stack is left out.
std::string describe_stack(const std::vector<Frame>& frames, const DebugInfo& debug_info);

}  // namespace pqvp::platform
