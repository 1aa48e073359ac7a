#include "platform/formats/elf/debug_info.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <map>

#include "base/installation.h"
#include "platform/formats/elf/libdw.h"

namespace pqvp::platform {
namespace {

/// The scopes around an address, innermost first, through the places where code was inlined.
/// dwarf_getscopes() leaks when it cannot find what was inlined.
std::vector<Dwarf_Die> scopes_at(Dwarf_Die& parent, std::uint32_t address, unsigned depth = 0) {
    constexpr unsigned deepest_scope = 256;
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0 && depth < deepest_scope;
         end = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) > 0) {
            std::vector<Dwarf_Die> scopes = scopes_at(child, address, depth + 1);
            scopes.push_back(child);
            return scopes;
        }
        if (dwarf_tag(&child) == DW_TAG_namespace) {
            if (auto scopes = scopes_at(child, address, depth + 1); !scopes.empty()) {
                return scopes;
            }
        }
    }
    return {};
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

std::optional<Dwarf_Die> child_named(Dwarf_Die parent, int tag, std::string_view name) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        const char* found = dwarf_tag(&child) == tag ? dwarf_diename(&child) : nullptr;
        if (found != nullptr && found == name) {
            return child;
        }
    }
    return std::nullopt;
}

std::uint32_t size_of_type_of(Dwarf_Die& member) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    Dwarf_Word size = 0;
    if (dwarf_formref_die(dwarf_attr(&member, DW_AT_type, &attribute), &type) != nullptr) {
        dwarf_aggregate_size(&type, &size);
    }
    return static_cast<std::uint32_t>(size);
}

}  // namespace

struct DebugInfo::Tables {
    struct DwarfFile {
        explicit DwarfFile(const std::filesystem::path& path)
            : descriptor{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)},
              dwarf{dwarf_begin(descriptor, DWARF_C_READ)} {}

        DwarfFile(const DwarfFile&) = delete;
        DwarfFile& operator=(const DwarfFile&) = delete;

        ~DwarfFile() {
            dwarf_end(dwarf);
            close(descriptor);
        }

        int descriptor;
        Dwarf* dwarf;
        std::vector<Dwarf_Die> units;
    };

    explicit Tables(const DebugInfo& owner) {
        for (const ElfImage& image : owner.images_) {
            DwarfFile& file = dwarf_files.emplace_back(image.path());
            Dwarf_CU* unit = nullptr;
            Dwarf_Die root;
            while (dwarf_get_units(file.dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) ==
                   0) {
                file.units.push_back(root);
                read_lines(root, owner, image);
            }
        }
        std::ranges::stable_sort(lines, {}, &LineRange::begin);
    }

    void read_lines(Dwarf_Die& unit, const DebugInfo& owner, const ElfImage& image) {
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
            if (!is_gap && begin < end && &owner.images_[owner.image_at(first)] == &image &&
                image.function_at(first) != nullptr) {
                const auto [file, is_new] =
                    files.try_emplace(full_path(unit, dwarf_linesrc(row, nullptr, nullptr)));
                if (is_new) {
                    file->second = find_source(file->first);
                }
                lines.push_back({first, static_cast<std::uint32_t>(end), file->second, line});
            }
        }
    }

    std::deque<DwarfFile> dwarf_files;         ///< Of each image.
    std::map<std::string, std::string> files;  ///< Where each is found, by the name in the image.
    std::vector<LineRange> lines;
};

std::string SourceLocation::to_string() const {
    const std::string name = function.empty() ? "??" : function;
    return file.empty() ? name : fmt::format("{} at {}:{}", name, file, line);
}

DebugInfo::DebugInfo(std::vector<ElfImage> images) : images_{std::move(images)} {}

DebugInfo::~DebugInfo() = default;

const std::vector<LineRange>& DebugInfo::lines() const {
    return tables().lines;
}

Dwarf* DebugInfo::dwarf_at(std::uint32_t address) const {
    return tables().dwarf_files[image_at(address)].dwarf;
}

const Symbol* DebugInfo::find_symbol(std::string_view name) const {
    for (const ElfImage& image : images_) {
        if (const Symbol* symbol = image.find_symbol(name)) {
            return symbol;
        }
    }
    return nullptr;
}

const Symbol* DebugInfo::function_at(std::uint32_t address) const {
    return images_[image_at(address)].function_at(address);
}

bool DebugInfo::is_constant(std::uint32_t address) const {
    return images_[image_at(address)].is_constant(address);
}

std::optional<DebugInfo::Member> DebugInfo::find_member(std::string_view struct_tag,
                                                        std::string_view name) const {
    for (const Tables::DwarfFile& file : tables().dwarf_files) {
        for (const Dwarf_Die& unit : file.units) {
            auto type = child_named(unit, DW_TAG_structure_type, struct_tag);
            if (auto member = type ? child_named(*type, DW_TAG_member, name) : std::nullopt) {
                return Member{
                    static_cast<std::uint32_t>(number(*member, DW_AT_data_member_location)),
                    size_of_type_of(*member), static_cast<std::uint32_t>(dwarf_bytesize(&*type))};
            }
        }
    }
    return std::nullopt;
}

const LineRange* DebugInfo::line_at(std::uint32_t address) const {
    const auto after = std::ranges::upper_bound(lines(), address, {}, &LineRange::begin);
    return after != lines().begin() && address < after[-1].end ? &after[-1] : nullptr;
}

std::vector<SourceLocation> DebugInfo::locate(std::uint32_t address) const {
    std::vector<SourceLocation> chain(1);
    if (const LineRange* range = line_at(address)) {
        chain.back() = {.file = std::string{range->file}, .line = range->line};
        std::vector<Dwarf_Die>& units = tables().dwarf_files[image_at(address)].units;
        const auto unit = std::ranges::find_if(units, [address](Dwarf_Die& candidate) {
            return dwarf_haspc(&candidate, address) > 0;
        });
        if (unit != units.end()) {
            for (Dwarf_Die& scope : scopes_at(*unit, address)) {
                const char* name = dwarf_diename(&scope);
                if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine && name != nullptr) {
                    chain.back().function = name;
                    chain.push_back(call_site(*unit, scope));
                }
            }
        }
    }
    if (const Symbol* function = function_at(address)) {
        chain.back().function = function->name;
    }
    return chain;
}

std::string DebugInfo::describe(std::uint32_t address) const {
    const SourceLocation place = locate(address).front();
    return place.function.empty() ? fmt::format("{:#010x}", address)
                                  : fmt::format("{:#010x} in {}", address, place.to_string());
}

/// Code in a writable section is known by its symbol's size. A label has none, and so comes last.
std::size_t DebugInfo::image_at(std::uint32_t address) const {
    const auto holds = [address](const ElfImage& image) {
        if (image.is_constant(address)) {
            return true;
        }
        const Symbol* function = image.function_at(address);
        return function != nullptr && function->size != 0;
    };
    return images_.size() == 1
               ? 0
               : (std::ranges::find_if(images_, holds) - images_.begin()) % images_.size();
}

DebugInfo::Tables& DebugInfo::tables() const {
    if (!tables_) {
        tables_ = std::make_unique<Tables>(*this);
    }
    return *tables_;
}

}  // namespace pqvp::platform
