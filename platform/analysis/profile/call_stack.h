#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/cpu/hooks.h"
#include "platform/debug/tasks/tasks.h"

namespace pqvp::platform {

class Session;

/// Follows which function runs, from the CPU's calls, returns and traps. Each task has frames of
/// its own, the outermost of which stands for the task.
class CallStack {
public:
    /// Deeper calls count as part of the deepest frame.
    static constexpr std::size_t deepest = 1024;

    /// In the place of a task's address. No function has an odd one.
    static constexpr std::uint32_t key_of_task(std::size_t task) {
        return ~static_cast<std::uint32_t>(2 * task);
    }
    static constexpr bool is_task(std::uint32_t key) {
        return key % 2 != 0 && key >= key_of_task(Tasks::most_tasks);
    }

    /// A function is known by its first address.
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void enter(std::uint32_t function, Cycle now) = 0;
        /// The task that was in this function goes on.
        virtual void reenter(std::uint32_t function, Cycle now) { enter(function, now); }
        virtual void leave(Cycle now) = 0;
        virtual void sleep(Cycle now) = 0;
        virtual void wake(Cycle now) = 0;
    };

    CallStack(Session& session, Listener& listener);

    /// Enters the function at the entry point, and follows the CPU from there.
    void attach(models::Hooks& hooks);

    /// Leaves every frame.
    void unwind(Cycle now);

    /// Its symbol, or else its address. For the outermost frame of a task, "[task NAME]".
    [[nodiscard]] std::string name(std::uint32_t function) const;

private:
    struct Frame {
        std::uint32_t function;
        std::uint32_t call_site;
        bool is_trap;
    };

    struct Lookup {
        std::uint32_t address = 1;  ///< No instruction has an odd one.
        std::optional<std::uint32_t> function;
    };

    void follow(const models::FlowEvent& event);
    void push(const models::FlowEvent& event, bool is_trap);
    void pop(Cycle now);
    void switch_task(const models::FlowEvent& event);
    void return_to(std::uint32_t address, bool from_trap, Cycle now);
    void continue_in(std::uint32_t address, Cycle now);
    std::uint32_t function_at(std::uint32_t address, std::uint32_t fallback);

    const DebugInfo& debug_info_;
    Tasks& tasks_;
    Listener& listener_;
    std::vector<Frame> frames_;
    std::size_t task_ = 0;
    std::map<std::size_t, std::vector<Frame>> waiting_frames_;  ///< By task.
    std::size_t untracked_ = 0;
    std::array<Lookup, 4096> recent_lookups_;
};

}  // namespace pqvp::platform
