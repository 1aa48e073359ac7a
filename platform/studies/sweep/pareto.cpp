#include "platform/studies/sweep/pareto.h"

#include <algorithm>

namespace pqvp::platform {
namespace {

using Costs = std::vector<std::uint64_t>;

Costs costs_of(const Point& point, const std::vector<std::string>& parameters) {
    if (const std::optional<Area>& area = point.area) {
        return {point.cycles, area->luts, area->flip_flops, area->dsps, area->block_rams};
    }
    Costs costs{point.cycles};
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        costs.push_back(parameters[i].ends_with("divider") ? ~point.values[i] : point.values[i]);
    }
    return costs;
}

}  // namespace

void mark_pareto_front(Sweep& sweep) {
    const bool by_area = std::ranges::any_of(sweep.points, [](const Point& p) { return !!p.area; });
    std::multimap<Costs, Point*> candidates;
    for (Point& point : sweep.points) {
        if (point.ran() && point.area.has_value() == by_area) {
            candidates.emplace(costs_of(point, sweep.parameters), &point);
        }
    }
    // In this order a point can only be beaten by an earlier one, and then by one on the front.
    std::map<std::string, std::vector<const Costs*>> fronts;
    for (const auto& [costs, point] : candidates) {
        std::vector<const Costs*>& front = fronts[point->scheme];
        point->on_front = std::ranges::none_of(front, [&ours = costs](const Costs* theirs) {
            return *theirs != ours && std::ranges::equal(*theirs, ours, std::less_equal{});
        });
        if (point->on_front && (front.empty() || *front.back() != costs)) {
            front.push_back(&costs);
        }
    }
}

}  // namespace pqvp::platform
