#include "cosim/transactors/transactor.h"

#include <fmt/core.h>

namespace pqvp::cosim {

void Transactor::report(std::string_view what) {
    if (fault_.empty()) {
        fault_ = fmt::format("port {} {}", name_, what);
    }
}

void Transactor::report_violation(std::string_view violation) {
    report(fmt::format("breaks the protocol: {}", violation));
}

}  // namespace pqvp::cosim
