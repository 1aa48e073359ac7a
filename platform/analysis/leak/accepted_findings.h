#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/formats/elf/debug_info.h"

namespace pqvp::platform {

/// One entry of the file that `leak --accept` takes. A finding must fit all that it names.
struct AcceptedFinding {
    std::string origin;  ///< "accepted.toml:12"
    std::string kind;
    std::string function;
    std::optional<std::string> caller;
    std::optional<int> line;
    std::string reason;

    /// The frames are innermost first.
    [[nodiscard]] bool fits(std::string_view found_kind,
                            const std::vector<SourceLocation>& frames) const;
};

/// Throws InputError with the line.
std::vector<AcceptedFinding> read_accepted_findings(const std::filesystem::path& path);

}  // namespace pqvp::platform
