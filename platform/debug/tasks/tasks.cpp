#include "platform/debug/tasks/tasks.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

/// Of the registers that a handler saves on a task's stack.
constexpr std::uint32_t largest_frame = 1024;

}  // namespace

Tasks::Tasks(Soc& soc, const DebugInfo& debug_info)
    : soc_{soc}, debug_info_{debug_info}, kernel_{FreeRtos::find(soc, debug_info)} {
    models::Hooks& hooks = soc.cpu().hooks();
    hooks.count_executions = true;
    hooks.on_flow.emplace_back([this](const models::FlowEvent& event) { follow(event); });
}

const std::vector<Tasks::Task>& Tasks::all() {
    settle(soc_.now());
    return tasks_;
}

std::vector<std::uint32_t> Tasks::take_lowest_sps() {
    settle(settled_until_);
    std::vector<std::uint32_t> lowest;
    for (Task& task : tasks_) {
        lowest.push_back(std::exchange(task.recent_lowest_sp, ~0U));
    }
    return lowest;
}

void Tasks::follow(const models::FlowEvent& event) {
    using enum models::FlowEvent::Kind;
    if (event.kind == trap) {
        interrupt(event.cycle);
    } else if (event.kind == trap_return) {
        resume(event);
    } else if (event.kind == reset) {
        settle(event.cycle);
        interrupted_.clear();
        running_ = open_traps_ = 0;
    } else if (event.kind == return_ && kernel_ && running_ == 0 &&
               kernel_->starts_scheduler(event.from)) {
        open_traps_ = 0;
        resume(event);
    }
}

void Tasks::interrupt(Cycle now) {
    const models::Hart& hart = soc_.cpu().hart();
    settle(now);
    interrupted_[hart.x[models::reg::sp]] = running_;
    if (open_traps_++ == 0) {
        tasks_[running_].registers = hart.x;
        tasks_[running_].pc = hart.mepc;
    }
}

void Tasks::resume(const models::FlowEvent& event) {
    const models::Hart& hart = soc_.cpu().hart();
    const std::uint32_t sp = hart.x[models::reg::sp];
    settle(event.cycle);
    const auto known = interrupted_.extract(sp);
    if (known && known.mapped() == running_ && open_traps_ > 1) {
        --open_traps_;
        return;
    }
    open_traps_ = 0;
    if (known) {
        running_ = known.mapped();
    } else if (tasks_.size() < most_tasks) {
        start(event.to, sp);
    }

    // The handler has come back to this stack at the frame that it had saved there.
    if (tasks_.size() > 1 && sp - hart.stack_origin <= largest_frame) {
        note_sp(hart.stack_origin);
    }
}

void Tasks::start(std::uint32_t pc, std::uint32_t sp) {
    Task task{.control_block = kernel_ ? kernel_->chosen() : 0, .first_sp = sp, .lowest_sp = sp};
    const Symbol* function = debug_info_.function_at(pc);
    const std::string name = task.control_block != 0 ? kernel_->name_of(task.control_block)
                             : function != nullptr   ? function->name
                                                     : fmt::format("{:#010x}", pc);
    task.name = name;
    if (std::ranges::count(tasks_, name, &Task::name) != 0) {
        task.name += fmt::format(" #{}", tasks_.size());
    }
    running_ = tasks_.size();
    tasks_.push_back(std::move(task));
}

void Tasks::settle(Cycle now) {
    tasks_[running_].cycles += now - std::min(now, settled_until_);
    settled_until_ = std::max(now, settled_until_);

    // A scheduler's handler is on other stacks too.
    const std::uint32_t lowest = std::exchange(soc_.cpu().hart().lowest_sp, ~0U);
    if (open_traps_ == 0 || tasks_.size() == 1) {
        note_sp(lowest);
    }
}

void Tasks::note_sp(std::uint32_t sp) {
    Task& task = tasks_[running_];
    task.lowest_sp = std::min(task.lowest_sp, sp);
    task.recent_lowest_sp = std::min(task.recent_lowest_sp, sp);
}

}  // namespace pqvp::platform
