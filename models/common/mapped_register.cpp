#include "models/common/mapped_register.h"

namespace pqvp::models {

MappedRegister::MappedRegister(Behaviour behaviour, Agenda& agenda, Width width,
                               std::uint32_t offset)
    : behaviour_{std::move(behaviour)}, agenda_{agenda}, width_{width}, shift_{8 * (offset % 4)} {
    if (!behaviour_.value) {
        behaviour_.value = [](Cycle) { return 0U; };
    }
}

std::uint32_t MappedRegister::read_among_edges(Cycle arrival) {
    agenda_.run_before(arrival);
    const std::uint32_t data = peek(arrival);
    if (behaviour_.after_read) {
        agenda_.run_before(arrival + 1);
        behaviour_.after_read(arrival);
    }
    return data;
}

}  // namespace pqvp::models
