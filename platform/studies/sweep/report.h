#pragma once

#include <string>

#include "platform/formats/html/page.h"
#include "platform/studies/sweep/point.h"

namespace pqvp::platform {

/// The points that ran, and below them the others with their reasons.
std::string sweep_text(const Sweep& sweep);

std::string sweep_csv(const Sweep& sweep);

/// An array with an object for each point.
boost::json::array sweep_json(const Sweep& sweep);

void add_sweep(HtmlPage& page, const Sweep& sweep);

}  // namespace pqvp::platform
