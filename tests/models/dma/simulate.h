#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "plain_parts.h"

namespace pqvp::models {

/// Runs `script` on a thread, to its end.
inline void simulate(const std::function<void()>& script) {
    bool ended = false;
    sc_core::sc_spawn([&] {
        script();
        ended = true;
        sc_core::sc_pause();
    });
    sc_core::sc_start(100, sc_core::SC_MS);
    EXPECT_TRUE(ended);
}

}  // namespace pqvp::models
