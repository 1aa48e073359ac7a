#pragma once

#include <filesystem>
#include <functional>

#include "base/output_file.h"
#include "cosim/check/block_setup.h"
#include "cosim/check/operation.h"
#include "cosim/check/replay_lines.h"

namespace pqvp::cosim {

class ReplayWriter {
public:
    /// Throws InputError if the file cannot be written.
    ReplayWriter(const std::filesystem::path& path, const BlockSetup& setup,
                 std::string_view failure);

    void add(const Request& request);
    void commit() { file_.commit(); }

private:
    const regs::Layout& layout_;
    OutputFile file_;
};

/// Every mistake in the file throws InputError, with its line.
class ReplayReader {
public:
    using FindType = std::function<const BlockType&(std::string_view name)>;

    ReplayReader(ReplayLines lines, const FindType& find_type);

    [[nodiscard]] const BlockSetup& setup() const { return setup_; }
    std::optional<Request> next();

private:
    ReplayLines lines_;
    BlockSetup setup_;
};

}  // namespace pqvp::cosim
