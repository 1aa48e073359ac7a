#include "tools/microcode/variables.h"

#include <algorithm>

#include "base/error.h"

namespace pqvp::microcode {

using Role = Statement::Kind;

unsigned Place::size() const {
    unsigned elements = complex ? 2 : 1;
    for (const unsigned dimension : dimensions) {
        elements = std::min(elements * dimension, 1U << 16);
    }
    return elements;
}

Place Place::item(const Value& index) const {
    if (dimensions.empty()) {
        throw InputError{"only a list has items"};
    }
    Place inner{role, address, complex, {dimensions.begin() + 1, dimensions.end()}};
    inner.address += index.count("the index", dimensions.front() - 1) * inner.size();
    return inner;
}

void Variables::declare(const Statement& declaration, std::vector<unsigned> dimensions) {
    constexpr std::size_t max_dimensions = 4;
    if (dimensions.size() > max_dimensions || std::ranges::count(dimensions, 0) != 0) {
        throw InputError{"a variable has up to {} dimensions, none of them 0", max_dimensions};
    }
    const Machine& machine = program_.machine;
    Place place{declaration.kind, next_address_, declaration.complex, std::move(dimensions)};
    if (place.role == Role::queue) {
        if (machine.registers <= queue_base || queue_ != nullptr) {
            throw InputError{"{} has no {}point queue", machine.name,
                             queue_ != nullptr ? "second " : ""};
        }
        if (place.size() > max_stride / 2) {
            throw InputError{"a point of the queue has at most {} elements", max_stride / 2};
        }
        place.address = queue_base;
        place.dimensions.insert(place.dimensions.begin(), queue_size / place.size());
    } else {
        next_address_ += place.size();
        if (const unsigned limit = std::min(machine.registers, queue_base); next_address_ > limit) {
            throw InputError{"the variables need {} registers, and {} has {}", next_address_,
                             machine.name, limit};
        }
    }

    program_.variables.push_back({declaration.name, place.address, place.size(),
                                  place.role == Role::input || place.role == Role::output});
    const Place& kept = places_.emplace(declaration.name, std::move(place)).first->second;
    if (kept.role == Role::queue) {
        queue_ = &kept;
    }
}

const Place* Variables::find(const std::string& name) const {
    const auto found = places_.find(name);
    return found != places_.end() ? &found->second : nullptr;
}

const Place& Variables::queue() const {
    if (queue_ == nullptr) {
        throw InputError{"a walk needs a queue"};
    }
    return *queue_;
}

Value Variables::load(const Place& place) {  // NOLINT(misc-no-recursion)
    if (!place.dimensions.empty()) {
        std::vector<Value> items;
        for (unsigned i = 0; i < place.dimensions.front(); ++i) {
            items.push_back(load(place.item(Value::of(i))));
        }
        return Value::list(std::move(items));
    }
    Value first = load_element(place.role, place.address);
    if (!place.complex) {
        return first;
    }
    return Value::complex(std::move(first), load_element(place.role, place.address + 1));
}

void Variables::store(const Place& place, const Value& value) {  // NOLINT(misc-no-recursion)
    if (!place.dimensions.empty()) {
        if (value.kind != Value::Kind::list || value.parts.size() != place.dimensions.front()) {
            throw InputError{"the variable takes a list of {} items", place.dimensions.front()};
        }
        for (unsigned i = 0; i < value.parts.size(); ++i) {
            store(place.item(Value::of(i)), value.parts[i]);
        }
    } else if (place.complex) {
        const bool has_parts = value.kind == Value::Kind::complex;
        store_element(place.role, place.address, has_parts ? value.parts[0] : value);
        store_element(place.role, place.address + 1, has_parts ? value.parts[1] : Value{});
    } else {
        store_element(place.role, place.address, value);
    }
}

Value Variables::load_element(Role role, unsigned address) {
    if (role == Role::output) {
        throw InputError{"an output cannot be read"};
    }
    const Operand content = dataflow_.read(address);
    return algebra_.element(role == Role::input ? algebra_.from_plain(content) : content);
}

void Variables::store_element(Role role, unsigned address, const Value& value) {
    if (role == Role::input) {
        throw InputError{"an input cannot be assigned"};
    }
    const Operand operand = algebra_.operand_of(value);
    dataflow_.write(address, role == Role::output ? algebra_.to_plain(operand) : operand);
}

}  // namespace pqvp::microcode
