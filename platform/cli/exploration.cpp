#include "platform/cli/exploration.h"

#include <fmt/format.h>

#include "cosim/attach/description.h"
#include "platform/cli/instruments.h"
#include "platform/cli/workload.h"
#include "platform/studies/compare/tolerance.h"
#include "platform/studies/sweep/limits.h"

namespace pqvp::cli {

using namespace platform;

namespace {

/// Throws InputError for one whose figure the sweep would not measure.
std::vector<Limit> limits_of(const Invocation& invocation) {
    const bool is_timed = invocation.has("place") || invocation.has("liberty");
    std::vector<Limit> limits;
    for (const std::string& text : invocation.all("limit")) {
        const Limit& limit = limits.emplace_back(parse_limit(text));
        const std::string_view option = option_needed_by(limit);
        if (limit.name == "microseconds" && !is_timed) {
            throw InputError{"--limit microseconds needs --place or --liberty"};
        }
        if (!option.empty() && !invocation.has(option) && !(option == "area" && is_timed)) {
            throw InputError{"--limit {} needs --{}", limit.name, option};
        }
    }
    return limits;
}

std::uint64_t divider_of(const Instance& block) {
    const auto found = std::ranges::find(block.settings, "clock_divider", &Parameter::name);
    return block.user_rtl                  ? block.user_rtl->clock_divider
           : found != block.settings.end() ? found->value
                                           : 1;
}

bool lacks_cpu_rtl(const Board& board) {
    const Instance& cpu = board.instance("cpu");
    return !cpu.user_rtl && cpu.core.name != models::CoreDescription::own_name;
}

}  // namespace

Exploration::Exploration(const Invocation& invocation)
    : invocation_{invocation}, plan_{invocation} {
    sweep = plan_.sweep();
    sweep.limits = limits_of(invocation);
}

void Exploration::run_on_models(const ResultsFolder& folder) {
    std::vector<std::vector<Case>> runs;
    for (std::size_t i = 0; i < sweep.points.size(); ++i) {
        Point& point = sweep.points[i];
        point.note = plan_.isa_misfit(point);
        runs.push_back(point.note.empty() ? plan_.runs_of(i) : std::vector<Case>{});
        for (Case& one : runs.back()) {
            if (invocation_.has("html")) {
                one.add("--profile", "callgrind.out");  // Its report then has the utilisation.
            }
        }
    }
    const std::vector<Measured> results = measure(runs, folder);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Measured& measured = results[i];
        Point& point = sweep.points[i];
        usage_.push_back(measured.usage);
        if (runs[i].empty()) {
            point.ending = Ending::error;
            continue;
        }
        point.ending = measured.ending;
        point.note = measured.message;
        if (measured.culprit != 0) {
            point.command = plan_.runs_of(i)[measured.culprit].command_line("pqvp");
        }
        if (point.ending == Ending::error && !plan_.is_illegal(point)) {
            throw InputError{"{}: {}", point.command, point.note};
        }
        if (point.ran()) {
            enter_cycles(point, measured);
        }
    }
}

void Exploration::add_area() {
    std::vector<Instance> blocks;
    std::vector<Point*> owners;
    for (Point& point : sweep.points) {
        if (point.ran()) {
            const Board board = plan_.board_at(point);
            if (lacks_cpu_rtl(board) && plan_.varied_blocks().contains("cpu")) {
                point.note = "pqvp has no RTL of the core " + board.instance("cpu").core.name;
                continue;
            }
            for (const std::string& name : blocks_of(point, board)) {
                blocks.push_back(board.instance(name));
                owners.push_back(&point);
            }
            if (owners.empty() || owners.back() != &point) {
                point.area.emplace();
            }
        }
    }
    const std::vector<Synthesis> results = synthesize(blocks, synthesis_);
    for (std::size_t i = 0; i < results.size(); ++i) {
        Point& point = *owners[i];
        std::optional<Area> area = results[i].area;
        point.note = results[i].problem.empty() ? point.note : results[i].problem;
        if (area) {
            area->divide_clock(divider_of(blocks[i]));
        }
        if (!area || i == 0 || &point != owners[i - 1]) {
            point.area = area;
        } else if (point.area) {
            *point.area += *area;
        }
    }
}

void Exploration::confirm(const ResultsFolder& folder) {
    std::vector<std::vector<Case>> runs;
    std::vector<Point*> points;
    std::set<std::string> ever_swapped;
    for (std::size_t i = 0; i < sweep.points.size(); ++i) {
        Point& point = sweep.points[i];
        if (!point.on_front && (!point.ran() || synthesis_.rtl_sources.empty())) {
            continue;
        }
        checks.add({"cycle count", "the RTL", 0, "--confirm: no point has a model to swap"});
        if (const std::set<std::string> swapped = swapped_at(point); !swapped.empty()) {
            points.push_back(&point);
            runs.push_back(with_rtl(plan_.runs_of(i), swapped));
            ever_swapped.insert(swapped.begin(), swapped.end());
        }
    }
    for (const auto& [block, source] : synthesis_.rtl_sources) {
        if (!points.empty() && !ever_swapped.contains(block)) {
            throw InputError{"--rtl-source: no scheme of the sweep uses {}", block};
        }
    }
    const std::vector<Measured> results = measure(runs, folder);
    for (std::size_t i = 0; i < results.size(); ++i) {
        enter_confirmation(*points[i], results[i],
                           runs[i][results[i].culprit].command_line("pqvp"));
    }
}

