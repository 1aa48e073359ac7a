#include "cosim/attach/attached_design.h"

#include <fmt/format.h>

#include "cosim/attach/pin_names.h"

namespace pqvp::cosim {
namespace {

using Mentions = std::vector<RtlDescription::Mention>;

std::unique_ptr<ClockedDesign> build_described(const RtlDescription& description, RtlRun& run) {
    try {
        return std::make_unique<ClockedDesign>(description.design, run);
    } catch (const InputError& error) {
        throw description.error_in_sources(error);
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
    for (const RtlDescription::Mention& reset : description_.resets.value_or(Mentions{})) {
        if (!reset.is_active_low && looks_active_low({.name = reset.name.c_str()})) {
            fmt::print(stderr, "pqvp: {}: {} is driven as active high; if it is not, say reset_n\n",
                       description_.name, reset.name);
        }
    }
    try {
        design_->reset();
    } catch (const InputError& error) {
        throw description_.error_in_sources(error);
    }
    design_->settle(ClockedDesign::off_clock);
}

}  // namespace pqvp::cosim
