#pragma once

#include <memory>

#include "platform/formats/elf/debug_info.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

/// One firmware on one SoC, with all that a developer expects around it: semihosting, HTIF,
/// driver diagnostics, a crash report and GDB. This is what a command runs.
class Session {
public:
    /// Throws InputError.
    Session(Board board, RunOptions options, ElfImage image);
    ~Session();

    [[nodiscard]] Soc& soc() { return soc_; }
    [[nodiscard]] const ElfImage& image() const { return image_; }
    [[nodiscard]] const DebugInfo& debug_info() const { return debug_info_; }

    /// Runs until a listener pauses the SoC, or the run ends. A debugger's stops are served inside.
    void advance();

    /// Runs to the end. The message of a crash or a limit says where the firmware was.
    RunResult run();

private:
    struct Tools;

    ElfImage image_;
    DebugInfo debug_info_{image_};
    Soc soc_;
    std::unique_ptr<Tools> tools_;
};

}  // namespace pqvp::platform
