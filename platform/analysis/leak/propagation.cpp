#include "platform/analysis/leak/propagation.h"

#include "models/cpu/bit_operations.h"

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

std::uint32_t lesser_or_greater(Op op, Tainted a, Tainted b) {
    if (comparison_is_secret(op == Op::min || op == Op::max ? Op::slt : Op::sltu, a, b)) {
        return a.taint | b.taint | (a.value ^ b.value);
    }
    const std::uint32_t chosen = models::bit_operation(op, a.value, b.value, 0);
    return (chosen == a.value ? a.taint : 0) | (chosen == b.value ? b.taint : 0);
}

std::uint32_t bit_operation_taint(Op op, Tainted a, Tainted b, std::uint32_t byte) {
    const std::uint32_t either = a.taint | b.taint;
    const bool has_secret_place = b.taint % 32 != 0;
    const auto moved = [&](std::uint32_t second) {
        return models::bit_operation(op, a.taint, second, second);
    };
    switch (op) {
        case Op::sh1add: return result_taint(Op::add, {a.value << 1, a.taint << 1}, b);
        case Op::sh2add: return result_taint(Op::add, {a.value << 2, a.taint << 2}, b);
        case Op::sh3add: return result_taint(Op::add, {a.value << 3, a.taint << 3}, b);
        case Op::andn: return result_taint(Op::and_, a, {~b.value, b.taint});
        case Op::orn: return result_taint(Op::or_, a, {~b.value, b.taint});
        case Op::xnor: return either;
        case Op::min:
        case Op::minu:
        case Op::max:
        case Op::maxu: return lesser_or_greater(op, a, b);

        case Op::rol:
        case Op::ror:
        case Op::rori:
        case Op::bclr:
        case Op::bclri: return has_secret_place ? all_bits : moved(b.value);
        case Op::bset:
        case Op::bseti: return has_secret_place ? all_bits : a.taint & ~(1U << b.value % 32);
        case Op::binv:
        case Op::binvi: return has_secret_place ? all_bits : a.taint;
        case Op::bext:
        case Op::bexti: return has_secret_place ? 1 : moved(b.value);
        case Op::xperm4:
        case Op::xperm8: return b.taint != 0 ? all_bits : moved(b.value);

        case Op::pack:
        case Op::packh:
        case Op::sext_b:
        case Op::sext_h:
        case Op::zext_h:
        case Op::orc_b:
        case Op::rev8:
        case Op::brev8:
        case Op::zip:
        case Op::unzip: return moved(b.taint);
        case Op::clz:
        case Op::ctz:
        case Op::cpop: return a.taint != 0 ? 63 : 0;
        case Op::clmul: return result_taint(Op::mul, a, b);
        default: break;
    }
    if (models::is_aes(op)) {
        return (b.taint >> 8 * byte & 0xff) != 0 ? all_bits : a.taint;
    }
    return either != 0 ? all_bits : 0;
}

}  // namespace

std::uint32_t result_taint(Op op, Tainted a, Tainted b, std::uint32_t byte) {
    if (models::is_bit_operation(op)) {
        return bit_operation_taint(op, a, b, byte);
    }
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
