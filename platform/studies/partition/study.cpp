#include "platform/studies/partition/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>
#include <span>

#include "platform/soc/regions.h"

namespace pqvp::platform {
namespace {

namespace json = boost::json;
using CyclesByName = std::map<std::string, Cycles>;

double ratio(Cycles dividend, Cycles divisor) {
    return static_cast<double>(dividend) / static_cast<double>(std::max<Cycles>(divisor, 1));
}

Cycles sum_of(const auto& parts) {
    Cycles sum = 0;
    for (const auto& [name, cycles] : parts) {
        sum += cycles;
    }
    return sum;
}

json::object profiled_regions(const RunResult& result) {
    return result.extra.at("profile").at("regions").as_object();
}

Partition partition_of(const json::value& software, const json::value& accelerated) {
    Partition row;
    const auto functions = json::value_to<CyclesByName>(software.at("functions"));
    row.functions.assign(functions.begin(), functions.end());
    std::ranges::stable_sort(row.functions, std::greater{},
                             &std::pair<std::string, Cycles>::second);
    row.software = sum_of(functions) + sum_of(json::value_to<CyclesByName>(software.at("waits")));

    const Cycles running = sum_of(json::value_to<CyclesByName>(accelerated.at("functions")));
    const Cycles accesses =
        std::min(running, accelerated.at("register_accesses").to_number<Cycles>());
    row.cpu = running - accesses;
    row.blocks = json::value_to<CyclesByName>(accelerated.at("waits"));
    row.transfers = accesses + row.blocks["dma"];
    row.blocks.erase("dma");
    return row;
}

std::string top_shares(const Partition& row) {
    constexpr std::size_t shown = 4;
    std::vector<std::string> shares;
    for (const auto& [name, cycles] :
         std::span{row.functions}.first(std::min(shown, row.functions.size()))) {
        shares.push_back(fmt::format("{} {:.0f}%", name, 100 * ratio(cycles, row.software)));
    }
    return fmt::to_string(fmt::join(shares, ", "));
}

std::string block_cycles(const Partition& row) {
    std::vector<std::string> parts;
    for (const auto& [name, cycles] : row.blocks) {
        parts.push_back(name + " " + with_commas(cycles));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

Cycles Partition::accelerated() const {
    return cpu + transfers + sum_of(blocks);
}

double Partition::offloaded() const {
    return 1 - ratio(cpu, software);
}

double Partition::accelerator_speedup() const {
    return ratio(software - std::min(software, cpu), accelerated() - cpu);
}

double Partition::speedup() const {
    return ratio(software, accelerated());
}

double Partition::amdahl_limit() const {
    return ratio(software, cpu);
}

void Study::add(const std::string& scheme, const RunResult& software,
                const RunResult& accelerated) {
    const json::object before = profiled_regions(software);
    const json::object after = profiled_regions(accelerated);
    for (unsigned region = 0; region < Mark::region_count; ++region) {
        const std::string name = region_name(region);
        if (before.contains(name) && after.contains(name)) {
            Partition& row = rows_.emplace_back(partition_of(before.at(name), after.at(name)));
            row.scheme = scheme;
            row.operation = name;
        }
    }
}

std::size_t Study::rank(const Partition& row, bool accelerated) const {
    return 1 + std::ranges::count_if(rows_, [&](const Partition& other) {
               return other.operation == row.operation &&
                      (accelerated ? other.accelerated() < row.accelerated()
                                   : other.software < row.software);
           });
}

std::vector<std::pair<std::string, Table>> Study::tables() const {
    Table gains{{"scheme", "operation", "sw cycles", "hw cycles", "offloaded", "accelerator",
                 "total", "Amdahl", "rank sw", "rank hw"}};
    Table software{{"scheme", "operation", "busiest functions"}};
    Table accelerated{{"scheme", "operation", "CPU", "transfers", "waiting for blocks"}};
    const auto times = [](double factor) { return fmt::format("{:.1f}x", factor); };
    for (const Partition& row : rows_) {
        gains.add({row.scheme, row.operation, with_commas(row.software),
                   with_commas(row.accelerated()), fmt::format("{:.2f}%", 100 * row.offloaded()),
                   times(row.accelerator_speedup()), times(row.speedup()),
                   times(row.amdahl_limit()), std::to_string(rank(row, false)),
                   std::to_string(rank(row, true))});
        software.add({row.scheme, row.operation, top_shares(row)});
        accelerated.add({row.scheme, row.operation, with_commas(row.cpu),
                         with_commas(row.transfers), block_cycles(row)});
    }
    return {{"Where the software's cycles go", software},
            {"Where the cycles go with accelerators", accelerated},
            {"Speed-ups", gains}};
}

std::string Study::to_text() const {
    std::vector<std::string> sections;
    for (const auto& [title, table] : tables()) {
        sections.push_back(title + "\n\n" + table.to_string());
    }
    return fmt::to_string(fmt::join(sections, "\n"));
}

json::object Study::to_json() const {
    json::object schemes;
    for (const Partition& row : rows_) {
        json::value& operations = schemes.emplace(row.scheme, json::object{}).first->value();
        operations.as_object()[row.operation] = json::object{
            {"sw_cycles", row.software},
            {"hw_cycles", row.accelerated()},
            {"sw_functions",
             json::value_from(CyclesByName{row.functions.begin(), row.functions.end()})},
            {"cpu_cycles", row.cpu},
            {"transfer_cycles", row.transfers},
            {"block_cycles", json::value_from(row.blocks)},
            {"offloaded", row.offloaded()},
            {"accelerator_speedup", row.accelerator_speedup()},
            {"speedup", row.speedup()},
            {"amdahl_limit", row.amdahl_limit()},
            {"sw_rank", rank(row, false)},
            {"hw_rank", rank(row, true)}};
    }
    return schemes;
}

void Study::add_to(HtmlPage& page) const {
    std::map<unsigned, json::array> bars;
    for (const Partition& row : rows_) {
        json::object parts{{"CPU", row.cpu}, {"transfers", row.transfers}};
        parts.insert(row.blocks.begin(), row.blocks.end());
        bars[region_number(row.operation)].push_back(
            json::array{fmt::format("{} ({:.0f}x)", row.scheme, row.speedup()), parts});
    }
    for (const auto& [region, rows] : bars) {
        page.heading(region_name(region) + ", with accelerators");
        page.widget("bars", rows);
    }
    for (const auto& [title, table] : tables()) {
        page.heading(title);
        page.table(table);
    }
}

}  // namespace pqvp::platform
