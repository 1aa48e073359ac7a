// What the build found under cosim/golden and firmware/crypto.
#pragma once

#include <string_view>
#include <vector>

#include "cosim/golden/common/scheme.h"

namespace pqvp::cosim {

struct BuiltFamily {
    std::string_view name;
    std::vector<golden::Scheme> (*schemes)();
};

struct BuiltImage {
    std::string_view scheme;
    std::string_view implementation;
};

std::vector<BuiltFamily> built_families();
std::vector<BuiltImage> built_images();

}  // namespace pqvp::cosim
