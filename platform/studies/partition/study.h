#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/common/cycle.h"
#include "platform/formats/html/page.h"
#include "platform/formats/report/run_result.h"

namespace pqvp::platform {

/// One operation of one scheme, in software and with accelerators.
struct Partition {
    std::string scheme;
    std::string operation;

    Cycles software = 0;
    std::vector<std::pair<std::string, Cycles>> functions;  ///< Of the software, the busiest first.

    // The accelerated operation. These three sum to its cycles.
    Cycles cpu = 0;
    Cycles transfers = 0;                  ///< Register accesses, and waiting for DMA.
    std::map<std::string, Cycles> blocks;  ///< Waiting for each.

    [[nodiscard]] Cycles accelerated() const;

    /// The share of the software's cycles that the CPU no longer spends computing.
    [[nodiscard]] double offloaded() const;
    [[nodiscard]] double accelerator_speedup() const;
    [[nodiscard]] double speedup() const;

    /// The speed-up if blocks and transfers took no time.
    [[nodiscard]] double amdahl_limit() const;
};

/// What moving schemes into hardware gains.
class Study {
public:
    /// Both results must hold a profile.
    void add(const std::string& scheme, const RunResult& software, const RunResult& accelerated);

    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] boost::json::object to_json() const;
    void add_to(HtmlPage& page) const;

private:
    /// From 1, among the schemes that have this operation.
    [[nodiscard]] std::size_t rank(const Partition& row, bool accelerated) const;
    [[nodiscard]] std::vector<std::pair<std::string, Table>> tables() const;

    std::vector<Partition> rows_;
};

}  // namespace pqvp::platform
