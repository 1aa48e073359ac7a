#pragma once

#include <string>
#include <string_view>

#include "platform/formats/report/run_result.h"

namespace pqvp::platform {

/// The report that `--json` writes.
boost::json::object to_json(const RunResult& result);

/// Reads a report back, such as that of a child process. Throws InputError.
RunResult result_from_json(std::string_view text);

/// The one way from a value to the text that a user gets: one line, with only valid UTF-8.
std::string json_text(const boost::json::value& value);

}  // namespace pqvp::platform
