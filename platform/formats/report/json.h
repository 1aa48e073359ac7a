#pragma once

#include <string>
#include <string_view>

#include "platform/formats/report/run_result.h"

namespace pqvp::platform {

/// The report that `--json` writes.
std::string to_json(const RunResult& result);

/// Reads a report back, such as that of a child process. Throws InputError.
RunResult result_from_json(std::string_view text);

/// Without the bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);

/// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 are left out.
std::string json_string(std::string_view text);

}  // namespace pqvp::platform
