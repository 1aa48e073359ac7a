#include <gmock/gmock.h>

#include <cstdlib>

#include <sysc/kernel/sc_externs.h>

#include "tests/support/paths.h"

int sc_main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}

int main(int argc, char** argv) {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    setenv("PQVP_CACHE_DIR", (pqvp::test::build_dir() / "plugins").c_str(), 0);
    return sc_core::sc_elab_and_sim(argc, argv);
}
