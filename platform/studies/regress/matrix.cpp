#include "platform/studies/regress/matrix.h"

#include "base/error.h"
#include "platform/formats/report/table.h"

namespace pqvp::platform {

std::size_t count_combinations(const std::vector<Axis>& axes, std::size_t others) {
    std::size_t count = 1;
    for (const Axis& axis : axes) {
        count *= axis.size();
        if (count + others > most_cases) {
            throw InputError{"there are more combinations than the limit of {}",
                             with_commas(most_cases)};
        }
    }
    return count;
}

std::vector<Case> combine(const Case& base, const std::vector<Axis>& axes) {
    std::vector<Case> cases(count_combinations(axes), base);
    std::size_t stride = cases.size();
    for (const Axis& axis : axes) {
        stride /= std::max<std::size_t>(axis.size(), 1);
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const auto& [label, arguments] = axis[i / stride % axis.size()];
            cases[i].name += (label.empty() || cases[i].name.empty() ? "" : "/") + label;
            cases[i].arguments.insert(cases[i].arguments.end(), arguments.begin(), arguments.end());
        }
    }
    return cases;
}

}  // namespace pqvp::platform
