#include "models/ntt/ntt.h"

#include <algorithm>

#include "models/fields/gearbox.h"

namespace pqvp::models {
namespace {

using ntt::degree;
using regs::ntt::Error;
using regs::ntt::Opcode;

// Read (2), choose operands, multiply, reduce (3), add, and write (2), less the step of issue.
constexpr Steps butterfly_latency = 9;

// Read (2), divide and encode; the way into a slot is as long.
constexpr Steps codec_latency = 4;

bool computes(Opcode opcode) {
    return opcode < Opcode::unpack;
}

bool loads(Opcode opcode) {
    return opcode >= Opcode::unpack && opcode < Opcode::pack;
}

bool samples(Opcode opcode) {
    return opcode == Opcode::sample_uniform || opcode == Opcode::sample_bounded;
}

/// A command reads the first so many of a, b and c.
unsigned operand_count(Opcode opcode) {
    switch (opcode) {
        case Opcode::multiply_add:
        case Opcode::multiply_subtract: return 3;
        case Opcode::add:
        case Opcode::subtract:
        case Opcode::multiply: return 2;
        default: return loads(opcode) ? 0 : 1;
    }
}

}  // namespace

Ntt::Ntt(const Parameters& parameters)
    : AcceleratorModel{regs::ntt::layout, parameters,
                       parameters.get("slots") << 8 | parameters.get("butterflies")},
      groups_{degree / 2 / parameters.get("butterflies")},
      slots_(parameters.get("slots")) {}

Task<ErrorCode> Ntt::execute(const Command& command) {
    const auto arguments = command.as<Arguments>();
    const ntt::Coding coding{arguments};
    if (const Error error = check(arguments, coding); error != Error::none) {
        co_return error;
    }
    if (loads(arguments.opcode)) {
        co_await load(arguments, coding);
        co_return starved_ ? Error::starved : Error::none;
    }

    starved_.reset();
    if (computes(arguments.opcode)) {
        slots_[arguments.destination] = {&ntt::ring_of(arguments), compute(arguments)};
        work(computing_steps(arguments));
    } else if (arguments.opcode >= Opcode::check_norm) {
        co_await check_norm(arguments, coding);
    } else {
        co_await store(arguments, coding);
    }
    co_return Error::none;
}

Steps Ntt::wipe() {
    std::ranges::fill(slots_, Slot{});
    starved_.reset();
    return slots_.size() * groups_;
}

Error Ntt::check(const Arguments& arguments, const ntt::Coding& coding) const {
    if (arguments.opcode > Opcode::check_low_norm) {
        return Error::bad_opcode;
    }
    const std::array all_operands{arguments.a, arguments.b, arguments.c};
    const auto operands = std::span{all_operands}.first(operand_count(arguments.opcode));
    const auto missing = [&](std::uint32_t slot) { return slot >= slots_.size(); };
    if (arguments.ring > regs::ntt::Ring::dsa || !coding.valid() ||
        std::ranges::any_of(operands, missing) ||
        (arguments.opcode < Opcode::pack && missing(arguments.destination))) {
        return Error::bad_argument;
    }

    const auto unfit = [&](std::uint32_t slot) {
        return slots_[slot].ring != &ntt::ring_of(arguments);
    };
    const bool can_resume =
        starved_ && starved_->ring == arguments.ring && starved_->slot == arguments.destination;
    if (std::ranges::any_of(operands, unfit) ||
        (samples(arguments.opcode) && arguments.resume == 1 && !can_resume)) {
        return Error::bad_state;
    }
    return Error::none;
}

ntt::Polynomial Ntt::compute(const Arguments& arguments) const {
    const ntt::Ring& ring = ntt::ring_of(arguments);
    const auto slot = [&](std::uint32_t index) -> auto& { return slots_[index].polynomial; };
    const auto product = [&] { return ring.multiply(slot(arguments.a), slot(arguments.b)); };
    switch (arguments.opcode) {
        case Opcode::forward_ntt: return ring.forward(slot(arguments.a));
        case Opcode::inverse_ntt: return ring.inverse(slot(arguments.a));
        case Opcode::add: return ring.add(slot(arguments.a), slot(arguments.b));
        case Opcode::subtract: return ring.subtract(slot(arguments.a), slot(arguments.b));
        case Opcode::multiply_add: return ring.add(slot(arguments.c), product());
        case Opcode::multiply_subtract: return ring.subtract(slot(arguments.c), product());
        default: return product();
    }
}

Steps Ntt::computing_steps(const Arguments& arguments) const {
    if (arguments.opcode <= Opcode::inverse_ntt) {
        // A layer reads what the one before wrote up to half a layer ahead, and may have to wait.
        const Steps layers = ntt::ring_of(arguments).layers();
        const Steps gap = std::max(butterfly_latency + 1, groups_ / 2) - groups_ / 2;
        return layers * groups_ + (layers - 1) * gap + butterfly_latency;
    }
    // Each operand but the last takes a step to load. Then come the multiplications of a pair: one
    // for each coefficient, or four for two binomials.
    const bool binomials =
        arguments.ring == regs::ntt::Ring::kem && arguments.opcode >= Opcode::multiply;
    const Steps per_group = operand_count(arguments.opcode) - 1 + (binomials ? 4 : 2);
    return per_group * groups_ + butterfly_latency;
}

Task<> Ntt::load(Arguments arguments, ntt::Coding coding) {
    const unsigned width = coding.input_width();
    const bool sampler = samples(arguments.opcode);
    const unsigned input_bits = sampler ? 8 * arguments.length : degree * width;
    unsigned count = sampler && arguments.resume == 1 && starved_ ? starved_->count : 0;
    unsigned beats = input_bits / 64;
    Slot& slot = slots_[arguments.destination];

    FieldReader reader{width};
    for (unsigned candidate = 0; candidate < input_bits / width; ++candidate) {
        if (count == degree && arguments.opcode == Opcode::sample_uniform) {
            break;
        }
        std::uint32_t field = 0;
        if (reader.needs_beat()) {
            const std::uint64_t beat = co_await take();
            field = reader.read_with(beat);
            --beats;
        } else {
            work(1);
            field = reader.read();
        }
        const auto coefficient = coding.decode(field);
        if (coefficient && count < degree) {
            slot.polynomial[count++] = *coefficient;
        }
    }
    if (count == degree) {
        for (; beats > 0; --beats) {
            co_await take();
        }
    }
    work(codec_latency);

    starved_.reset();
    slot.ring = &ntt::ring_of(arguments);
    if (count < degree) {
        starved_ = {arguments.ring, arguments.destination, count};
        slot.ring = nullptr;
    }
}

Task<> Ntt::store(Arguments arguments, ntt::Coding coding) {
    const ntt::Polynomial& polynomial = slots_[arguments.a].polynomial;
    std::array<std::uint32_t, degree> fields{};
    FieldReader reader{coding.input_width()};
    FieldWriter writer{coding.output_width()};
    for (unsigned step = 0; step < degree + codec_latency; ++step) {
        std::optional<Beat> beat;
        if (step >= codec_latency) {
            const std::size_t i = step - codec_latency;
            beat = writer.write(coding.encode(polynomial[i], fields[i]), i == degree - 1);
        }
        if (step < degree && reader.needs_beat()) {
            const StreamStep move = beat ? exchange(*beat) : take();
            const std::uint64_t taken = co_await move;
            fields[step] = reader.read_with(taken);
            continue;
        }
        if (beat) {
            co_await give(*beat);
        } else {
            work(1);
        }
        if (step < degree) {
            fields[step] = reader.read();
        }
    }
}

Task<> Ntt::check_norm(Arguments arguments, ntt::Coding coding) {
    std::uint32_t exceeded = 0;
    for (const std::uint32_t coefficient : slots_[arguments.a].polynomial) {
        exceeded |= coding.encode(coefficient, 0);
    }
    work(degree + codec_latency - 1);
    co_await give(Beat::of(exceeded, 1, true));
}

}  // namespace pqvp::models
