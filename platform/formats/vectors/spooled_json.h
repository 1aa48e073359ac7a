#pragma once

#include <boost/json/value.hpp>

#include <filesystem>
#include <string_view>

#include "base/spool.h"

namespace pqvp::cosim {

/// A JSON file whose bulk stays out of memory: each element of a list called `bulk_key`, in any
/// letter case, goes to a temporary file, and a handle stands in its place.
class SpooledJson {
public:
    /// Throws InputError.
    SpooledJson(const std::filesystem::path& path, std::string_view bulk_key, std::size_t limit);

    [[nodiscard]] const boost::json::value& outline() const { return outline_; }

    /// The element that a handle stands for.
    boost::json::value load(const boost::json::value& handle);

private:
    Spool bulk_;
    boost::json::value outline_;
};

}  // namespace pqvp::cosim
