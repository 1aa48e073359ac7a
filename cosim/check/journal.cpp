#include "cosim/check/journal.h"

#include <utility>

namespace pqvp::cosim {
namespace {

void visit_all(Spool& spool, const Journal::Visitor& visit) {
    for (spool.rewind(); !spool.exhausted();) {
        Request request{.kind = spool.get<Request::Kind>(),
                        .command = {spool.get_vector<std::uint32_t>()},
                        .input = spool.get_vector<std::uint8_t>(),
                        .input_stalls = spool.get_vector<Stall>(),
                        .output_stalls = spool.get_vector<Stall>()};
        if (const auto stop_after = spool.get<Cycles>(); stop_after != never) {
            request.stop_after = stop_after;
        }
        request.stops_by_reset = spool.get<bool>();
        visit(request);
    }
}

}  // namespace

void Journal::add(const Request& request) {
    current_.put(request.kind);
    current_.put_vector(request.command.words);
    current_.put_vector(request.input);
    current_.put_vector(request.input_stalls);
    current_.put_vector(request.output_stalls);
    current_.put(request.stop_after.value_or(never));
    current_.put(request.stops_by_reset);
    if (request.clears_state()) {
        std::swap(earlier_, current_);
        current_.clear();
    }
}

void Journal::for_each(const Visitor& visit) {
    visit_all(earlier_, visit);
    visit_all(current_, visit);
}

void Journal::for_each_since_clear(const Visitor& visit) {
    visit_all(current_, visit);
}

}  // namespace pqvp::cosim
