#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include "models/regs/layout.h"

namespace pqvp::models {

/// The argument registers, as they were when the command started.
struct Command {
    /// No length in a command may be greater.
    static constexpr std::uint32_t max_bytes = 1U << 24;

    std::vector<std::uint32_t> words;

    /// From a block's generated `Arguments`.
    template <typename Arguments>
    static Command from(const Arguments& arguments) {
        Command command{std::vector<std::uint32_t>(sizeof arguments / 4)};
        std::memcpy(command.words.data(), &arguments, sizeof arguments);
        return command;
    }

    template <typename Arguments>
    [[nodiscard]] Arguments as() const {
        Arguments arguments;
        std::memcpy(static_cast<void*>(&arguments), words.data(), sizeof arguments);
        return arguments;
    }

    /// The argument in the register at `offset`, or null if that is no argument.
    std::uint32_t* find(std::uint32_t offset) {
        const std::uint32_t index = (offset - regs::first_argument) / 4;
        return index < words.size() ? &words[index] : nullptr;
    }

    bool operator==(const Command&) const = default;
};

/// The content of the ERROR register. Each block has an enum of its own, and any of them converts.
struct ErrorCode {
    std::uint32_t value = 0;

    constexpr ErrorCode() = default;

    template <typename Enum>
        requires std::is_enum_v<Enum>
    constexpr ErrorCode(Enum error) : value{static_cast<std::uint32_t>(error)} {}

    constexpr explicit ErrorCode(std::uint32_t code) : value{code} {}

    bool operator==(const ErrorCode&) const = default;
};

}  // namespace pqvp::models
