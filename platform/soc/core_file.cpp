#include "platform/soc/core_file.h"

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/installation.h"
#include "base/names.h"
#include "platform/formats/toml/toml_file.h"

namespace pqvp::platform {
namespace {

using models::CoreDescription;
using models::InstructionKind;

constexpr std::uint64_t core_format = 1;
constexpr std::size_t largest_core_file = 64 << 10;
constexpr Cycles most_cycles = 1000;

using CycleKeys = std::map<std::string, Cycles*>;

void read_cycles(TomlFile& file, const toml::node& table, const CycleKeys& keys, Cycles least) {
    file.for_each_key(to_table(table), [&](const std::string& key, const toml::node& node) {
        if (!keys.contains(key)) {
            std::vector<std::string> known;
            std::ranges::transform(keys, std::back_inserter(known), &CycleKeys::value_type::first);
            throw InputError{"{}", unknown_name("key", key, known)};
        }
        const Cycles cycles = *keys.at(key) = to_number(node);
        if (cycles < least || cycles > most_cycles) {
            throw InputError{"{} must be from {} to {}, not {}", key, least, most_cycles, cycles};
        }
    });
}

void read_kinds(TomlFile& file, const toml::node& table, CoreDescription& core) {
    CycleKeys keys{{"divide_by_zero", &core.divide_by_zero}};
    for (std::size_t kind = 0; kind < core.cycles.size(); ++kind) {
        keys.emplace(models::instruction_kind_names[kind], &core.cycles[kind]);
    }
    read_cycles(file, table, keys, 1);
    if (core[InstructionKind::branch_taken] < core[InstructionKind::branch]) {
        file.blame(table);
        throw InputError{"branch_taken must be at least as long as branch"};
    }
}

void read_exceptions(TomlFile& file, const toml::node& table, CoreDescription& core) {
    CycleKeys keys;
    for (auto op = models::Op::lui; op != models::Op::mark;
         op = models::Op(static_cast<int>(op) + 1)) {
        std::string key{models::mnemonic_of(op)};
        std::ranges::replace(key, '.', '_');  // In TOML, a dot would begin a table.
        keys.emplace(key, &core.exceptions[op]);
    }
    read_cycles(file, table, keys, 1);
    std::erase_if(core.exceptions, [](const auto& entry) { return entry.second == 0; });
}

void read_core_key(TomlFile& file, const std::string& key, const toml::node& node,
                   CoreDescription& core) {
    if (key == "cycles") {
        read_kinds(file, node, core);
    } else if (key == "instructions") {
        read_exceptions(file, node, core);
    } else if (key == "extra") {
        read_cycles(file, node,
                    {{"load_use", &core.load_use},
                     {"misaligned", &core.misaligned},
                     {"device", &core.device},
                     {"csr_flush", &core.csr_flush},
                     {"wake", &core.wake},
                     {"reset", &core.reset}},
                    0);
    } else if (key == "prefetch_words") {
        if (to_number(node) > CoreDescription::most_prefetch_words) {
            throw InputError{"prefetch_words must be from 0 to {}",
                             CoreDescription::most_prefetch_words};
        }
        core.prefetch_words = static_cast<unsigned>(to_number(node));
    } else if (key != "format") {
        throw InputError{
            "{}", unknown_name("key", key,
                               {"format", "prefetch_words", "cycles", "instructions", "extra"})};
    }
}

std::filesystem::path shipped_core(const std::string& name) {
    std::vector<std::string> known{std::string{CoreDescription::own_name}};
    for (const auto& entry : std::filesystem::directory_iterator{shipped("cores")}) {
        if (known.emplace_back(entry.path().stem()) == name) {
            return entry.path();
        }
    }
    std::ranges::sort(known);
    throw InputError{"{}", unknown_name("core", name, known)};
}

}  // namespace

CoreDescription load_core(std::string_view name_or_path, const std::filesystem::path& folder) {
    const bool is_name = name_or_path.find_first_of("/.") == std::string_view::npos;
    CoreDescription core;
    core.name = is_name ? lower_case(name_or_path) : name_or_path;
    if (core.name != CoreDescription::own_name) {
        const std::filesystem::path path =
            is_name ? shipped_core(core.name) : folder / name_or_path;
        TomlFile::read(path, read_text_file(path, largest_core_file), "core", core_format,
                       [&](TomlFile& file, const toml::table& top) {
                           file.for_each_key(top,
                                             [&](const std::string& key, const toml::node& node) {
                                                 read_core_key(file, key, node, core);
                                             });
                       });
    }
    return core;
}

}  // namespace pqvp::platform
