#pragma once

#include <filesystem>
#include <functional>

#include "base/output_file.h"
#include "cosim/check/block_setup.h"
#include "cosim/check/operation.h"

namespace pqvp::cosim {

/// A replay file is JSON Lines: the setup, and then one request on each line.
inline constexpr unsigned replay_format = 1;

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
    static constexpr std::size_t largest_file = std::size_t{1} << 30;

    using FindType = std::function<const BlockType&(std::string_view name)>;

    ReplayReader(std::filesystem::path path, const FindType& find_type);

    [[nodiscard]] const BlockSetup& setup() const { return setup_; }
    std::optional<Request> next();

private:
    std::optional<std::string_view> next_line();
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    std::string text_;
    std::size_t position_ = 0;
    std::size_t line_ = 0;
    BlockSetup setup_;
};

}  // namespace pqvp::cosim
