#pragma once

#include <set>
#include <string>
#include <vector>

#include "platform/cli/batch_options.h"
#include "platform/cli/sweep_plan.h"

namespace pqvp::cli {

/// Takes a sweep through its stages.
class Exploration {
public:
    explicit Exploration(const Invocation& invocation);
    void run_on_models(const platform::ResultsFolder& folder);
    void add_area();

    /// Runs the front with RTL. The user's own RTL runs at every point, since each builds it anew.
    void confirm(const platform::ResultsFolder& folder);

    platform::Sweep sweep;
    platform::Checks checks;

private:
    /// The blocks that a point's runs report on.
    struct Usage {
        std::set<std::string> used;
        std::set<std::string> present;
        std::set<std::string> rtl;
    };

    /// The runs of one point together. Its ending is that of the first that did not pass.
    struct Measured {
        platform::Ending ending = platform::Ending::pass;
        std::string message;
        std::size_t culprit = 0;
        platform::Spreads regions;
        platform::Utilisation utilisation;
        Usage usage;
    };

    std::vector<Measured> measure(const std::vector<std::vector<platform::Case>>& runs,
                                  const platform::ResultsFolder& folder);
    void add_report(Measured& sum, const platform::RunResult& report, bool is_elf);
    void enter_cycles(platform::Point& point, const Measured& measured) const;
    void enter_confirmation(platform::Point& point, const Measured& measured,
                            const std::string& command);
    [[nodiscard]] std::vector<platform::Case> with_rtl(std::vector<platform::Case> runs,
                                                       const std::set<std::string>& blocks) const;
    [[nodiscard]] const Usage& usage_of(const platform::Point& point) const;

    /// The accelerators that it uses, and the blocks that are varied.
    [[nodiscard]] std::set<std::string> blocks_of(const platform::Point& point,
                                                  const platform::Board& board) const;

    /// Its blocks and those of --rtl-source, or else the CPU. It leaves out accelerators that would
    /// stand idle, and what was RTL in the first run too.
    [[nodiscard]] std::set<std::string> swapped_at(const platform::Point& point) const;

    const Invocation& invocation_;
    SweepPlan plan_;
    platform::SynthesisOptions synthesis_ = synthesis_options(invocation_, invocation_.board());
    std::vector<Usage> usage_;  ///< By point.
};

}  // namespace pqvp::cli
