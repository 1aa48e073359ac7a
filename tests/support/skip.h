#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

/// Skips a test that needs what this machine lacks. In CI, where a skip would pass unseen, it
/// fails.
#define SKIP_FOR_WANT_OF(what)                     \
    if (std::getenv("CI") != nullptr) {            \
        GTEST_FAIL() << "CI must have " << (what); \
    }                                              \
    GTEST_SKIP() << "this test needs " << (what)
