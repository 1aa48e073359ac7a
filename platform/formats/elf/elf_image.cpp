#include "platform/formats/elf/elf_image.h"

#include <libelf.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/files.h"

namespace pqvp::platform {
namespace {

/// Reads the parts of one file. Its errors name the cause, and the caller adds the path.
class ElfReader {
public:
    explicit ElfReader(std::string& content) : content_{content} {
        check_identity();
        elf_version(EV_CURRENT);
        elf_.reset(elf_memory(content_.data(), content_.size()));
        header_ = elf32_getehdr(elf_.get());
        if (header_ == nullptr) {
            throw InputError{"damaged ELF header: {}", elf_errmsg(-1)};
        }
        check_header();
    }

    [[nodiscard]] std::uint32_t entry() const { return header_->e_entry; }

    [[nodiscard]] std::vector<Segment> segments() const {
        const Elf32_Phdr* table = elf32_getphdr(elf_.get());
        std::vector<Segment> segments;
        for (const Elf32_Phdr& part : std::span{table, table != nullptr ? header_->e_phnum : 0U}) {
            if (part.p_type == PT_LOAD && part.p_memsz != 0) {
                segments.push_back(read_segment(part));
            }
        }
        if (segments.empty()) {
            throw InputError{"has nothing to load"};
        }
        return segments;
    }

    [[nodiscard]] std::vector<Symbol> symbols() const {
        std::vector<Symbol> symbols;
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
            const Elf32_Shdr* table = elf32_getshdr(section);
            if (table != nullptr && table->sh_type == SHT_SYMTAB) {
                read_symbols(elf_getdata(section, nullptr), table->sh_link, symbols);
            }
        }
        std::ranges::stable_sort(symbols, {}, [](const Symbol& symbol) {
            return std::pair{symbol.address, symbol.size};
        });
        return symbols;
    }

    [[nodiscard]] std::vector<Section> sections() const {
        std::vector<Section> sections;
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
            const Elf32_Shdr* part = elf32_getshdr(section);
            if (part != nullptr && (part->sh_flags & SHF_ALLOC) != 0) {
                sections.push_back(
                    {part->sh_addr, part->sh_size, (part->sh_flags & SHF_WRITE) != 0});
            }
        }
        return sections;
    }

    /// From the attribute Tag_RISCV_arch.
    [[nodiscard]] std::string isa() const {
        constexpr Elf32_Word attributes_type = SHT_LOPROC + 3;
        constexpr std::string_view tag_and_base = "\5rv32";
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
            const Elf32_Shdr* part = elf32_getshdr(section);
            if (part == nullptr || part->sh_type != attributes_type ||
                part->sh_offset > content_.size()) {
                continue;
            }
            const std::string text = content_.substr(part->sh_offset, part->sh_size);
            if (const std::size_t tag = text.find(tag_and_base); tag != std::string::npos) {
                const std::size_t end =
                    text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", tag + 1);
                return text.substr(tag + 1, end - tag - 1);
            }
        }
        return {};
    }

