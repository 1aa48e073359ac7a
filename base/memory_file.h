#pragma once

#include <sys/mman.h>

#include <cstring>
#include <filesystem>

#include "base/descriptor.h"
#include "base/error.h"

namespace pqvp {

/// A file with no name in any folder, which child processes share.
class MemoryFile {
public:
    MemoryFile() {
        if (!file_) {
            throw InputError{"cannot make a temporary file: {}", std::strerror(errno)};
        }
    }

    [[nodiscard]] int descriptor() const { return file_.get(); }

    /// Opens it anew, at its start.
    [[nodiscard]] std::filesystem::path path() const {
        return fmt::format("/proc/self/fd/{}", file_.get());
    }

private:
    Descriptor file_{memfd_create("pqvp", MFD_CLOEXEC)};
};

}  // namespace pqvp
