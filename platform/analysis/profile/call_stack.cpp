#include "platform/analysis/profile/call_stack.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "platform/debug/session.h"

namespace pqvp::platform {

using models::FlowEvent;

CallStack::CallStack(Session& session, Listener& listener)
    : debug_info_{session.debug_info()}, tasks_{session.tasks()}, listener_{listener} {}

void CallStack::attach(models::Hooks& hooks) {
    hooks.on_flow.emplace_back([this](const FlowEvent& event) { follow(event); });
    hooks.leaves_function = [this](std::uint32_t from, std::uint32_t to) {
        return function_at(from, 0) != function_at(to, 0);
    };
    push({.to = debug_info_.image().entry()}, false);
}

void CallStack::follow(const FlowEvent& event) {
    using enum FlowEvent::Kind;
    if (tasks_.running() != task_ && event.kind != reset) [[unlikely]] {
        return switch_task(event);
    }
    switch (event.kind) {
        case call:
        case trap: return push(event, event.kind == trap);
        case return_:
        case trap_return: return return_to(event.to, event.kind == trap_return, event.cycle);
        case tail_call: return continue_in(event.to, event.cycle);
        case sleep: return listener_.sleep(event.cycle);
        case wake: return listener_.wake(event.cycle);
        case reset:
            unwind(event.cycle);
            untracked_ = 0;
            task_ = tasks_.running();
            waiting_frames_.clear();
            return push(event, false);
    }
}

void CallStack::push(const FlowEvent& event, bool is_trap) {
    if (frames_.size() == deepest) {
        ++untracked_;
        return;
    }
    frames_.push_back({function_at(event.to, event.to), event.from, is_trap});
    listener_.enter(frames_.back().function, event.cycle);
}

void CallStack::pop(Cycle now) {
    frames_.pop_back();
    listener_.leave(now);
}

void CallStack::switch_task(const FlowEvent& event) {
    std::vector<Frame>& left = waiting_frames_[task_] = frames_;
    left.erase(std::find_if(left.begin() + 1, left.end(), std::mem_fn(&Frame::is_trap)),
               left.end());
    unwind(event.cycle);
    untracked_ = 0;

    task_ = tasks_.running();
    frames_ = std::move(waiting_frames_[task_]);
    for (const Frame& frame : frames_) {
        listener_.reenter(frame.function, event.cycle);
    }
    if (frames_.empty()) {
        frames_.push_back({key_of_task(task_)});
        listener_.enter(key_of_task(task_), event.cycle);
        push(event, false);
    }
    continue_in(event.to, event.cycle);
}

// A longjmp returns past several frames, and a switch of stacks to a frame that is not here.
void CallStack::return_to(std::uint32_t address, bool from_trap, Cycle now) {
    if (untracked_ != 0) {
        --untracked_;
        return;
    }
    constexpr std::uint32_t longest_call = 4;
    const auto called = frames_ | std::views::drop(1) | std::views::reverse;
    const auto found = std::ranges::find_if(called, [&](const Frame& frame) {
        return from_trap ? frame.is_trap
                         : !frame.is_trap && address - frame.call_site <= longest_call;
    });
    for (auto count = found == called.end() ? 0 : found - called.begin() + 1; count > 0; --count) {
        pop(now);
    }
    continue_in(address, now);
}

void CallStack::continue_in(std::uint32_t address, Cycle now) {
    Frame& frame = frames_.back();
    const std::uint32_t function = function_at(address, frame.function);
    if (function != frame.function && untracked_ == 0) {
        frame.function = function;
        listener_.leave(now);
        listener_.enter(function, now);
    }
}

void CallStack::unwind(Cycle now) {
    while (!frames_.empty()) {
        pop(now);
    }
}

std::uint32_t CallStack::function_at(std::uint32_t address, std::uint32_t fallback) {
    Lookup& lookup = recent_lookups_[address / 2 % recent_lookups_.size()];
    if (lookup.address != address) [[unlikely]] {
        const Symbol* symbol = debug_info_.function_at(address);
        lookup = {address, symbol != nullptr ? std::optional{symbol->address} : std::nullopt};
    }
    return lookup.function.value_or(fallback);
}

std::string CallStack::name(std::uint32_t function) const {
    if (is_task(function)) {
        return "[task " + tasks_.name_of(~function / 2) + ']';
    }
    const Symbol* symbol = debug_info_.function_at(function);
    return symbol != nullptr ? symbol->name : fmt::format("{:#010x}", function);
}

}  // namespace pqvp::platform
