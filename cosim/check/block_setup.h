#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "cosim/check/block_type.h"

namespace pqvp::cosim {

/// One accelerator as a run has it.
struct BlockSetup {
    const BlockType* type = nullptr;
    Parameters parameters;
    bool rtl = false;
    std::map<std::string, std::filesystem::path> rtl_sources;
    std::uint64_t seed = 1;  ///< That of the run, and so of the RTL's power-up values.
    std::string instance;    ///< Its name on the board. Empty if it has the name of its type.
    double tolerance = 0;  ///< The percent of the RTL's busy cycles by which the model may be off.

    [[nodiscard]] const std::string& name() const {
        return instance.empty() ? type->name : instance;
    }
};

}  // namespace pqvp::cosim
