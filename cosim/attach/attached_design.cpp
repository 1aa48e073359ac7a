#include "cosim/attach/attached_design.h"

#include <fmt/format.h>

namespace pqvp::cosim {
namespace {

std::unique_ptr<ClockedDesign> build_described(const RtlDescription& description, RtlRun& run) {
    try {
        return std::make_unique<ClockedDesign>(description.design, run);
    } catch (const InputError& error) {
        throw description.error_at(description.files_line, error.what());
    }
}

}  // namespace

AttachedDesign::AttachedDesign(const RtlDescription& description, RtlRun& run,
                               const std::vector<std::string>& other_roles)
    : description_{description},
      design_{build_described(description, run)},
      wiring_{description, design_->pins(), other_roles},
      ports_{wiring_.ports()} {
    design_->set_clocking(wiring_.clocking());
    for (BusPort& port : ports_) {
        port.settle = [&design = *design_] { design.eval(); };
    }
}

void AttachedDesign::start() {
    if (const std::vector<std::string> open = wiring_.open_inputs(); !open.empty()) {
        fmt::print(stderr, "pqvp: {}: these inputs stay 0: {}\n", description_.name,
                   fmt::join(open, ", "));
    }
    try {
        design_->reset();
    } catch (const InputError& error) {
        throw description_.error_at(description_.files_line, error.what());
    }
    design_->settle(ClockedDesign::off_clock);
}

}  // namespace pqvp::cosim
