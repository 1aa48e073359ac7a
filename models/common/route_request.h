#pragma once

#include <systemc>
#include <tlm>

#include "models/common/register_route.h"

namespace pqvp::models {

/// An initiator attaches this to a DMI request for one address, and those on the way fill it in. A
/// Link keeps it from strangers, so a route passes only through parts of ours.
struct RouteRequest final : tlm::tlm_extension<RouteRequest> {
    RegisterRoute route;

    [[nodiscard]] tlm::tlm_extension_base* clone() const override {
        return new RouteRequest{*this};
    }
    void copy_from(const tlm::tlm_extension_base& other) override {
        *this = dynamic_cast<const RouteRequest&>(other);
    }
};

}  // namespace pqvp::models
