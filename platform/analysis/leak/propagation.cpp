#include "platform/analysis/leak/propagation.h"

namespace pqvp::platform {
namespace {

using models::Op;

constexpr std::uint32_t all_bits = ~0U;
constexpr std::uint32_t sign_bit = 1U << 31;

std::uint32_t least(Tainted word) {
    return word.value & ~word.taint;
}

std::uint32_t greatest(Tainted word) {
    return word.value | word.taint;
}

std::uint32_t shifted(Op op, std::uint32_t taint, Tainted distance) {
    const unsigned count = distance.value % 32;
    if (distance.taint % 32 != 0) {
        return all_bits;
    }
    if (op == Op::sra || op == Op::srai) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(taint) >> count);
    }
    return op == Op::sll || op == Op::slli ? taint << count : taint >> count;
}

}  // namespace

std::uint32_t result_taint(Op op, Tainted a, Tainted b) {
    const std::uint32_t either = a.taint | b.taint;
    switch (op) {
        case Op::xor_:
        case Op::xori: return either;
        case Op::and_:
        case Op::andi: return either & greatest(a) & greatest(b);
        case Op::or_:
        case Op::ori: return either & ~least(a) & ~least(b);
        // A carry can differ only where it differs between the two extreme sums.
        case Op::add:
        case Op::addi: return either | ((least(a) + least(b)) ^ (greatest(a) + greatest(b)));
        case Op::sub: return either | ((least(a) - greatest(b)) ^ (greatest(a) - least(b)));
        case Op::sll:
        case Op::slli:
        case Op::srl:
        case Op::srli:
        case Op::sra:
        case Op::srai: return shifted(op, a.taint, b);
        case Op::slt:
        case Op::slti:
        case Op::sltu:
        case Op::sltiu: return comparison_is_secret(op, a, b) ? 1 : 0;
        case Op::mul: return either | (0U - either);  // From the lowest secret bit up.
        default: return either != 0 ? all_bits : 0;
    }
}

bool comparison_is_secret(Op op, Tainted a, Tainted b) {
    const std::uint32_t either = a.taint | b.taint;
    if (op == Op::beq || op == Op::bne) {
        return either != 0 && ((a.value ^ b.value) & ~either) == 0;
    }
    if (op == Op::blt || op == Op::bge || op == Op::slt || op == Op::slti) {
        a.value ^= sign_bit;  // This maps the signed order onto the unsigned one.
        b.value ^= sign_bit;
    }
    return least(a) < greatest(b) && greatest(a) >= least(b);
}

}  // namespace pqvp::platform
