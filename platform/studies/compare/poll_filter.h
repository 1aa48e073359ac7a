#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "models/cpu/observers.h"
#include "platform/studies/compare/sighting.h"

namespace pqvp::platform {

/// Passes on sightings, with each polling loop cut down to its last read. Only reads may be late.
///
/// A loop that drains a FIFO looks the same on the bus, and each of its reads counts. So the filter
/// follows each value through the hart: a poll decides a branch, and is then forgotten.
class PollFilter {
public:
    explicit PollFilter(std::function<void(const Sighting&)> pass_on)
        : pass_on_{std::move(pass_on)} {}

    /// `base` is that of its block.
    void add(const Sighting& sighting, std::uint32_t base);

    /// The instructions that have retired since the last call.
    void follow(std::span<const models::Operands> instructions);

    void flush();

private:
    /// Where the value of one read has got to.
    struct Trail {
        struct Cell {
            std::uint32_t address;
            bool is_spill;  ///< A handler or a callee saves registers whether they matter or not.
        };

        Sighting sighting;
        std::uint32_t address;
        bool is_loaded = false;
        bool is_read_again = false;
        bool is_tested = false;
        bool is_kept = false;
        std::uint32_t registers = 0;  ///< One bit for each.
        std::vector<Cell> cells;

        [[nodiscard]] bool has_ended() const;
        void follow(const models::Operands& operands);
    };

    void close_oldest_trail();
    void pass_on_all(std::deque<Sighting>& reads);

    std::function<void(const Sighting&)> pass_on_;
    std::deque<Trail> trails_;

    /// By block, the reads that were only tested, and may yet be repeated.
    std::map<std::uint32_t, std::deque<Sighting>> waiting_;
};

}  // namespace pqvp::platform
