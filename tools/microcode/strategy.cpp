#include "tools/microcode/strategy.h"

namespace pqvp::microcode {

Strategy optimal_strategy(unsigned isogenies, unsigned multiply, unsigned map) {
    std::vector<unsigned> splits(isogenies + 1);
    std::vector<unsigned long> costs(isogenies + 1);
    for (unsigned n = 2; n <= isogenies; ++n) {
        for (unsigned m = 1; m < n; ++m) {
            const unsigned long cost =
                costs[n - m] + costs[m] + 1UL * m * multiply + 1UL * (n - m) * map;
            if (m == 1 || cost < costs[n]) {
                costs[n] = cost;
                splits[n] = m;
            }
        }
    }
    return {std::move(splits), costs.back()};
}

}  // namespace pqvp::microcode
