#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace pqvp::platform {

/// Reads one of our TOML formats: keys in any letter case, a `format` number, and errors by line.
class TomlFile {
public:
    using Visitor = std::function<void(const std::string& key, const toml::node& value)>;

    /// Calls `use` with the file's top table. An InputError from it gets the file's name in front,
    /// and the line that was visited last.
    static void read(const std::filesystem::path& path, std::string_view text,
                     std::string_view kind, std::uint64_t format,
                     const std::function<void(TomlFile&, const toml::table&)>& use);

    /// Gives each key in lower case.
    void for_each_key(const toml::table& table, const Visitor& visit);

    /// Gives each element of an array, or else the value itself.
    void for_each_value(const toml::node& node,
                        const std::function<void(const toml::node&)>& visit);

    void blame(const toml::node& node) { line_ = node.source().begin.line; }
    void blame(unsigned line) { line_ = line; }
    void blame_whole_file() { line_ = 0; }

private:
    toml::table parse(std::string_view text);
    void check_format(const toml::table& table, std::string_view kind, std::uint64_t format);

    unsigned line_ = 0;
};

// Each of these throws InputError for a value of another type.
std::uint64_t to_number(const toml::node& node);
double to_decimal(const toml::node& node);
bool to_flag(const toml::node& node);
std::string to_text(const toml::node& node);
const toml::table& to_table(const toml::node& node);

}  // namespace pqvp::platform