std::vector<Exploration::Measured> Exploration::measure(const std::vector<std::vector<Case>>& runs,
                                                        const ResultsFolder& folder) {
    std::vector<Case> cases;
    for (const std::vector<Case>& of_point : runs) {
        std::ranges::copy(of_point, std::back_inserter(cases));
    }
    const std::vector<CaseResult> results = run_cases(cases, folder, runner_options(invocation_));
    std::vector<Measured> points;
    auto result = results.begin();
    for (const std::vector<Case>& of_point : runs) {
        Measured& sum = points.emplace_back();
        for (std::size_t i = 0; i < of_point.size(); ++i, ++result) {
            if (sum.ending == Ending::pass && !result->passed()) {
                sum = {result->ending, result->message, i};
            }
            add_report(sum, result->report, of_point[i].runs_elf());
        }
    }
    return points;
}

void Exploration::add_report(Measured& sum, const RunResult& report, bool is_elf) {
    checks.add(report.checks);
    if (is_elf && report.verdict.firmware_status) {
        checks.add(exit_code_check(1));
    }
    add_passes(sum.regions, report, is_elf);
    if (const boost::json::value* utilisation = report.extra.if_contains("utilisation")) {
        sum.utilisation.add(*utilisation);
    }
    for (const auto& [name, block] : report.blocks) {
        sum.usage.present.insert(name);
        if (block.operations > 0 || block.transfers > 0) {
            sum.usage.used.insert(name);
        }
        if (block.impl == "rtl") {
            sum.usage.rtl.insert(name);
        }
    }
}

void Exploration::enter_cycles(Point& point, const Measured& measured) const {
    point.regions = measured.regions;
    point.utilisation = measured.utilisation;
    std::erase_if(point.utilisation.regions,
                  [&](const auto& region) { return !point.regions.contains(region.first); });
    for (const std::string& name : plan_.counted_regions(point)) {
        if (!point.regions.contains(name)) {
            throw InputError{"--region: {} never passes through {}", point.scheme, name};
        }
        point.cycles += point.regions[name].max;
        point.best_cycles += point.regions[name].min;
        point.mean_cycles += mean_of(point.regions[name]);
    }
}

void Exploration::enter_confirmation(Point& point, const Measured& measured,
                                     const std::string& command) {
    if (measured.ending == Ending::pass) {
        Point with_rtl{.scheme = point.scheme};
        enter_cycles(with_rtl, measured);
        point.rtl_cycles = with_rtl.cycles;
        checks.add({"cycle count", "the RTL", 1});
        const std::set<std::string> swapped = swapped_at(point);
        const Board board = plan_.board_at(point);
        point.tolerance =
            Tolerances{board, swapped, invocation_.decimal("tolerance")}.of_span(swapped).percent;
    } else if (measured.ending == Ending::error) {
        throw InputError{"{}: {}", command, measured.message};
    } else if (measured.ending != Ending::skipped) {
        point.ending = Ending::fail;
        point.note = "with RTL: " + measured.message;
        point.command = command;
    }
}

std::vector<Case> Exploration::with_rtl(std::vector<Case> runs,
                                        const std::set<std::string>& blocks) const {
    for (Case& one : runs) {
        one.name += "/rtl";
        one.add("--rtl", fmt::to_string(fmt::join(blocks, ",")));
        for (const auto& [block, source] : synthesis_.rtl_sources) {
            if (blocks.contains(block)) {
                one.add("--rtl-source", block + '=' + absolute(source).string());
            }
        }
    }
    return runs;
}

const Exploration::Usage& Exploration::usage_of(const Point& point) const {
    return usage_[&point - sweep.points.data()];
}

std::set<std::string> Exploration::blocks_of(const Point& point, const Board& board) const {
    std::set<std::string> blocks = usage_of(point).used;
    for (const std::string& name : plan_.varied_blocks()) {
        if (board.has(name) && board.instance(name).has_rtl()) {
            blocks.insert(name);
        }
    }
    return blocks;
}

std::set<std::string> Exploration::swapped_at(const Point& point) const {
    const Board board = plan_.board_at(point);
    const Usage& usage = usage_of(point);
    const auto is_pointless = [&](const std::string& block) {
        return !board.has(block) || usage.rtl.contains(block) ||
               plan_.rtl_blocks().contains(block) ||
               (usage.present.contains(block) && !usage.used.contains(block)) ||
               (block == "cpu" && lacks_cpu_rtl(board));
    };
    std::set<std::string> blocks = blocks_of(point, board);
    for (const auto& [block, source] : synthesis_.rtl_sources) {
        blocks.insert(block);
    }
    std::erase_if(blocks, is_pointless);
    if (blocks.empty() && !is_pointless("cpu")) {
        blocks.insert("cpu");
    }
    return blocks;
}

}  // namespace pqvp::cli
