#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace pqvp::platform {

/// One line on standard error that rewrites itself, and is gone afterwards. It shows only on a
/// terminal, and only once the work has taken half a second.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Whether update() would draw now: ask first if the text is costly to make.
    [[nodiscard]] bool due() const;

    void update(std::string_view state);
    void update(std::uint64_t done, std::uint64_t total);

    /// Removes the line until the next update. To be called before other output.
    static void erase();

private:
    std::string label_;
    std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace pqvp::platform
