#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "cosim/rtl/plugin/manifest.h"

namespace pqvp::cosim {

/// A folder of built files, named by their recipes. Any number of processes may share it.
class Cache {
public:
    /// Works in the empty folder that it is given, and makes one file there.
    using Build = std::function<Product(const std::filesystem::path& folder)>;

    Cache(const std::filesystem::path& folder, std::uint64_t capacity_bytes);

    /// From PQVP_CACHE_DIR, XDG_CACHE_HOME or HOME, and from PQVP_CACHE_MB.
    static Cache from_environment();

    /// The file for `recipe`. If it is missing or damaged, or a file that its build read has
    /// changed, one process builds it while the others wait. The files used longest ago make room.
    [[nodiscard]] std::filesystem::path get(std::string_view label, std::string_view recipe,
                                            std::string_view extension, const Build& build) const;

private:
    void make(const std::filesystem::path& entry, const Build& build) const;
    void trim() const;

    std::filesystem::path folder_;
    std::uint64_t capacity_bytes_;
};

}  // namespace pqvp::cosim
