#include "platform/analysis/leak/accepted_findings.h"

#include <algorithm>

#include "base/files.h"
#include "base/names.h"
#include "platform/formats/toml/toml_file.h"

namespace pqvp::platform {
namespace {

constexpr std::uint64_t accepted_format = 1;
constexpr std::size_t largest_accepted_file = 1 << 20;

/// GCC names its copies of a function as in `f.constprop.0`.
bool is_named(const SourceLocation& frame, const std::string& function) {
    return frame.function == function || frame.function.starts_with(function + '.');
}

std::string to_kind(const toml::node& node) {
    const std::vector<std::string> kinds{"branch",     "address", "division", "register",
                                         "descriptor", "time",    "error",    "assertion"};
    std::string kind = lower_case(to_text(node));
    if (std::ranges::count(kinds, kind) == 0) {
        throw InputError{"{}", unknown_name("kind", kind, kinds)};
    }
    return kind;
}

AcceptedFinding read_entry(TomlFile& file, const toml::node& table) {
    AcceptedFinding entry;
    file.for_each_key(to_table(table), [&](const std::string& key, const toml::node& value) {
        if (key == "kind") {
            entry.kind = to_kind(value);
        } else if (key == "function") {
            entry.function = to_text(value);
        } else if (key == "caller") {
            entry.caller = to_text(value);
        } else if (key == "line") {
            entry.line = static_cast<int>(to_number(value));
        } else if (key == "reason") {
            entry.reason = to_text(value);
        } else {
            throw InputError{
                "{}", unknown_name("key", key, {"kind", "function", "caller", "line", "reason"})};
        }
    });
    file.blame(table);
    if (entry.kind.empty() || entry.function.empty() || entry.reason.empty()) {
        throw InputError{"an accepted finding needs `kind`, `function` and `reason`"};
    }
    return entry;
}

}  // namespace

bool AcceptedFinding::fits(std::string_view found_kind,
                           const std::vector<SourceLocation>& frames) const {
    const auto is_caller = [this](const SourceLocation& frame) { return is_named(frame, *caller); };
    return found_kind == kind && is_named(frames.front(), function) &&
           line.value_or(frames.front().line) == frames.front().line &&
           (!caller || std::any_of(frames.begin() + 1, frames.end(), is_caller));
}

std::vector<AcceptedFinding> read_accepted_findings(const std::filesystem::path& path) {
    std::vector<AcceptedFinding> entries;
    const auto read_all = [&](TomlFile& file, const toml::table& top) {
        file.for_each_key(top, [&](const std::string& key, const toml::node& value) {
            if (key == "accept") {
                file.for_each_value(value, [&](const toml::node& table) {
                    entries.push_back(read_entry(file, table));
                    entries.back().origin =
                        fmt::format("{}:{}", path.string(), table.source().begin.line);
                });
            } else if (key != "format") {
                throw InputError{"{}", unknown_name("key", key, {"format", "accept"})};
            }
        });
    };
    TomlFile::read(path, read_text_file(path, largest_accepted_file), "list of accepted findings",
                   accepted_format, read_all);
    return entries;
}

}  // namespace pqvp::platform
