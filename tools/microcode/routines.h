#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/microcode/dataflow.h"
#include "tools/microcode/linker.h"
#include "tools/microcode/scheduler.h"

namespace pqvp::microcode {

/// Cuts the dataflow into scheduled blocks wherever control instructions come between.
class RoutineBuilder {
public:
    RoutineBuilder(const Program& program, Dataflow& dataflow)
        : program_{program}, dataflow_{dataflow} {}

    /// Makes a routine of what `body` computes, and gives its index. It may nest.
    unsigned define(Routine routine, Effort effort, const std::function<void()>& body);

    /// `offset` and `stride` move the window on the point queue, in registers.
    void call(unsigned routine, unsigned count = 1, unsigned offset = 0, unsigned stride = 0);
    void next_bit() { control({Op::next_bit}); }

    [[nodiscard]] bool is_open() const { return !open_.empty(); }
    [[nodiscard]] const std::vector<Routine>& routines() const { return routines_; }

private:
    struct Open {
        Routine routine;
        Effort effort;
    };

    void control(const Instruction& instruction);
    void close_block();

    const Program& program_;
    Dataflow& dataflow_;
    std::vector<Open> open_;
    std::vector<Routine> routines_;
    std::size_t words_ = 0;
};

}  // namespace pqvp::microcode
