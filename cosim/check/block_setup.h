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
};

}  // namespace pqvp::cosim
