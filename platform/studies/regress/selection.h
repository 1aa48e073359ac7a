#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/studies/regress/case.h"

namespace pqvp::platform {

/// Keeps the cases whose name matches one of the patterns, if there are any. A pattern with `*` or
/// `?` stands for the whole name, and any other for a part of it.
void keep_matching(std::vector<Case>& cases, const std::vector<std::string>& patterns);

/// Of "I/N", keeps every Nth case from the Ith on. Throws InputError.
void keep_shard(std::vector<Case>& cases, std::string_view shard);

}  // namespace pqvp::platform
