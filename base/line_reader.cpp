#include "base/line_reader.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace pqvp {

std::optional<std::string> LineReader::next() {
    if (!has_more()) {
        return std::nullopt;
    }
    ++number_;
    std::string line;
    for (bool ended = false; !ended && has_more();) {
        const std::size_t end = std::min(piece_.find('\n', used_), piece_.size());
        line.append(piece_, used_, end - used_);
        if (line.size() > longest_line_) {
            throw InputError{"{}:{}: longer than the limit of {} bytes for a line", path_, number_,
                             longest_line_};
        }
        ended = end < piece_.size();
        used_ = end + 1;
    }
    // Files that were joined have a byte-order mark in the middle too.
    return line.starts_with("\xef\xbb\xbf") ? line.substr(3) : std::move(line);
}

bool LineReader::has_more() {
    if (used_ >= piece_.size()) {
        piece_ = text_.read();
        used_ = 0;
    }
    return !piece_.empty();
}

}  // namespace pqvp
