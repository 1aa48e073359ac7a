#pragma once

#include <functional>

#include "base/spool.h"
#include "cosim/check/operation.h"

namespace pqvp::cosim {

/// The requests that a block's state comes from. It reaches back past the last clearing to the
/// one before, so that a wipe that leaves something behind can be shown too.
class Journal {
public:
    using Visitor = std::function<void(const Request&)>;

    void add(const Request& request);
    void for_each(const Visitor& visit);
    void for_each_since_clear(const Visitor& visit);

private:
    Spool earlier_;
    Spool current_;
};

}  // namespace pqvp::cosim
