#pragma once

#include <string>
#include <vector>

#include "platform/studies/regress/case.h"

namespace pqvp::platform {

struct Suite {
    std::string name;
    std::vector<Case> cases;
};

/// A built-in suite by its name, or a TOML file. Throws InputError, which names the line.
Suite load_suite(const std::string& name_or_path);

}  // namespace pqvp::platform
