#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/descriptor.h"

namespace pqvp::platform {

/// The regular files below one folder of the host. No name leads out of it, whether by "..", by
/// an absolute path or by a symbolic link. Failures throw std::system_error.
class SharedFolder {
public:
    /// With no folder, every name is refused.
    explicit SharedFolder(const std::optional<std::filesystem::path>& root);

    [[nodiscard]] Descriptor open(const std::string& name, int flags) const;
    void remove(const std::string& name) const;
    void rename(const std::string& from, const std::string& to) const;

private:
    [[nodiscard]] std::filesystem::path resolve(const std::filesystem::path& name) const;

    /// As resolve(), but a link at the end stands for itself.
    [[nodiscard]] std::filesystem::path entry(const std::filesystem::path& name) const;

    std::filesystem::path root_;
};

/// Gives the result of a system call, or throws its errno as std::system_error.
long checked(long result);

}  // namespace pqvp::platform
