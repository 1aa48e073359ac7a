#include "platform/debug/footprint.h"

#include <algorithm>

#include "platform/debug/stack_guard.h"

namespace pqvp::platform {
namespace {

constexpr std::uint8_t paint = 0xc3;
constexpr std::uint64_t most_painted = 16 << 20;

}  // namespace

Footprint::Footprint(Soc& soc, const ElfImage& image, Tasks* tasks) : soc_{soc}, tasks_{tasks} {
    for (const Segment& segment : image.segments()) {
        code_bytes_ += segment.bytes.size();
    }
    const models::AddressRange reserved = reserved_stack(image);
    stack_.assign(std::min(reserved.size, most_painted), paint);
    stack_bottom_ = static_cast<std::uint32_t>(reserved.base + reserved.size - stack_.size());
    if (!stack_.empty() && !soc.write(stack_bottom_, stack_)) {
        stack_.clear();
    }
}

bool Footprint::used_unknown_stack() const {
    constexpr std::uint64_t reach = 2048;  // Of `la sp, __stack`, the hart notes the `auipc`.
    const std::uint64_t top = stack_bottom_ + stack_.size();
    const models::Hart& hart = soc_.cpu().hart();
    return (tasks_ == nullptr || tasks_->all().size() == 1) &&
           (hart.lowest_stack_origin < std::min<std::uint64_t>(stack_bottom_, top - reach) ||
            hart.highest_stack_origin > top + reach);
}

void Footprint::amend(RunResult& result) {
    result.extra["code_bytes"] = code_bytes_;
    result.extra["stack_bytes"] = nullptr;
    if (!stack_.empty() && !used_unknown_stack() && soc_.read(stack_bottom_, stack_)) {
        const auto lowest = std::ranges::find_if(stack_, [](auto cell) { return cell != paint; });
        result.extra["stack_bytes"] = stack_.end() - lowest;
    }
    if (tasks_ != nullptr) {
        boost::json::object& peaks = result.extra["task_stack_bytes"].emplace_object();
        for (const Tasks::Task& task : std::span{tasks_->all()}.subspan(1)) {
            peaks[task.name] = task.peak_stack();
        }
    }
}

RamGauge::RamGauge(Soc& soc)
    : soc_{soc},
      base_{soc.board().block("ram").get<std::uint32_t>("base")},
      cells_(soc.board().block("ram").get<std::size_t>("size"), paint) {
    static_cast<void>(soc.write(base_, cells_));
}

std::size_t RamGauge::peak() {
    static_cast<void>(soc_.read(base_, cells_));
    std::size_t longest = 0;
    for (std::size_t stretch = 0; const std::uint8_t cell : cells_) {
        stretch = cell == paint ? stretch + 1 : 0;
        longest = std::max(longest, stretch);
    }
    return cells_.size() - longest;
}

}  // namespace pqvp::platform
