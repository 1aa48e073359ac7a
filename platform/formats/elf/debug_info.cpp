#include "platform/formats/elf/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/installation.h"

namespace pqvp::platform {
namespace {

/// Takes over an array that libdw has allocated.
std::vector<Dwarf_Die> adopt(Dwarf_Die* scopes, int count) {
    const std::unique_ptr<Dwarf_Die, void (*)(void*)> owner{scopes, std::free};
    return {scopes, scopes + std::max(count, 0)};
}

/// The scopes around an address, innermost first, through the places where code was inlined.
std::vector<Dwarf_Die> scopes_at(Dwarf_Die& unit, std::uint32_t address) {
    Dwarf_Die* scopes = nullptr;
    int count = dwarf_getscopes(&unit, address, &scopes);
    std::vector<Dwarf_Die> lexical = adopt(scopes, count);
    if (lexical.empty()) {
        return lexical;
    }
    scopes = nullptr;
    count = dwarf_getscopes_die(lexical.data(), &scopes);
    return adopt(scopes, count);
}

Dwarf_Word number(Dwarf_Die& entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(&entry, name, &attribute), &value);
    return value;
}

/// The images that come with pqvp name their sources "firmware/...", wherever they were built.
std::string find_source(const std::filesystem::path& path) {
    std::error_code ignored;
    const bool is_ours = path.string().starts_with("firmware/") && exists(shipped(path), ignored);
    return is_ours ? shipped(path) : path;
}

std::string full_path(Dwarf_Die& unit, const char* file) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    if (file == nullptr) {
        return {};
    }
    return (std::filesystem::path{folder != nullptr ? folder : ""} / file).lexically_normal();
}

SourceLocation call_site(Dwarf_Die& unit, Dwarf_Die& inlined) {
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(&unit, &files, nullptr);
    const char* file = dwarf_filesrc(files, number(inlined, DW_AT_call_file), nullptr, nullptr);
    return {.file = find_source(full_path(unit, file)),
            .line = static_cast<int>(number(inlined, DW_AT_call_line))};
}

}  // namespace

struct DebugInfo::Tables {
    explicit Tables(const ElfImage& image)
        : descriptor{open(image.path().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)},
          dwarf{dwarf_begin(descriptor, DWARF_C_READ)} {
        Dwarf_CU* unit = nullptr;
        Dwarf_Die root;
        while (dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
            units.push_back(root);
            read_lines(root, image);
        }
        std::ranges::stable_sort(lines, {}, &LineRange::begin);
    }

    Tables(const Tables&) = delete;
    Tables& operator=(const Tables&) = delete;

    ~Tables() {
        dwarf_end(dwarf);
        close(descriptor);
    }

    void read_lines(Dwarf_Die& unit, const ElfImage& image) {
        Dwarf_Lines* rows = nullptr;
        std::size_t count = 0;
        dwarf_getsrclines(&unit, &rows, &count);
        for (std::size_t i = 0; i + 1 < count; ++i) {
            Dwarf_Line* row = dwarf_onesrcline(rows, i);
            Dwarf_Addr begin = 0;
            Dwarf_Addr end = 0;
            bool is_gap = false;
            int line = 0;
            dwarf_lineaddr(row, &begin);
            dwarf_lineaddr(dwarf_onesrcline(rows, i + 1), &end);
            dwarf_lineendsequence(row, &is_gap);
            dwarf_lineno(row, &line);
            // A function that the linker dropped keeps its rows, near address 0.
            const auto first = static_cast<std::uint32_t>(begin);
            if (!is_gap && begin < end && image.function_at(first) != nullptr) {
                const auto [file, is_new] =
                    files.try_emplace(full_path(unit, dwarf_linesrc(row, nullptr, nullptr)));
                if (is_new) {
                    file->second = find_source(file->first);
                }
                lines.push_back({first, static_cast<std::uint32_t>(end), file->second, line});
            }
        }
    }

    int descriptor;
    Dwarf* dwarf;
    std::vector<Dwarf_Die> units;
    std::map<std::string, std::string> files;  ///< Where each is found, by the name in the image.
    std::vector<LineRange> lines;
};

std::string SourceLocation::to_string() const {
    const std::string name = function.empty() ? "??" : function;
    return file.empty() ? name : fmt::format("{} at {}:{}", name, file, line);
}

DebugInfo::DebugInfo(const ElfImage& image) : image_{image} {}

DebugInfo::~DebugInfo() = default;

const std::vector<LineRange>& DebugInfo::lines() const {
    return tables().lines;
}

Dwarf* DebugInfo::dwarf() const {
    return tables().dwarf;
}

const LineRange* DebugInfo::line_at(std::uint32_t address) const {
    const auto after = std::ranges::upper_bound(lines(), address, {}, &LineRange::begin);
    return after != lines().begin() && address < after[-1].end ? &after[-1] : nullptr;
}

std::vector<SourceLocation> DebugInfo::locate(std::uint32_t address) const {
    std::vector<SourceLocation> chain(1);
    if (const LineRange* range = line_at(address)) {
        chain.back() = {.file = std::string{range->file}, .line = range->line};
        const auto unit = std::ranges::find_if(tables().units, [address](Dwarf_Die& candidate) {
            return dwarf_haspc(&candidate, address) > 0;
        });
        if (unit != tables().units.end()) {
            for (Dwarf_Die& scope : scopes_at(*unit, address)) {
                const char* name = dwarf_diename(&scope);
                if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine && name != nullptr) {
                    chain.back().function = name;
                    chain.push_back(call_site(*unit, scope));
                }
            }
        }
    }
    if (const Symbol* function = image_.function_at(address)) {
        chain.back().function = function->name;
    }
    return chain;
}

std::string DebugInfo::describe(std::uint32_t address) const {
    const SourceLocation place = locate(address).front();
    return place.function.empty() ? fmt::format("{:#010x}", address)
                                  : fmt::format("{:#010x} in {}", address, place.to_string());
}

DebugInfo::Tables& DebugInfo::tables() const {
    if (!tables_) {
        tables_ = std::make_unique<Tables>(image_);
    }
    return *tables_;
}

}  // namespace pqvp::platform
