#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace pqvp::cosim {

/// A folder of built files, named by their recipes. Any number of processes may share it.
class Cache {
public:
    /// Works in the empty folder that it is given, and returns the file that it made there.
    using Build = std::function<std::filesystem::path(const std::filesystem::path& folder)>;

    Cache(const std::filesystem::path& folder, std::uint64_t capacity_bytes);

    /// From PQVP_CACHE_DIR, XDG_CACHE_HOME or HOME, and from PQVP_CACHE_MB.
    static Cache from_environment();

    /// The file for `recipe`, which holds all that the file depends on. If it is missing, one
    /// process builds it while the others wait, and the files used longest ago make room.
    [[nodiscard]] std::filesystem::path get(std::string_view label, std::string_view recipe,
                                            std::string_view extension, const Build& build) const;

private:
    void make(const std::filesystem::path& entry, const Build& build) const;
    void trim() const;

    std::filesystem::path folder_;
    std::uint64_t capacity_bytes_;
};

}  // namespace pqvp::cosim
