#pragma once

#include <memory>

#include "cosim/attach/wiring.h"

namespace pqvp::cosim {

/// A user's RTL, built and wired. Its owner makes a transactor for each port, takes the other pins
/// that it needs, and then calls start().
class AttachedDesign {
public:
    /// The description must outlive it. Throws InputError, with the board's line.
    AttachedDesign(const RtlDescription& description, RtlRun& run,
                   const std::vector<std::string>& other_roles = {});

    [[nodiscard]] ClockedDesign& design() const { return *design_; }
    [[nodiscard]] Wiring& wiring() { return wiring_; }
    [[nodiscard]] const std::vector<BusPort>& ports() const { return ports_; }

    /// Lists the inputs that stay 0 on standard error, and resets the design.
    void start();

private:
    const RtlDescription& description_;
    std::unique_ptr<ClockedDesign> design_;
    Wiring wiring_;
    std::vector<BusPort> ports_;
};

}  // namespace pqvp::cosim
