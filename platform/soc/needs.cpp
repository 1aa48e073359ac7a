#include "platform/soc/needs.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/error.h"

namespace pqvp::platform {
namespace {

constexpr std::string_view need_prefix = "pqvp_needs.";

/// Where a board falls short of an image. Of several needs for one parameter, the greatest counts.
class Shortfalls {
public:
    explicit Shortfalls(const Board& board) : board_{board} {}

    /// `name` is BLOCK or BLOCK.PARAMETER.
    void need(const std::string& name, std::uint64_t least) {
        const std::string block = name.substr(0, name.find('.'));
        if (!board_.has(block)) {
            missing_.insert(block);
        } else if (name != block && value_of(name) < least) {
            least_[name] = std::max(least_[name], least);
        }
    }

    void need_room(const std::string& memory, std::uint64_t start, std::uint64_t end) {
        const std::uint64_t base = value_of(memory + ".base");
        if (start >= base) {
            need(memory + ".size", end - base);
        } else {
            std::uint64_t& most = most_.try_emplace(memory + ".base", start).first->second;
            most = std::min(most, start);
        }
    }

    /// The one that begins closest below the address.
    [[nodiscard]] std::string memory_for(std::uint64_t address) const {
        std::string closest = "ram";
        for (const Instance& instance : board_.instances) {
            if (instance.is_memory() && instance.window() &&
                address - value_of(instance.name + ".base") <
                    address - value_of(closest + ".base") &&
                value_of(instance.name + ".base") <= address) {
                closest = instance.name;
            }
        }
        return closest;
    }

    [[nodiscard]] std::vector<std::string> phrases() const {
        std::vector<std::string> phrases;
        if (!missing_.empty()) {
            phrases.push_back(fmt::format("it has no {}", fmt::join(missing_, " and no ")));
        }
        for (const auto& [name, least] : least_) {
            phrases.push_back(
                fmt::format("{} is {}, and must be at least {}", name, value_of(name), least));
        }
        for (const auto& [name, most] : most_) {
            phrases.push_back(
                fmt::format("{} is {:#x}, and must be at most {:#x}", name, value_of(name), most));
        }
        return phrases;
    }

private:
    [[nodiscard]] std::uint64_t value_of(std::string_view name) const {
        const std::size_t dot = name.find('.');
        return board_.block(name.substr(0, dot)).get<std::uint64_t>(name.substr(dot + 1));
    }

    const Board& board_;
    std::set<std::string> missing_;
    std::map<std::string, std::uint64_t> least_;
    std::map<std::string, std::uint64_t> most_;
};

}  // namespace

void check_needs(const ElfImage& image, const Board& board) {
    if (image.find_symbol("harness_scheme_name") == nullptr) {
        return;
    }
    Shortfalls shortfalls{board};
    for (const Symbol& symbol : image.symbols()) {
        if (symbol.name.starts_with(need_prefix)) {
            shortfalls.need(symbol.name.substr(need_prefix.size()), symbol.address);
        }
    }

    // By picolibc's linker script, data, heap and stack lie between these two.
    const Symbol* data = image.find_symbol("__data_start");
    const Symbol* stack = image.find_symbol("__stack");
    const bool has_layout = data != nullptr && stack != nullptr;
    if (has_layout) {
        shortfalls.need_room("ram", data->address, stack->address);
    }
    for (const Segment& segment : image.segments()) {
        if (!has_layout || segment.address < data->address || segment.address >= stack->address) {
            shortfalls.need_room(shortfalls.memory_for(segment.address), segment.address,
                                 std::uint64_t{segment.address} + segment.size);
        }
    }

    if (const std::vector<std::string> phrases = shortfalls.phrases(); !phrases.empty()) {
        throw InputError{"the board '{}' {} {}: {}", board.name, misfit_phrase,
                         image.path().filename().string(), fmt::join(phrases, "; ")};
    }
}

}  // namespace pqvp::platform
