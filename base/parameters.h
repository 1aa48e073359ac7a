#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pqvp {

/// One setting of a block, as a board file and `--set` name it.
struct Parameter {
    std::string name;
    std::uint64_t value;
    std::uint64_t min;
    std::uint64_t max;
    std::string description;
    bool power_of_two = false;
};

/// The settings of one block. Every value in here is within its limits.
class Parameters {
public:
    Parameters() = default;
    Parameters(std::string block, std::vector<Parameter> defaults)
        : block_{std::move(block)}, parameters_{std::move(defaults)} {}

    /// Throws InputError for an unknown name or a value out of range.
    void set(std::string_view name, std::uint64_t value);

    template <typename T = unsigned>
    [[nodiscard]] T get(std::string_view name) const {
        return static_cast<T>(find(name).value);
    }

    [[nodiscard]] const std::string& block() const { return block_; }
    [[nodiscard]] auto begin() const { return parameters_.begin(); }
    [[nodiscard]] auto end() const { return parameters_.end(); }

private:
    [[nodiscard]] const Parameter& find(std::string_view name) const;

    std::string block_;
    std::vector<Parameter> parameters_;
};

}  // namespace pqvp
