#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/files.h"
#include "base/names.h"
#include "base/numbers.h"
#include "platform/boards/built_in.h"
#include "platform/soc/address_map.h"
#include "platform/soc/board.h"
#include "platform/soc/catalog.h"

namespace pqvp::platform {
namespace {

constexpr std::uint64_t format_version = 1;
constexpr std::size_t largest_file = 16 << 10;
constexpr std::uint64_t slowest_clock = 1'000;
constexpr std::uint64_t fastest_clock = 10'000'000'000;

std::uint64_t to_number(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return parse_number(text->get());
    }
    const std::int64_t number = node.is_number() ? node.value_or<std::int64_t>(-1) : -1;
    if (number < 0) {
        throw InputError{"expected a whole number, 0 or more"};
    }
    return static_cast<std::uint64_t>(number);
}

std::string to_text(const toml::node& node) {
    if (!node.is_string()) {
        throw InputError{"expected text in quotes"};
    }
    return node.as_string()->get();
}

/// Reads one board. When it throws InputError, line() says where.
class BoardReader {
public:
    explicit BoardReader(std::string default_name)
        : board_{.name = std::move(default_name), .clock_hz = 100'000'000} {}

    Board read(std::string_view text) {
        const toml::table file = parse(text);
        check_format(file);
        for_each_key(
            file, [this](const std::string& key, const toml::node& node) { read_key(key, node); });
        line_ = 0;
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

    /// 0 for a mistake in the file as a whole.
    [[nodiscard]] unsigned line() const { return line_; }

private:
    toml::table parse(std::string_view text) {
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            line_ = error.source().begin.line;
            throw InputError{"{}", error.description()};
        }
    }

    void for_each_key(const toml::table& table, const auto& visit) {
        std::map<std::string, unsigned> lines;
        for (const auto& [key, node] : table) {
            line_ = key.source().begin.line;
            const auto [entry, is_new] = lines.emplace(lower_case(key), line_);
            if (!is_new) {
                throw InputError{"'{}' is also set in line {}", key.str(), entry->second};
            }
            visit(entry->first, node);
        }
    }

    /// Comes first, since the other keys of a later format may mean something else.
    void check_format(const toml::table& file) {
        bool found = false;
        for_each_key(file, [&found](const std::string& key, const toml::node& node) {
            if (key == "format" && to_number(node) != format_version) {
                throw InputError{"format {} is not known to this pqvp, which reads format {}",
                                 to_number(node), format_version};
            }
            found = found || key == "format";
        });
        if (!found) {
            line_ = 1;
            throw InputError{"a board file starts with 'format = {}'", format_version};
        }
    }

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
            read_block(find_named(catalog(), "block", key), *node.as_table());
        } else if (std::ranges::count(catalog(), key, &CatalogEntry::name) != 0) {
            throw InputError{"a block is a table: write [{}]", key};
        } else if (key != "format") {
            throw InputError{
                "{}", unknown_name("key", key,
                                   {"format", "name", "description", "clock_hz", "accelerators"})};
        }
    }

    void read_block(const CatalogEntry& entry, const toml::table& table) {
        Parameters& parameters = listed_[entry.name] = {entry.name, entry.parameters};
        for_each_key(table, [&parameters](const std::string& key, const toml::node& node) {
            parameters.set(key, to_number(node));
        });
    }

    Board board_;
    std::map<std::string, Parameters> listed_;
    bool all_accelerators_ = false;
    unsigned line_ = 0;
};

Board parse_board(const std::filesystem::path& path, std::string_view text) {
    BoardReader reader{path.stem()};
    try {
        return reader.read(text);
    } catch (const InputError& error) {
        throw InputError{"{}{}: {}", path.string(),
                         reader.line() != 0 ? fmt::format(":{}", reader.line()) : "", error.what()};
    }
}

}  // namespace

Board load_board(std::string_view name_or_path) {
    const auto files = built_in_board_files();
    const bool is_built_in =
        std::ranges::count(files, lower_case(name_or_path), &BoardFile::name) != 0;
    std::error_code ignored;
    if (!is_built_in && (name_or_path.find_first_of("/.") != std::string_view::npos ||
                         std::filesystem::exists(name_or_path, ignored))) {
        return parse_board(name_or_path, read_text_file(name_or_path, largest_file));
    }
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
