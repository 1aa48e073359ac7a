#pragma once

#include "platform/debug/tasks/tasks.h"
#include "platform/formats/elf/elf_image.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

/// Measures the peak stack as one does on a board, by painting it before the run. That needs the
/// symbols of picolibc's linker script.
class Footprint {
public:
    /// The image must be loaded. `tasks` may be null.
    Footprint(Soc& soc, const ElfImage& image, Tasks* tasks);

    /// Adds `stack_bytes`, `code_bytes` and, with tasks, `task_stack_bytes`.
    void amend(RunResult& result);

private:
    /// Other than the painted one, and those of the tasks that are followed.
    [[nodiscard]] bool used_unknown_stack() const;

    Soc& soc_;
    Tasks* tasks_;
    std::uint64_t code_bytes_ = 0;
    std::uint32_t stack_bottom_ = 0;
    Bytes stack_;
};

/// Paints the RAM before a run, for firmware that is loaded elsewhere. What is in use afterwards is
/// all but the longest painted stretch, which lies between the heap and the stack.
class RamGauge {
public:
    explicit RamGauge(Soc& soc);
    std::size_t peak();

private:
    Soc& soc_;
    std::uint32_t base_;
    Bytes cells_;
};

}  // namespace pqvp::platform
