#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/formats/elf/elf_image.h"

struct Dwarf;

namespace pqvp::platform {

struct SourceLocation {
    std::string function;  ///< Empty if unknown.
    std::string file;      ///< Empty if unknown.
    int line = 0;

    /// "main at app.c:12", or as much of that as is known.
    [[nodiscard]] std::string to_string() const;
};

/// The instructions from `begin` up to `end` come from this line.
struct LineRange {
    std::uint32_t begin;
    std::uint32_t end;
    std::string_view file;  ///< Lives as long as the DebugInfo.
    int line;
};

/// Maps addresses to source code, by DWARF and the symbol tables of one image or more. The files
/// are read on first use. Where images share an address or a name, the earlier one counts.
class DebugInfo {
public:
    /// Of a C struct.
    struct Member {
        std::uint32_t offset;
        std::uint32_t size;
        std::uint32_t struct_size;
    };

    explicit DebugInfo(std::vector<ElfImage> images);
    ~DebugInfo();

    /// The one that the run starts in.
    [[nodiscard]] const ElfImage& image() const { return images_.front(); }
    [[nodiscard]] const std::vector<ElfImage>& images() const { return images_; }

    // As those of ElfImage.
    [[nodiscard]] const Symbol* find_symbol(std::string_view name) const;
    [[nodiscard]] const Symbol* function_at(std::uint32_t address) const;
    [[nodiscard]] bool is_constant(std::uint32_t address) const;

    [[nodiscard]] std::optional<Member> find_member(std::string_view struct_tag,
                                                    std::string_view name) const;

    /// The whole line table, in order of address. Empty for a file built without -g.
    [[nodiscard]] const std::vector<LineRange>& lines() const;

    /// Null if the table has no such address.
    [[nodiscard]] const LineRange* line_at(std::uint32_t address) const;

    /// The code at `address`, then each call that it was inlined into. Never empty.
    [[nodiscard]] std::vector<SourceLocation> locate(std::uint32_t address) const;

    /// "0x80000124 in main at app.c:12", or as much of that as is known.
    [[nodiscard]] std::string describe(std::uint32_t address) const;

    /// For libdw. Null for a file built without -g.
    [[nodiscard]] Dwarf* dwarf_at(std::uint32_t address) const;

private:
    struct Tables;

    [[nodiscard]] Tables& tables() const;
    [[nodiscard]] std::size_t image_at(std::uint32_t address) const;

    std::vector<ElfImage> images_;
    mutable std::unique_ptr<Tables> tables_;
};

}  // namespace pqvp::platform
