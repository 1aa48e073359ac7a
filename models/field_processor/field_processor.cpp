#include "models/field_processor/field_processor.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "models/microcode/walker.h"
#include "models/regs/field_processor_regs.h"

namespace pqvp::models {
namespace {

using microcode::Instruction;
using microcode::Op;
using regs::field_processor::Error;
using regs::field_processor::Opcode;

constexpr unsigned beat_bits = 64;
constexpr unsigned instruction_bits = 48;

// An element is compared with the prime in one step, and then moves into the memory.
constexpr Steps check_steps = 1;

// Beside the transfer, one step for the memory to answer, and one to fill the output buffer.
constexpr Steps fetch_steps = 2;

}  // namespace

FieldProcessor::FieldProcessor(const regs::Layout& layout, const Parameters& parameters,
                               microcode::Machine machine)
    : AcceleratorModel{layout, parameters, machine.params}, machine_{std::move(machine)} {
    FieldProcessor::wipe();
}

Steps FieldProcessor::wipe() {
    state_ = {.datapath = machine_.datapath(machine_.max_prime_bits),
              .scalar = Bytes(machine_.scalar_bits / 8)};
    return Steps{machine_.registers} * state_.datapath.transfer;
}

Task<ErrorCode> FieldProcessor::execute(const Command& command) {
    const auto [opcode, address, length] = command.as<regs::field_processor::Arguments>();
    switch (opcode) {
        case Opcode::prime: co_return co_await take_prime(length);
        case Opcode::microcode: co_return co_await take_program(length);
        case Opcode::scalar: co_return co_await take_scalar();
        case Opcode::run: co_return run(address);
        case Opcode::write:
        case Opcode::read:
            if (length == 0 || std::uint64_t{address} + length > machine_.registers) {
                co_return Error::bad_argument;
            }
            if (!state_.field) {
                co_return Error::bad_state;
            }
            if (opcode == Opcode::write) {
                co_return co_await write(address, length);
            }
            co_return co_await read(address, length);
    }
    co_return Error::bad_opcode;
}

Task<ErrorCode> FieldProcessor::take_prime(std::uint32_t bits) {
    if (bits <= machine_.prime_low_ones || bits > machine_.max_prime_bits) {
        co_return Error::bad_argument;
    }
    const unsigned limbs = ceil_div(bits, beat_bits);
    Element prime{};
    for (mp_limb_t& limb : std::span{prime}.first(limbs)) {
        limb = co_await take();
    }

    work(check_steps);
    state_.field.reset();
    if (prime[limbs - 1] >> (bits - 1) % beat_bits != 1) {
        co_return Error::bad_prime;
    }
    for (unsigned bit = 0; bit < machine_.prime_low_ones; ++bit) {
        if ((prime[bit / beat_bits] >> bit % beat_bits & 1) == 0) {
            co_return Error::bad_prime;
        }
    }

    state_.datapath = machine_.datapath(bits);
    state_.field.emplace(prime, limbs, state_.datapath.radix_bits);
    state_.registers.assign(std::size_t{machine_.registers} * state_.datapath.clusters, {});
    work(machine_.registers * (check_steps + state_.datapath.transfer));
    co_return Error::none;
}

bool FieldProcessor::is_legal(std::uint64_t word, std::size_t address) const {
    const Instruction instruction = microcode::decode(word);
    if (word >> instruction_bits != 0) {
        return false;
    }
    if (instruction.is_arithmetic()) {
        const bool uses_clusters = instruction.cluster != 0 || instruction.shared;
        return std::max({instruction.result, instruction.a, instruction.b}) < machine_.registers &&
               (!uses_clusters || state_.datapath.clusters > 1);
    }
    if (instruction.op == Op::call) {
        return instruction.count != 0 && instruction.target < address;
    }
    return instruction.op == Op::next_bit || instruction.op == Op::ret;
}

Task<ErrorCode> FieldProcessor::take_program(std::uint32_t words) {
    if (words == 0 || words > machine_.program_words) {
        co_return Error::bad_argument;
    }
    state_.program.clear();
    bool legal = true;
    for (std::size_t address = 0; address < words; ++address) {
        const std::uint64_t word = co_await take();
        legal = legal && is_legal(word, address);
        state_.program.push_back(microcode::decode(word));
    }
    if (!legal || state_.program.back().op != Op::ret) {
        state_.program.clear();
        co_return Error::illegal_instruction;
    }
    co_return Error::none;
}

Task<ErrorCode> FieldProcessor::take_scalar() {
    state_.scalar = co_await receive(machine_.scalar_bits / 8);
    state_.bits_used = 0;
    state_.previous_bit = state_.swap = false;
    co_return Error::none;
}

Task<ErrorCode> FieldProcessor::write(std::uint32_t first, std::uint32_t count) {
    ErrorCode result = Error::none;
    for (unsigned address = first; address < first + count; ++address) {
        Element number{};
        for (mp_limb_t& limb : std::span{number}.first(state_.field->limbs())) {
            limb = co_await take();
        }
        const std::optional<Element> element = state_.field->import(number);
        if (!element) {
            result = Error::bad_element;
        }
        for (unsigned cluster = 0; cluster < state_.datapath.clusters; ++cluster) {
            at(cluster, address) = element.value_or(Element{});
        }
        work(check_steps + state_.datapath.transfer);
    }
    co_return result;
}

Task<ErrorCode> FieldProcessor::read(std::uint32_t first, std::uint32_t count) {
    const unsigned limbs = state_.field->limbs();
    for (unsigned address = first; address < first + count; ++address) {
        work(state_.datapath.transfer + fetch_steps);
        const Element number = state_.field->number_of(at(0, address));
        for (unsigned limb = 0; limb < limbs; ++limb) {
            const bool last = address + 1 == first + count && limb + 1 == limbs;
            const Beat beat = Beat::of(number[limb], Beat::max_size, last);
            co_await give(beat);
        }
    }
    co_return Error::none;
}

ErrorCode FieldProcessor::run(std::uint32_t entry) {
    if (!state_.field || state_.program.empty()) {
        return Error::bad_state;
    }
    if (entry >= state_.program.size()) {
        return Error::bad_argument;
    }
    const microcode::Run run =
        microcode::walk_program(state_.program, entry, state_.datapath,
                                [this](const Instruction& instruction) { perform(instruction); });
    work(run.steps + 1);  // One more finds that nothing is in flight.
    switch (run.end) {
        case microcode::RunEnd::too_deep: return Error::too_deep;
        case microcode::RunEnd::too_long: return Error::too_long;
        case microcode::RunEnd::returned: break;
    }
    return Error::none;
}

void FieldProcessor::perform(const Instruction& instruction) {
    if (instruction.op == Op::next_bit) {
        next_bit();
        return;
    }
    Element& result = at(instruction.cluster, instruction.result);
    const Element& a = at(instruction.cluster, instruction.a);
    const Element& b = at(instruction.cluster, instruction.b);
    switch (instruction.op) {
        case Op::add: state_.field->add(result, a, b); break;
        case Op::subtract: state_.field->subtract(result, a, b); break;
        case Op::multiply: state_.field->multiply(result, a, b); break;
        default: result = state_.swap ? b : a; break;
    }
    if (instruction.shared) {
        at(1 - instruction.cluster, instruction.result) = result;
    }
}

void FieldProcessor::next_bit() {
    bool bit = false;  // Zeros follow the scalar.
    if (state_.bits_used < machine_.scalar_bits) {
        const unsigned index = machine_.scalar_order == microcode::BitOrder::low_first
                                   ? state_.bits_used
                                   : machine_.scalar_bits - 1 - state_.bits_used;
        bit = (state_.scalar[index / 8] >> index % 8 & 1) != 0;
        ++state_.bits_used;
    }
    state_.swap = bit != state_.previous_bit;
    state_.previous_bit = bit;
}

}  // namespace pqvp::models
