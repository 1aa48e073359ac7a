#include <algorithm>
#include <filesystem>
#include <map>

#include "base/files.h"
#include "base/names.h"
#include "cosim/blocks/user_block.h"
#include "platform/boards/built_in.h"
#include "platform/formats/toml/toml_file.h"
#include "platform/soc/address_map.h"
#include "platform/soc/board.h"
#include "platform/soc/catalog.h"

namespace pqvp::platform {
namespace {

constexpr std::uint64_t format_version = 1;
constexpr std::size_t largest_file = 64 << 10;
constexpr std::uint64_t slowest_clock = 1'000;
constexpr std::uint64_t fastest_clock = 10'000'000'000;

class BoardReader {
public:
    BoardReader(TomlFile& file, const std::filesystem::path& path)
        : file_{file}, path_{path}, board_{.name = path.stem(), .clock_hz = 100'000'000} {}

    Board read(const toml::table& top) {
        file_.for_each_key(
            top, [this](const std::string& key, const toml::node& node) { read_key(key, node); });
        file_.blame_whole_file();
        for (const CatalogEntry& entry : catalog()) {
            if (const auto listed = listed_.find(entry.name); listed != listed_.end()) {
                board_.blocks.push_back(listed->second);
            } else if (entry.kind == CatalogEntry::Kind::essential ||
                       (entry.kind == CatalogEntry::Kind::accelerator && all_accelerators_)) {
                board_.blocks.emplace_back(entry.name, entry.parameters);
            }
        }
        static_cast<void>(AddressMap{board_});
        return board_;
    }

private:
    void read_key(const std::string& key, const toml::node& node) {
        if (key == "name") {
            board_.name = to_text(node);
        } else if (key == "description") {
            board_.description = to_text(node);
        } else if (key == "clock_hz") {
            board_.clock_hz = to_number(node);
            if (board_.clock_hz < slowest_clock || board_.clock_hz > fastest_clock) {
                throw InputError{"clock_hz must be from {} to {}", slowest_clock, fastest_clock};
            }
        } else if (key == "accelerators") {
            all_accelerators_ = lower_case(node.value_or("")) == "all";
            if (!all_accelerators_) {
                throw InputError{
                    R"(accelerators can only be "all"; add a single one as a table, such as [keccak])"};
            }
        } else if (node.is_table()) {
            read_block(key, *node.as_table());
        } else if (std::ranges::count(catalog(), key, &CatalogEntry::name) != 0) {
            throw InputError{"a block is a table: write [{}]", key};
        } else if (key != "format") {
            throw InputError{
                "{}", unknown_name("key", key,
                                   {"format", "name", "description", "clock_hz", "accelerators"})};
        }
    }

    void read_block(const std::string& name, const toml::table& table) {
        file_.for_each_key(table, [&](const std::string& key, const toml::node& node) {
            if (key == "plugin") {
                load_plugin(name, to_text(node));
            }
        });
        file_.blame(table);
        const CatalogEntry& entry = find_named(catalog(), "block", name);
        Parameters& parameters = listed_[entry.name] = {entry.name, entry.parameters};
        file_.for_each_key(table, [&parameters](const std::string& key, const toml::node& node) {
            if (key != "plugin") {
                parameters.set(key, to_number(node));
            }
        });
    }

    void load_plugin(const std::string& name, const std::string& library) {
        const auto known = std::ranges::find(catalog(), name, &CatalogEntry::name);
        if (known != catalog().end() && known->kind != CatalogEntry::Kind::user_accelerator) {
            throw InputError{"pqvp has a block '{}' of its own; give yours another name", name};
        }
        const std::filesystem::path board = absolute(path_).lexically_normal();
        cosim::load_user_block(name, board.parent_path() / library, board);
    }

    TomlFile& file_;
    const std::filesystem::path& path_;
    Board board_;
    std::map<std::string, Parameters> listed_;
    bool all_accelerators_ = false;
};

Board parse_board(const std::filesystem::path& path, std::string_view text) {
    Board board;
    TomlFile::read(path, text, "board", format_version,
                   [&](TomlFile& file, const toml::table& top) {
                       board = BoardReader{file, path}.read(top);
                   });
    return board;
}

}  // namespace

bool names_built_in_board(std::string_view name_or_path) {
    std::error_code ignored;
    return std::ranges::count(built_in_board_files(), lower_case(name_or_path), &BoardFile::name) !=
               0 ||
           (name_or_path.find_first_of("/.") == std::string_view::npos &&
            !std::filesystem::exists(name_or_path, ignored));
}

Board load_board(std::string_view name_or_path) {
    if (!names_built_in_board(name_or_path)) {
        return parse_board(name_or_path, read_text_file(name_or_path, largest_file));
    }
    const auto files = built_in_board_files();
    const BoardFile& file = find_named(files, "board", name_or_path);
    return parse_board(file.name, file.text);
}

std::vector<Board> built_in_boards() {
    std::vector<Board> boards;
    for (const BoardFile& file : built_in_board_files()) {
        boards.push_back(parse_board(file.name, file.text));
    }
    return boards;
}

}  // namespace pqvp::platform
