#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"

namespace boost::json {
class object;
class value;
}  // namespace boost::json

namespace pqvp::cosim {

/// A replay file is JSON Lines: a heading, and then one step on each line.
inline constexpr unsigned replay_format = 1;

/// The lines of a replay file. Every mistake in it throws InputError, with its line.
class ReplayLines {
public:
    static constexpr std::size_t largest_file = std::size_t{1} << 30;

    explicit ReplayLines(std::filesystem::path path);

    /// Whether its steps are accesses to a user's model and RTL, and not an accelerator's requests.
    [[nodiscard]] bool is_of_pair() const { return is_of_pair_; }

    /// What `parse` makes of the next line, or nothing at the end. There is always a first.
    auto parse_next(const auto& parse) {
        const std::optional<std::string_view> line = next();
        try {
            return line ? std::optional{parse(*line)} : std::nullopt;
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

private:
    std::optional<std::string_view> next();
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    std::string text_;
    std::size_t position_ = 0;
    std::size_t line_ = 0;
    bool is_of_pair_ = false;
};

/// For those that parse a line. Each throws InputError.
namespace replay_json {

boost::json::object parse_line(std::string_view line, const std::vector<std::string>& keys);
std::uint64_t as_number(std::string_view key, const boost::json::value& value, std::uint64_t max);
std::string_view as_text(std::string_view key, const boost::json::value& value);
const boost::json::object& as_object(std::string_view key, const boost::json::value& value);
[[noreturn]] void wrong_type(std::string_view key, std::string_view wanted);

}  // namespace replay_json
}  // namespace pqvp::cosim
