#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/files.h"
#include "tests/support/paths.h"

namespace pqvp::test {

/// Replaces the first `before` in a file.
struct Edit {
    std::string file;
    std::string before;
    std::string after;
};

/// A copy of a block's RTL, with a planted change. The file may be a common one too.
class EditedRtl {
public:
    EditedRtl(std::string block, const std::vector<Edit>& edits) : block_{std::move(block)} {
        std::filesystem::copy(source_dir() / "rtl" / block_, copy_.path());
        for (const Edit& edit : edits) {
            apply(edit);
        }
    }

    void apply(const Edit& edit) const {
        const auto& [file, before, after] = edit;
        const bool is_own = std::filesystem::exists(copy_ / file);
        std::string text =
            read_file(is_own ? copy_ / file : source_dir() / "rtl/common" / file, 1U << 20);
        if (text.find(before) == std::string::npos) {
            throw std::logic_error{file + " no longer holds: " + before};
        }
        write_file(copy_ / file, text.replace(text.find(before), before.size(), after));
    }

    [[nodiscard]] const std::filesystem::path& path() const { return copy_.path(); }

    /// The value for --rtl-source.
    [[nodiscard]] std::string option() const { return block_ + "=" + path().string(); }

private:
    std::string block_;
    ScratchDir copy_;
};

}  // namespace pqvp::test
