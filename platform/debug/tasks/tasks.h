#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/cpu/observers.h"
#include "platform/debug/tasks/freertos.h"

namespace pqvp::platform {

/// Tells tasks apart by their stacks, for any scheduler that switches in a trap handler: an `mret`
/// goes on with the task that was interrupted at that stack pointer, or else starts a new one.
class Tasks {
public:
    /// Further ones count as part of the task before them.
    static constexpr std::size_t most_tasks = 4096;

    struct Task {
        std::string name;
        std::uint32_t control_block = 0;  ///< Under FreeRTOS.
        Cycles cycles = 0;                ///< With the handlers that interrupted it.
        std::uint32_t first_sp = 0;
        std::uint32_t lowest_sp = ~0U;
        std::uint32_t recent_lowest_sp = ~0U;  ///< Since take_lowest_sps().

        // When it was last interrupted.
        std::array<std::uint32_t, 32> registers{};
        std::uint32_t pc = 0;

        [[nodiscard]] std::uint32_t peak_stack() const { return first_sp - lowest_sp; }
    };

    /// Before the run.
    Tasks(Soc& soc, const DebugInfo& debug_info);

    /// The first is the code that runs from reset, whose stack is not measured here.
    const std::vector<Task>& all();
    [[nodiscard]] const std::string& name_of(std::size_t task) const { return tasks_[task].name; }
    [[nodiscard]] std::size_t running() const { return running_; }
    [[nodiscard]] const std::optional<FreeRtos>& kernel() const { return kernel_; }

    /// For each task, the lowest stack pointer since the last call.
    std::vector<std::uint32_t> take_lowest_sps();

private:
    void follow(const models::FlowEvent& event);
    void interrupt(Cycle now);
    void resume(const models::FlowEvent& event);
    void start(std::uint32_t pc, std::uint32_t sp);
    void settle(Cycle now);
    void note_sp(std::uint32_t sp);

    Soc& soc_;
    const DebugInfo& debug_info_;
    std::optional<FreeRtos> kernel_;
    std::vector<Task> tasks_{{.name = "boot"}};
    std::map<std::uint32_t, std::size_t> interrupted_;  ///< By stack pointer.
    std::size_t running_ = 0;
    unsigned open_traps_ = 0;
    Cycle settled_until_ = 0;
};

}  // namespace pqvp::platform
