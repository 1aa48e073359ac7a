#include "platform/analysis/profile/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace pqvp::platform {
namespace {

struct Function {
    int line;
    std::uint64_t calls;
};

struct SourceFile {
    std::map<int, std::uint64_t> lines;
    std::map<std::string, Function> functions;
};

std::string to_record(std::string_view path, const SourceFile& file) {
    std::string text = fmt::format("TN:\nSF:{}\n", path);
    for (const auto& [name, function] : file.functions) {
        text += fmt::format("FN:{0},{1}\nFNDA:{2},{1}\n", function.line, name, function.calls);
    }
    text += fmt::format(
        "FNF:{}\nFNH:{}\n", file.functions.size(),
        std::ranges::count_if(file.functions, [](auto& entry) { return entry.second.calls != 0; }));
    for (const auto& [line, count] : file.lines) {
        text += fmt::format("DA:{},{}\n", line, count);
    }
    return text + fmt::format("LF:{}\nLH:{}\nend_of_record\n", file.lines.size(),
                              std::ranges::count_if(file.lines,
                                                    [](auto& entry) { return entry.second != 0; }));
}

bool source_is_here(std::string_view path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

bool was_built_here(const DebugInfo& debug_info) {
    const Symbol* main = debug_info.image().find_symbol("main");
    const LineRange* start =
        debug_info.line_at(main != nullptr ? main->address : debug_info.image().entry());
    return start != nullptr && source_is_here(start->file);
}

}  // namespace

std::string to_lcov(const std::map<std::uint32_t, std::uint64_t>& executions,
                    const DebugInfo& debug_info) {
    std::map<std::string_view, SourceFile> files;
    for (const LineRange& range : debug_info.lines()) {
        if (range.line <= 0) {
            continue;
        }
        std::uint64_t& count = files[range.file].lines[range.line];
        for (auto run = executions.lower_bound(range.begin);
             run != executions.end() && run->first < range.end; ++run) {
            count = std::max(count, run->second);
        }
    }
    for (const Symbol& symbol :
         debug_info.images() | std::views::transform(&ElfImage::symbols) | std::views::join) {
        const LineRange* first = debug_info.line_at(symbol.address);
        if (symbol.is_code && symbol.size != 0 && first != nullptr && first->line > 0) {
            const auto entered = executions.find(symbol.address);
            files[first->file].functions[symbol.name] = {
                first->line, entered != executions.end() ? entered->second : 0};
        }
    }

    // genhtml stops at a source that it cannot read, and a toolchain's libraries come without.
    if (was_built_here(debug_info)) {
        std::erase_if(files, [](const auto& file) { return !source_is_here(file.first); });
    }

    std::string text;
    for (const auto& [path, file] : files) {
        text += to_record(path, file);
    }
    return text;
}

}  // namespace pqvp::platform
