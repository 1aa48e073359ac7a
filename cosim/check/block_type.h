#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "base/parameters.h"
#include "cosim/check/checker.h"
#include "cosim/check/stimulus.h"
#include "models/accelerator/block_core.h"
#include "models/regs/layout.h"

namespace pqvp::cosim {

template <typename Product>
using Factory = std::function<std::unique_ptr<Product>(const Parameters&)>;

/// The factory of a class that is built from the block's parameters, or from nothing.
template <typename Product>
std::unique_ptr<Product> make(const Parameters& parameters) {
    if constexpr (std::is_constructible_v<Product, const Parameters&>) {
        return std::make_unique<Product>(parameters);
    } else {
        return std::make_unique<Product>();
    }
}

/// All that the platform knows about one kind of accelerator. Its RTL is in `rtl/<name>/`.
struct BlockType {
    std::string name;
    std::string description;
    const regs::Layout* layout = nullptr;

    /// With their defaults. The registry adds `clock_divider`.
    std::vector<Parameter> parameters;

    /// A user's block may lack any of these. A model throws InputError for parameters that do not
    /// fit together.
    Factory<models::BlockCore> make_model;
    Factory<Checker> make_checker;
    Factory<Generator> make_generator;

    /// RTL that works for more steps than this, with no beat, has hung.
    std::uint64_t patience = 1U << 18;

    /// Error codes that are answers, such as "not valid", and no mistake of the firmware.
    std::vector<ErrorCode> answers;

    /// For `leak`: whether this command forgets all that came before it. Without this, a block
    /// that has taken a secret gives secrets until it is wiped.
    std::function<bool(const Command&)> starts_afresh;

    /// Of a user's block: its RTL, and the board file that brought it.
    std::string rtl_folder;
    std::string board_file;

    [[nodiscard]] Parameters defaults() const { return {name, parameters}; }
};

}  // namespace pqvp::cosim
