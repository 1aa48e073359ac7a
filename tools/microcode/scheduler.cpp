#include "tools/microcode/scheduler.h"

#include <algorithm>
#include <random>

#include "models/microcode/pipeline.h"
#include "tools/microcode/dataflow.h"

namespace pqvp::microcode {
namespace {

using Step = Pipeline::Step;

// The search places this many operations in all, however long the block is.
constexpr std::size_t search_budget = 60'000;

// A step of waiting counts as much as this many steps of the path that follows an operation.
constexpr int waiting_weight = 8;

/// What the search varies, for each operation.
struct Choice {
    int urgency;
    unsigned cluster;
};

struct Outcome {
    std::vector<unsigned> order;
    Step steps = 0;
};

class ListScheduler {
public:
    ListScheduler(const Block& block, const Datapath& datapath)
        : block_{block}, datapath_{datapath}, users_(block.size()), inputs_(block.size()) {
        for (unsigned i = 0; i < block.size(); ++i) {
            for (const Operand& operand : {block[i].a, block[i].b}) {
                if (operand.kind == Operand::Kind::operation) {
                    users_[operand.index].push_back(i);
                    ++inputs_[i];
                }
            }
        }
    }

    /// Urgency is the longest path to the end, and like operations alternate between clusters.
    [[nodiscard]] std::vector<Choice> first_choices() const {
        const Pipeline pipeline{datapath_};
        std::vector<Choice> choices(block_.size());
        unsigned products = 0;
        unsigned others = 0;
        for (std::size_t i = block_.size(); i-- > 0;) {
            int after = 0;
            for (const unsigned user : users_[i]) {
                after = std::max(after, choices[user].urgency);
            }
            unsigned& turn = block_[i].op == Op::multiply ? products : others;
            choices[i] = {after + static_cast<int>(pipeline.latency(block_[i].op)),
                          turn++ % datapath_.clusters};
        }
        return choices;
    }

    /// A result crosses the exchange if the other cluster uses it, or if it outlives the block.
    [[nodiscard]] bool is_shared(unsigned i, const std::vector<Choice>& choices) const {
        const auto elsewhere = [&](unsigned user) {
            return choices[user].cluster != choices[i].cluster;
        };
        return datapath_.clusters > 1 &&
               (block_[i].destination || std::ranges::any_of(users_[i], elsewhere));
    }

    [[nodiscard]] Outcome run(const std::vector<Choice>& choices) const {
        std::vector<Instruction> instructions;
        std::vector<unsigned> candidates;
        for (unsigned i = 0; i < block_.size(); ++i) {
            instructions.push_back({.op = block_[i].op,
                                    .cluster = static_cast<std::uint8_t>(choices[i].cluster),
                                    .shared = is_shared(i, choices)});
            if (inputs_[i] == 0) {
                candidates.push_back(i);
            }
        }

        Pipeline pipeline{datapath_};
        std::vector<unsigned> missing = inputs_;
        std::vector<Step> ready(block_.size());
        Outcome outcome;
        while (!candidates.empty()) {
            const auto start = [&](unsigned i) {
                return pipeline.earliest(instructions[i], ready[i]);
            };
            const unsigned next = least(candidates, [&](unsigned i) {
                return static_cast<int>(start(i)) * waiting_weight - choices[i].urgency;
            });
            const Step done = pipeline.issue(instructions[next], start(next));
            outcome.order.push_back(next);
            outcome.steps = std::max(outcome.steps, done);

            std::erase(candidates, next);
            for (const unsigned user : users_[next]) {
                ready[user] = std::max(ready[user], done);
                if (--missing[user] == 0) {
                    candidates.push_back(user);
                }
            }
        }
        return outcome;
    }

private:
    /// Unlike std::ranges::min, this finds each cost only once.
    template <typename Cost>
    static unsigned least(const std::vector<unsigned>& candidates, Cost cost) {
        std::pair best{std::numeric_limits<int>::max(), 0U};
        for (const unsigned candidate : candidates) {
            best = std::min(best, {cost(candidate), candidate});
        }
        return best.second;
    }

    const Block& block_;
    const Datapath& datapath_;
    std::vector<std::vector<unsigned>> users_;
    std::vector<unsigned> inputs_;
};

void mutate(std::vector<Choice>& choices, const Datapath& datapath, std::mt19937& random) {
    const unsigned spread = waiting_weight * datapath.multipliers.interval / 2;
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
        Choice& choice = choices[random() % choices.size()];
        if (datapath.clusters > 1 && random() % 2 == 0) {
            choice.cluster ^= 1;
        } else {
            const auto reach = 1 + (spread >> random() % 4);
            choice.urgency +=
                static_cast<int>(random() % (2 * reach + 1)) - static_cast<int>(reach);
        }
    }
}

}  // namespace

Schedule schedule(const Block& block, const Datapath& datapath, Effort effort) {
    const ListScheduler scheduler{block, datapath};
    std::vector<Choice> choices = scheduler.first_choices();
    Outcome best = scheduler.run(choices);

    // A hill climb that also takes equal schedules, so that it can cross a plateau.
    std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    const std::size_t tries =
        effort == Effort::loop && block.size() > 1 ? search_budget / block.size() : 0;
    for (std::size_t i = 0; i < tries; ++i) {
        std::vector<Choice> changed = choices;
        mutate(changed, datapath, random);
        if (Outcome outcome = scheduler.run(changed); outcome.steps <= best.steps) {
            choices = std::move(changed);
            best = std::move(outcome);
        }
    }

    Block placed = block;
    for (unsigned i = 0; i < placed.size(); ++i) {
        placed[i].cluster = choices[i].cluster;
        placed[i].shared = scheduler.is_shared(i, choices);
    }
    return {rearranged(placed, best.order), best.steps};
}

}  // namespace pqvp::microcode
