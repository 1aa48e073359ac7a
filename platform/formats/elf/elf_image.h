#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"

namespace pqvp::platform {

struct Segment {
    std::uint32_t
        address;  ///< Where it is loaded, which for initialized data is not where it runs.
    Bytes bytes;
    std::uint32_t size;  ///< At least that of `bytes`; the rest is zero.
};

struct Symbol {
    std::string name;
    std::uint32_t address;
    std::uint32_t size;  ///< 0 for a label.
    bool is_code;
};

/// One that takes up memory.
struct Section {
    std::uint32_t address;  ///< Where it runs.
    std::uint32_t size;
    bool is_writable;
};

/// A 32-bit RISC-V executable.
class ElfImage {
public:
    static constexpr std::size_t largest_file = std::size_t{512} << 20;

    /// Throws InputError for a file that the hart cannot run.
    explicit ElfImage(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::uint32_t entry() const { return entry_; }
    [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
    [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }

    /// The ISA string that it was built for, or nothing if it does not say.
    [[nodiscard]] const std::string& isa() const { return isa_; }

    /// In order of address. A stripped file has none.
    [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }

    /// Null if there is none.
    [[nodiscard]] const Symbol* find_symbol(std::string_view name) const;

    /// The function around `address`, or in assembly code the label before it. Null if unknown.
    [[nodiscard]] const Symbol* function_at(std::uint32_t address) const;

    /// Whether the program has code or constants there, which it never writes.
    [[nodiscard]] bool is_constant(std::uint32_t address) const;

private:
    std::filesystem::path path_;
    std::uint32_t entry_ = 0;
    std::string isa_;
    std::vector<Segment> segments_;
    std::vector<Symbol> symbols_;
    std::vector<Section> sections_;
};

}  // namespace pqvp::platform
