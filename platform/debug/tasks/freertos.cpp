#include "platform/debug/tasks/freertos.h"

#include <algorithm>
#include <array>
#include <utility>

#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

/// A list that the firmware has damaged, or is changing just now, may have no end.
constexpr std::size_t longest_list = 1000;

/// Each variable is one list, or an array of them.
constexpr auto kernel_lists = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"pxReadyTasksLists", "ready"},
    {"xPendingReadyList", "ready"},
    {"xDelayedTaskList1", "blocked"},
    {"xDelayedTaskList2", "blocked"},
    {"xSuspendedTaskList", "suspended, or blocked with no time limit"},
    {"xTasksWaitingTermination", "deleted"},
});

}  // namespace

std::optional<FreeRtos> FreeRtos::find(Soc& soc, const DebugInfo& debug_info) {
    if (debug_info.find_symbol("pxCurrentTCB") == nullptr) {
        return std::nullopt;
    }
    const auto list_end = debug_info.find_member("xLIST", "xListEnd");
    const auto next_item = debug_info.find_member("xLIST_ITEM", "pxNext");
    const auto owner = debug_info.find_member("xLIST_ITEM", "pvOwner");
    const auto name = debug_info.find_member("tskTaskControlBlock", "pcTaskName");
    if (!list_end || !next_item || !owner || !name) {
        return std::nullopt;
    }
    return FreeRtos{soc, debug_info, {*list_end, *next_item, *owner, *name}};
}

FreeRtos::FreeRtos(Soc& soc, const DebugInfo& debug_info, Layout layout)
    : soc_{&soc},
      debug_info_{&debug_info},
      layout_{layout},
      current_task_{debug_info.find_symbol("pxCurrentTCB")->address} {}

std::vector<FreeRtos::Listed> FreeRtos::tasks() const {
    std::vector<Listed> tasks;
    const std::uint32_t list_size = layout_.list_end.struct_size;
    for (const auto& [variable, state] : kernel_lists) {
        if (const Symbol* lists = debug_info_->find_symbol(variable)) {
            for (std::uint32_t offset = 0; offset < lists->size; offset += list_size) {
                add_list(lists->address + offset, state, tasks);
            }
        }
    }
    return tasks;
}

void FreeRtos::add_list(std::uint32_t list, std::string_view state,
                        std::vector<Listed>& tasks) const {
    const std::uint32_t end = list + layout_.list_end.offset;
    std::uint32_t item = word_at(end + layout_.next_item.offset);
    for (std::size_t count = 0; item != end && item != 0 && count < longest_list; ++count) {
        const std::uint32_t task = word_at(item + layout_.owner.offset);
        if (task != 0 && std::ranges::count(tasks, task, &Listed::task) == 0) {
            tasks.push_back({task, state});
        }
        item = word_at(item + layout_.next_item.offset);
    }
}

std::uint32_t FreeRtos::chosen() const {
    return word_at(current_task_);
}

std::string FreeRtos::name_of(std::uint32_t task) const {
    Bytes name(layout_.name.size);
    static_cast<void>(soc_->read(task + layout_.name.offset, name));
    return {name.begin(), std::ranges::find(name, 0)};
}

std::uint32_t FreeRtos::word_at(std::uint32_t address) const {
    return soc_->read_word(address).value_or(0);
}

bool FreeRtos::starts_scheduler(std::uint32_t pc) const {
    const Symbol* function = debug_info_->function_at(pc);
    return function != nullptr && function->name == "xPortStartFirstTask";
}

}  // namespace pqvp::platform
