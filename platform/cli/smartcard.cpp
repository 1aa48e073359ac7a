// The comparison of Albrecht, Hanser, Hoeller, Pöppelmann, Virdia and Wallner, "Implementing
// RLWE-based Schemes Using an RSA Co-Processor", TCHES 2019(1).
#include <fmt/format.h>

#include <algorithm>

#include "platform/cli/command.h"
#include "platform/debug/session.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/report/table.h"
#include "platform/formats/vectors/registry.h"
#include "platform/studies/process/child.h"
#include "platform/studies/schemes/run.h"

namespace pqvp::cli {
namespace {

using namespace platform;

struct Entry {
    std::string scheme;
    std::string implementation;
    std::vector<std::uint64_t> published;  ///< For each operation, on the authors' 16-bit card.
    bool extrapolated = false;             ///< By them, or timed for an earlier form of the scheme.
};

const std::vector<Entry>& entries() {
    static const std::vector<Entry> all{
        {"kyber768cardcpa", "ks2", {3'625'718, 4'747'291, 1'420'367}},
        {"kyber768cardcpa", "ks1"},
        {"kyber768cardcpa", "ntt", {10'000'000, 14'600'000, 5'400'000}, true},
        {"kyber768cardsha3", "ks2", {14'512'691, 18'051'747, 19'702'139}},
        {"kyber768card", "ks2", {3'980'517, 5'117'996, 6'632'704}},
        {"kyber768card", "ks1"},
        {"kyber768card", "ntt"},
        {"rsa2048", "hw", {300'000, 21'200'000}, true},
        {"rsa2048", "crt", {300'000, 6'000'000}, true},
        {"newhope1024cpa", "sw", {14'700'000, 31'800'000, 15'200'000}, true},
        {"kyber768r1", "sw"},
        {"kyber768r1", "ks2"},
        {"saber", "ks2"},
        {"mlkem768", "ks2"},
        {"mldsa44", "ks2"}};
    return all;
}

/// Paints the RAM before a run. What is in use afterwards is all but the longest painted stretch,
/// which lies between the heap and the stack.
class RamGauge {
public:
    explicit RamGauge(const Board& board)
        : base_{board.block("ram").get<std::uint32_t>("base")},
          cells_(board.block("ram").get<std::size_t>("size"), paint) {}

    void prepare(Session& session) {
        // All that is loaded goes to the non-volatile memory.
        static_cast<void>(session.soc().write(base_, cells_));
    }

    std::size_t peak(Session& session) {
        static_cast<void>(session.soc().read(base_, cells_));
        std::size_t longest = 0;
        std::size_t stretch = 0;
        for (const std::uint8_t cell : cells_) {
            stretch = cell == paint ? stretch + 1 : 0;
            longest = std::max(longest, stretch);
        }
        return cells_.size() - longest;
    }

private:
    static constexpr std::uint8_t paint = 0xc3;

    std::uint32_t base_;
    Bytes cells_;
};

RunResult measure(const Entry& entry, const Board& board, const RunOptions& options) {
    const golden::Scheme& scheme = cosim::find_scheme(entry.scheme);
    RamGauge gauge{board};
    return run_scheme(
        {.scheme = scheme,
         .implementation = entry.implementation,
         .board = board,
         .options = options,
         .before = [&](Session& session) { gauge.prepare(session); },
         .after = [&](Session& session,
                      RunResult& result) { result.extra["ram"] = gauge.peak(session); }});
}

void add_rows(const Entry& entry, const RunResult& outcome, const Board& board, Table& table,
              boost::json::array& json_rows) {
    const auto ram = outcome.extra.at("ram").to_number<std::uint64_t>();
    std::size_t index = 0;
    for (const golden::Operation& operation : cosim::find_scheme(entry.scheme).operations) {
        const auto region = outcome.regions.find(operation.name);
        if (region == outcome.regions.end()) {
            continue;
        }
        const std::uint64_t cycles = region->second.max;
        const double ms = 1e3 * static_cast<double>(cycles) / static_cast<double>(board.clock_hz);
        const bool first = index == 0;
        const bool compared = index < entry.published.size();
        const std::uint64_t published = compared ? entry.published[index] : 0;
        table.add({first ? entry.scheme : "", first ? entry.implementation : "", operation.name,
                   with_commas(cycles), fmt::format("{:.1f}", ms), first ? with_commas(ram) : "",
                   compared ? with_commas(published) : "", entry.extrapolated ? "*" : ""});
        json_rows.push_back(
            {{"scheme", entry.scheme},
             {"impl", entry.implementation},
             {"operation", operation.name},
             {"cycles", cycles},
             {"milliseconds", std::stod(fmt::format("{:.3f}", ms))},
             {"peak_ram", ram},
             {"published_cycles", compared ? boost::json::value(published) : nullptr}});
        ++index;
    }
}

void smartcard(const Invocation& invocation, RunResult& result) {
    const Board board = invocation.board("smartcard");
    const RunOptions options = invocation.run_options(board);
    Table table{{"scheme", "impl", "operation", "cycles", "ms", "peak RAM", "published", ""}};
    boost::json::array json_rows;
    Progress progress{"smartcard"};
    for (std::size_t done = 0; const Entry& entry : entries()) {
        const RunResult outcome = Child{[&] { return measure(entry, board, options); }}.wait();
        result.checks.add(outcome.checks);
        if (!outcome.verdict.passed()) {
            result.verdict = outcome.verdict;
            result.verdict.message = fmt::format("{} ({}): {}", entry.scheme, entry.implementation,
                                                 outcome.verdict.message);
            return;
        }
        add_rows(entry, outcome, board, table, json_rows);
        progress.update(++done, entries().size());
    }
    Progress::erase();
    result.extra["comparison"] = json_rows;
    fmt::print(
        "{}\nPublished: Albrecht et al., TCHES 2019(1), on a 16-bit CPU; ours has 32 bits.\n"
        "* Extrapolated by them, or (NewHope) timed for the key exchange of 2016.\n",
        table.to_string());
}

}  // namespace

Command smartcard_command() {
    return {.name = "smartcard",
            .summary = "Compare lattice schemes and RSA on a smart card with the published figures",
            .example = "pqvp smartcard --set cpu.multiplier_bits=8",
            .shared_options = {"board", "set", "rtl", "engine"},
            .verifies = true,
            .run = smartcard};
}

}  // namespace pqvp::cli
