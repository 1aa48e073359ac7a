#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/formats/elf/debug_info.h"

namespace pqvp::platform {

class Soc;

/// Reads the kernel's lists in the firmware's memory. A task is known by its control block.
class FreeRtos {
public:
    struct Listed {
        std::uint32_t task;
        std::string_view state;
    };

    /// Nothing unless the firmware has the kernel, built with -g.
    static std::optional<FreeRtos> find(Soc& soc, const DebugInfo& debug_info);

    [[nodiscard]] std::vector<Listed> tasks() const;

    /// The task that the scheduler has chosen.
    [[nodiscard]] std::uint32_t chosen() const;

    [[nodiscard]] std::string name_of(std::uint32_t task) const;

    /// The frame from which the task starts or goes on. Its first word is the pc.
    [[nodiscard]] std::uint32_t frame_of(std::uint32_t task) const { return word_at(task); }
    [[nodiscard]] std::uint32_t word_at(std::uint32_t address) const;

    /// Whether the return at `pc` enters the first task, as it does in the place of an `mret`.
    [[nodiscard]] bool starts_scheduler(std::uint32_t pc) const;

private:
    /// Which the kernel's configuration decides.
    struct Layout {
        DebugInfo::Member list_end, next_item, owner, name;
    };

    FreeRtos(Soc& soc, const DebugInfo& debug_info, Layout layout);

    void add_list(std::uint32_t list, std::string_view state, std::vector<Listed>& tasks) const;

    Soc* soc_;
    const DebugInfo* debug_info_;
    Layout layout_;
    std::uint32_t current_task_;  ///< The address of the kernel's variable.
};

}  // namespace pqvp::platform
