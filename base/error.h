#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace pqvp {

/// A mistake in the user's options, files or environment. The message names the place and the
/// cause.
class InputError : public std::runtime_error {
public:
    template <typename... Args>
    explicit InputError(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error{fmt::format(format, std::forward<Args>(args)...)} {}
};

}  // namespace pqvp