private:
    void require_bytes(std::string_view what, std::uint64_t offset, std::uint64_t size) const {
        if (size != 0 && offset + size > content_.size()) {
            throw InputError{"truncated: {} ends at byte {}, but the file has only {}", what,
                             offset + size, content_.size()};
        }
    }

    void check_identity() const {
        if (!content_.starts_with(ELFMAG)) {
            throw InputError{"not an ELF file{}", content_.empty() ? ": it is empty" : ""};
        }
        require_bytes("the ELF header", 0, sizeof(Elf32_Ehdr));
        // The machine's number lies at the same place in files of either width.
        const auto machine = load_little_endian(bytes(offsetof(Elf32_Ehdr, e_machine), 2));
        if (content_[EI_DATA] != ELFDATA2LSB) {
            throw InputError{"a big-endian ELF file; the hart is little-endian RISC-V"};
        }
        if (machine != EM_RISCV) {
            throw InputError{"built for another processor (ELF machine {}), not for RISC-V",
                             machine};
        }
        if (content_[EI_CLASS] != ELFCLASS32) {
            throw InputError{"a 64-bit ELF file; build it with -march=rv32imac -mabi=ilp32"};
        }
    }

    void check_header() const {
        if (header_->e_type != ET_EXEC) {
            throw InputError{"not a statically linked executable; link it first"};
        }
        if (const Elf32_Word abi = header_->e_flags & EF_RISCV_FLOAT_ABI;
            abi != EF_RISCV_FLOAT_ABI_SOFT) {
            throw InputError{
                "needs a floating-point unit, the extension {}; build it with -march=rv32imac "
                "-mabi=ilp32",
                abi == EF_RISCV_FLOAT_ABI_SINGLE   ? "F"
                : abi == EF_RISCV_FLOAT_ABI_DOUBLE ? "D"
                                                   : "Q"};
        }
        require_bytes("the table of segments", header_->e_phoff,
                      header_->e_phnum * sizeof(Elf32_Phdr));
        require_bytes("the table of sections", header_->e_shoff,
                      header_->e_shnum * sizeof(Elf32_Shdr));
    }

    [[nodiscard]] ByteView bytes(std::size_t offset, std::size_t size) const {
        return {reinterpret_cast<const std::uint8_t*>(content_.data()) + offset, size};
    }

    [[nodiscard]] Segment read_segment(const Elf32_Phdr& part) const {
        require_bytes("a segment", part.p_offset, part.p_filesz);
        if (part.p_filesz > part.p_memsz) {
            throw InputError{"damaged: the segment at {:#010x} is smaller than its content",
                             part.p_paddr};
        }
        const ByteView content = bytes(part.p_offset, part.p_filesz);
        const std::uint32_t skipped = part.p_offset == 0 ? header_bytes_in(content) : 0;
        // Start-up code copies a segment that runs elsewhere, and adds the zeros there.
        const std::uint32_t size = part.p_paddr == part.p_vaddr ? part.p_memsz : part.p_filesz;
        return {.address = part.p_paddr + skipped,
                .bytes = {content.begin() + skipped, content.end()},
                .size = size - skipped};
    }

    /// With -Ttext, the linker puts the file's headers into a page below the code, and so often
    /// below the memory. This is the length of what precedes the first section.
    [[nodiscard]] std::uint32_t header_bytes_in(ByteView first_segment) const {
        auto length = static_cast<std::uint32_t>(first_segment.size());
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
            const Elf32_Shdr* part = elf32_getshdr(section);
            if (part != nullptr && (part->sh_flags & SHF_ALLOC) != 0) {
                length = std::min(length, part->sh_offset);
            }
        }
        return header_->e_shnum != 0 ? length : 0;
    }

    void read_symbols(const Elf_Data* data, std::size_t names, std::vector<Symbol>& symbols) const {
        if (data == nullptr) {
            return;
        }
        for (const Elf32_Sym& entry : std::span{static_cast<const Elf32_Sym*>(data->d_buf),
                                                data->d_size / sizeof(Elf32_Sym)}) {
            const char* name = elf_strptr(elf_.get(), names, entry.st_name);
            const unsigned type = ELF32_ST_TYPE(entry.st_info);
            // A name such as $x only tells a disassembler where code begins.
            if (name == nullptr || *name == 0 || *name == '$' || type > STT_FUNC ||
                entry.st_shndx == SHN_UNDEF) {
                continue;
            }
            const Elf32_Shdr* home = elf32_getshdr(elf_getscn(elf_.get(), entry.st_shndx));
            const bool in_code = home != nullptr && (home->sh_flags & SHF_EXECINSTR) != 0 &&
                                 entry.st_value - home->sh_addr < home->sh_size;
            symbols.push_back({name, entry.st_value, entry.st_size, in_code && type != STT_OBJECT});
        }
    }

    std::string& content_;
    std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
    const Elf32_Ehdr* header_ = nullptr;
};

}  // namespace

ElfImage::ElfImage(std::filesystem::path path) : path_{std::move(path)} {
    std::string content = read_file(path_, largest_file);
    try {
        const ElfReader reader{content};
        entry_ = reader.entry();
        isa_ = reader.isa();
        segments_ = reader.segments();
        symbols_ = reader.symbols();
        sections_ = reader.sections();
    } catch (const InputError& error) {
        throw InputError{"{}: {}", path_.string(), error.what()};
    }
}

const Symbol* ElfImage::find_symbol(std::string_view name) const {
    const auto found = std::ranges::find(symbols_, name, &Symbol::name);
    return found != symbols_.end() ? &*found : nullptr;
}

bool ElfImage::is_constant(std::uint32_t address) const {
    return std::ranges::any_of(sections_, [address](const Section& part) {
        return !part.is_writable && address - part.address < part.size;
    });
}

const Symbol* ElfImage::function_at(std::uint32_t address) const {
    const Symbol* label = nullptr;
    auto symbol = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
    while (symbol != symbols_.begin()) {
        --symbol;
        if (symbol->is_code && symbol->size != 0) {
            return address - symbol->address < symbol->size ? &*symbol : label;
        }
        if (label == nullptr && !symbol->is_code) {
            return nullptr;
        }
        label = label != nullptr ? label : &*symbol;
    }
    return label;
}

}  // namespace pqvp::platform
