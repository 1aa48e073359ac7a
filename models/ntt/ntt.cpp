#include "models/ntt/ntt.h"

#include <algorithm>

#include "models/fields/gearbox.h"
#include "models/ntt/packer.h"

namespace pqvp::models {
namespace {

using ntt::degree;
using regs::ntt::Arguments;
using regs::ntt::Error;
using regs::ntt::Opcode;

// Read (2), choose operands, multiply, reduce (3), add, and write (2), less the step of issue.
constexpr Steps butterfly_latency = 9;

// Split the group, decode, gather, and write.
constexpr Steps load_latency = 4;

// Read, choose the group, divide, decompose, encode, join the lanes, and give.
constexpr Steps store_latency = 7;

constexpr unsigned most_lanes = 4;

bool computes(Opcode opcode) {
    return opcode < Opcode::unpack;
}

bool loads(Opcode opcode) {
    return (opcode >= Opcode::unpack && opcode < Opcode::pack) || opcode == Opcode::unpack_checked;
}

bool samples(Opcode opcode) {
    return opcode == Opcode::sample_uniform || opcode == Opcode::sample_bounded;
}

bool checks(Opcode opcode) {
    return opcode >= Opcode::check_norm && opcode <= Opcode::unpack_checked;
}

/// A command reads the first so many of a, b and c.
unsigned operand_count(Opcode opcode) {
    switch (opcode) {
        case Opcode::multiply_add:
        case Opcode::multiply_subtract: return 3;
        case Opcode::add:
        case Opcode::subtract:
        case Opcode::multiply: return 2;
        default: return loads(opcode) || opcode == Opcode::batch ? 0 : 1;
    }
}

bool reads(const Arguments& arguments, std::uint32_t slot) {
    const unsigned count = operand_count(arguments.opcode);
    return (count > 0 && arguments.a == slot) || (count > 1 && arguments.b == slot) ||
           (count > 2 && arguments.c == slot);
}

/// Whether `next` has to wait for the arithmetic of `running`.
bool depends(const Arguments& next, const Arguments& running) {
    return computes(next.opcode) || reads(next, running.destination) ||
           (loads(next.opcode) &&
            (next.destination == running.destination || reads(running, next.destination)));
}

/// Groups of over 64 bits come as fast as their beats, but for a short one at the end that lies
/// wholly in the last beat of the one before.
Steps cutting_steps(unsigned input_bits, unsigned group_bits) {
    if (group_bits <= 64) {
        return ceil_div(input_bits, group_bits);
    }
    const unsigned rest = input_bits % group_bits;
    return input_bits / 64 + (rest != 0 && rest < 64 ? 1 : 0);
}

/// The steps from the first of so many beats to the last, with both.
Steps taking_steps(std::size_t beats, unsigned group_bits) {
    return beats == 0 ? 0 : 64 * (beats - 1) / std::min(group_bits, 64U) + 1;
}

Steps group_that_ends(std::size_t beat, unsigned group_bits) {
    return (64 * beat + 63) / group_bits;
}

/// Appends the candidates below q to the `count` that the polynomial has, and gives the new count.
unsigned accept(std::span<const std::uint32_t> candidates, std::uint32_t q,
                ntt::Polynomial& polynomial, unsigned count) {
    for (auto next = candidates.begin(); next != candidates.end() && count < degree; ++next) {
        const std::uint32_t candidate = *next;
        polynomial[count] = candidate;
        count += candidate < q ? 1 : 0;  // The host could not predict a branch.
    }
    return count;
}

Arguments arguments_of(std::uint64_t instruction, regs::ntt::Ring ring) {
    const auto field = [=](unsigned lowest, unsigned width) {
        return static_cast<std::uint32_t>(instruction >> lowest & low_bits(width));
    };
    return {.opcode = Opcode{field(0, 8)},
            .ring = ring,
            .destination = field(8, 6),
            .a = field(14, 6),
            .b = field(20, 6),
            .c = field(26, 6),
            .bits = field(56, 8),
            .bound = field(32, 24),
            .length = field(20, 12)};
}

}  // namespace

Ntt::Ntt(const Parameters& parameters)
    : AcceleratorModel{regs::ntt::layout, parameters,
                       parameters.get("slots") << 8 | parameters.get("butterflies")},
      groups_{degree / 2 / parameters.get("butterflies")},
      lanes_{std::clamp<unsigned>(parameters.get("butterflies") / 2, 1, most_lanes)},
      slots_(parameters.get("slots")) {}

Task<ErrorCode> Ntt::execute(const Command& command) {
    const auto arguments = command.as<Arguments>();
    const ntt::Coding coding{arguments};
    if (const Error error = check(arguments, coding); error != Error::none) {
        co_return error;
    }
    if (arguments.opcode == Opcode::batch) {
        co_return co_await run_batch(arguments);
    }
    if (computes(arguments.opcode)) {
        work(compute(arguments));
        co_return Error::none;
    }
    co_await stream(arguments, coding, Place::alone);
    co_return starved_ ? Error::starved : Error::none;
}

Steps Ntt::wipe() {
    std::ranges::fill(slots_, Slot{});
    starved_.reset();
    return slots_.size() * groups_ + 1;  // A write takes two steps to reach the RAM.
}

Task<Error> Ntt::run_batch(Arguments batch) {
    std::array<std::uint64_t, ntt::queue_depth> instructions{};
    const unsigned count = batch.length / 8;
    co_await take_words(std::span{instructions}.first(count));
    work(1);  // Fetching the first.

    Arguments running{};
    Steps left = 0;  // Of the arithmetic of `running`.
    Error error = Error::none;
    unsigned succeeded = 0;
    bool verdict = false;
    while (succeeded < count && error == Error::none) {
        const Arguments arguments = arguments_of(instructions[succeeded], batch.ring);
        const ntt::Coding coding{arguments};
        error = arguments.opcode == Opcode::batch ? Error::bad_opcode : check(arguments, coding);
        const Steps dispatch = 1 + (error == Error::none && depends(arguments, running) ? left : 0);
        work(dispatch);
        left -= std::min(left, dispatch);
        if (error != Error::none) {
            break;
        }
        if (computes(arguments.opcode)) {
            running = arguments;
            left = compute(arguments);
        } else {
            const Streamed streamed = co_await stream(arguments, coding, Place::queued);
            left -= std::min(left, streamed.steps - streamed.row_accesses);
            verdict = verdict || streamed.verdict;
            error = starved_ ? Error::starved : Error::none;
        }
        succeeded += error == Error::none ? 1 : 0;
    }
    work(left);
    co_await give(Beat::of(succeeded << 8 | (verdict ? 1 : 0), 2, true));
    co_return error;
}

Error Ntt::check(const Arguments& arguments, const ntt::Coding& coding) const {
    if (arguments.opcode > Opcode::batch) {
        return Error::bad_opcode;
    }
    const std::array all_operands{arguments.a, arguments.b, arguments.c};
    const auto operands = std::span{all_operands}.first(operand_count(arguments.opcode));
    const auto missing = [&](std::uint32_t slot) { return slot >= slots_.size(); };
    const bool writes = computes(arguments.opcode) || loads(arguments.opcode);
    if (arguments.ring > regs::ntt::Ring::dsa || !coding.valid() ||
        std::ranges::any_of(operands, missing) || (writes && missing(arguments.destination))) {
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

ntt::Polynomial Ntt::result_of(const Arguments& arguments) const {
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

Steps Ntt::compute(const Arguments& arguments) {
    starved_.reset();
    slots_[arguments.destination] = {&ntt::ring_of(arguments), result_of(arguments)};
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

Task<Ntt::Streamed> Ntt::stream(Arguments arguments, ntt::Coding coding, Place place) {
    auto body = loads(arguments.opcode) ? load(arguments, coding) : store(arguments, coding, place);
    Streamed streamed = co_await body;
    if (!checks(arguments.opcode)) {
        streamed.verdict = false;
    } else if (place == Place::alone) {
        co_await give(Beat::of(streamed.verdict ? 1 : 0, 1, true));
    } else {
        work(1);
    }
    co_return streamed;
}

Task<Ntt::Streamed> Ntt::load(Arguments arguments, ntt::Coding coding) {
    const unsigned width = coding.input_width();
    const unsigned input_bits = samples(arguments.opcode) ? 8 * arguments.length : degree * width;
    const unsigned group_bits = lanes_ * width;

    // A step cuts one group of fields, and takes one beat, at most.
    std::vector<std::uint64_t> beats(input_bits / 64);
    co_await take_words(beats, group_bits);
    const Steps passed = taking_steps(beats.size(), group_bits);
    Streamed streamed = fill_slot(arguments, coding, beats);
    streamed.steps = cutting_steps(input_bits, group_bits) + load_latency;
    work(streamed.steps - passed - (checks(arguments.opcode) ? 1 : 0));
    co_return streamed;
}

Ntt::Streamed Ntt::fill_slot(const Arguments& arguments, const ntt::Coding& coding,
                             std::span<const std::uint64_t> beats) {
    const ntt::Ring& ring = ntt::ring_of(arguments);
    const bool resumes = samples(arguments.opcode) && arguments.resume == 1 && starved_;
    const unsigned first = resumes ? starved_->count : 0;
    Slot& slot = slots_[arguments.destination];

    std::vector<std::uint32_t> fields = fields_of(beats, coding.input_width());
    Streamed streamed{.verdict =
                          checks(arguments.opcode) && std::ranges::max(fields) >= ring.modulus()};
    coding.decode(fields);
    unsigned count = degree;
    if (samples(arguments.opcode)) {
        count = accept(fields, ring.modulus(), slot.polynomial, first);
    } else {
        std::ranges::copy(fields, slot.polynomial.begin());
    }
    const auto row_length = static_cast<unsigned>(degree / groups_);
    streamed.row_accesses = count / row_length - first / row_length;

    starved_.reset();
    slot.ring = &ring;
    if (count < degree) {
        starved_ = {arguments.ring, arguments.destination, count};
        slot.ring = nullptr;
    }
    return streamed;
}

Task<Ntt::Streamed> Ntt::store(Arguments arguments, ntt::Coding coding, Place place) {
    starved_.reset();
    const unsigned input_bits = lanes_ * coding.input_width();  // Both are of one group.
    const unsigned output_bits = lanes_ * coding.output_width();
    if (output_bits > 64 || (input_bits != 0 && output_bits != 0)) {
        co_return co_await store_step_by_step(arguments, coding, place);
    }
    const Steps groups = degree / lanes_;
    Streamed streamed{.steps = groups + store_latency, .row_accesses = groups_};

    std::vector<std::uint64_t> taken(groups * input_bits / 64);
    co_await take_words(taken, input_bits);
    const Steps passed = taking_steps(taken.size(), input_bits);
    std::vector<std::uint32_t> fields =
        taken.empty() ? std::vector<std::uint32_t>(degree) : fields_of(taken, coding.input_width());
    coding.encode(slots_[arguments.a].polynomial, fields);
    if (checks(arguments.opcode)) {
        work(streamed.steps - passed - 1);
        streamed.verdict = std::ranges::max(fields) != 0;
        co_return streamed;
    }

    // A beat leaves `store_latency` after the group that completes it, and the last may have TLAST.
    const std::vector<std::uint64_t> beats = beats_of(fields, coding.output_width());
    work(group_that_ends(0, output_bits) + store_latency);
    co_await give_words(std::span{beats}.first(beats.size() - 1), output_bits);
    work(groups - 2 - group_that_ends(beats.size() - 2, output_bits));
    co_await give({.data = beats.back(), .last = place == Place::alone});
    co_return streamed;
}

Task<Ntt::Streamed> Ntt::store_step_by_step(Arguments arguments, ntt::Coding coding, Place place) {
    const Steps period = lanes_ * coding.output_width() > 64 ? 2 : 1;
    ntt::Packer packer{slots_[arguments.a].polynomial, coding, lanes_, place == Place::alone};
    Steps step = 0;
    for (; !packer.is_done(); ++step) {
        const bool issues = packer.has_groups() && (step & (period - 1)) == 0;
        const bool takes = issues && packer.needs_beat();
        std::uint64_t taken = 0;
        if (const std::optional<Beat> beat = packer.beat_due(step)) {
            const StreamStep move = takes ? exchange(*beat) : give(*beat);
            taken = co_await move;
        } else if (takes) {
            taken = co_await take();
        } else {
            work(1);
        }
        if (issues) {
            packer.encode_group(taken, step + store_latency);
        }
    }
    co_return Streamed{step, groups_};
}

}  // namespace pqvp::models
