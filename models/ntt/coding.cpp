#include "models/ntt/coding.h"

#include <algorithm>
#include <cstdlib>

#include "base/host_clones.h"

namespace pqvp::models::ntt {
namespace {

using regs::ntt::Opcode;

constexpr unsigned t1_bits = 10;
constexpr unsigned t0_bits = 13;
constexpr std::uint32_t t0_middle = 1U << (t0_bits - 1);
constexpr std::uint32_t longest_sample = 4096;

/// Of three bits.
std::uint32_t ones(std::uint32_t bits) {
    return bits - bits / 2 - bits / 4;
}

}  // namespace

Coding::Coding(const regs::ntt::Arguments& arguments)
    : opcode_{arguments.opcode},
      ring_{ring_of(arguments)},
      bits_{arguments.bits},
      bound_{arguments.bound} {
    const bool dsa = arguments.ring == regs::ntt::Ring::dsa;
    const bool bits_fit = bits_ >= 1 && bits_ <= (dsa ? 23 : 12);
    const bool bound_fits = bound_ < ring_.modulus();
    const bool compresses = !dsa && bits_ >= 1 && bits_ <= 11;
    const bool decomposes = dsa && (bits_ == 4 || bits_ == 6);
    const bool whole_beats = arguments.length != 0 && arguments.length % 8 == 0;
    const bool samples = whole_beats && arguments.length <= longest_sample && arguments.resume <= 1;
    const auto format = [&](unsigned input_width, unsigned output_width, bool valid) {
        input_width_ = input_width;
        output_width_ = output_width;
        valid_ = valid;
    };

    switch (opcode_) {
        case Opcode::unpack:
        case Opcode::unpack_checked: format(bits_, 0, bits_fit); break;
        case Opcode::unpack_centered: format(bits_, 0, bits_fit && bound_fits); break;
        case Opcode::unpack_t1: format(t1_bits, 0, dsa); break;
        case Opcode::decompress: format(bits_, 0, compresses); break;
        case Opcode::sample_binomial:
            format(2 * bound_, 0, !dsa && (bound_ == 2 || bound_ == 3));
            break;
        case Opcode::sample_uniform: format(dsa ? 24 : 12, 0, samples); break;
        case Opcode::sample_bounded:
            format(4, 0, dsa && samples && (bound_ == 2 || bound_ == 4));
            break;
        case Opcode::pack: format(0, bits_, bits_fit); break;
        case Opcode::pack_centered: format(0, bits_, bits_fit && bound_fits); break;
        case Opcode::pack_t1: format(0, t1_bits, dsa); break;
        case Opcode::pack_t0: format(0, t0_bits, dsa); break;
        case Opcode::compress: format(0, bits_, compresses); break;
        case Opcode::high_bits: format(0, bits_, decomposes); break;
        case Opcode::make_hint: format(bits_, 1, decomposes); break;
        case Opcode::use_hint: format(1, bits_, decomposes); break;
        case Opcode::check_norm: format(0, 0, bound_fits); break;
        case Opcode::check_low_norm: format(0, 0, decomposes && bound_fits); break;
        case Opcode::check_compressed: format(bits_, 0, compresses); break;
        case Opcode::batch: valid_ = whole_beats && arguments.length <= 8 * queue_depth; break;
        default: break;
    }
}

PQVP_HOST_CLONES void Coding::decode(std::span<std::uint32_t> fields) const {
    using Word = std::uint32_t;
    const Word q = ring_.modulus();
    const Word bits = bits_;
    const Word bound = bound_;
    const auto each = [fields](auto coefficient_of) {
        for (Word& field : fields) {
            field = coefficient_of(field);
        }
    };
    const auto minus = [q](Word a, Word b) { return sum(a, q - b, q); };
    switch (opcode_) {
        case Opcode::unpack_centered:
            return each([=](Word field) { return minus(bound, sum(field, 0, q)); });
        case Opcode::unpack_t1: return each([](Word field) { return field << t0_bits; });
        case Opcode::decompress:
            return each([=](Word field) { return (field * q + (1U << (bits - 1))) >> bits; });
        case Opcode::sample_binomial:
            return each([=](Word field) {
                return minus(ones(field & ((1U << bound) - 1)), ones(field >> bound));
            });
        case Opcode::sample_uniform: return each([](Word field) { return field % (1U << 23); });
        case Opcode::sample_bounded:
            return each([=](Word field) {
                const bool is_rejected = field >= (bound == 2 ? 15 : 9);
                return is_rejected ? q : minus(bound, bound == 2 ? field % 5 : field);
            });
        default: return each([=](Word field) { return sum(field, 0, q); });
    }
}

std::uint32_t Coding::encode(std::uint32_t coefficient, std::uint32_t field) const {
    const std::uint32_t q = ring_.modulus();
    switch (opcode_) {
        case Opcode::pack: return coefficient;
        case Opcode::pack_centered: return ring_.subtract(bound_, coefficient);
        case Opcode::pack_t1: return (coefficient + t0_middle - 1) >> t0_bits;
        case Opcode::pack_t0: return t0_middle - coefficient;
        case Opcode::compress: return compress(coefficient);
        case Opcode::check_compressed: return compress(coefficient) != field ? 1 : 0;
        case Opcode::check_norm: return std::min(coefficient, q - coefficient) >= bound_ ? 1 : 0;
        default: return encode_decomposed(coefficient, field);
    }
}

PQVP_HOST_CLONES void Coding::encode(const Polynomial& polynomial,
                                     std::span<std::uint32_t> fields) const {
    const Coding coding = *this;  // No store to a field can change a copy.
    const auto each = [&](auto field_of) {
        std::ranges::transform(polynomial, fields, fields.begin(), field_of);
    };
    if (opcode_ == Opcode::compress) {  // By itself, the commonest becomes vector code.
        return each([&](std::uint32_t value, std::uint32_t) { return coding.compress(value); });
    }
    each([&](std::uint32_t value, std::uint32_t field) { return coding.encode(value, field); });
}

std::uint32_t Coding::compress(std::uint32_t coefficient) const {
    return ((coefficient << bits_) + kem_modulus / 2) / kem_modulus % (1U << bits_);
}

std::uint32_t Coding::encode_decomposed(std::uint32_t coefficient, std::uint32_t field) const {
    const std::uint32_t steps = bits_ == 4 ? 16 : 44;
    const std::uint32_t step = (ring_.modulus() - 1) / steps;
    std::uint32_t high = (coefficient + step / 2 - 1) / step;
    auto low = static_cast<std::int32_t>(coefficient - high * step);
    if (high == steps) {
        high = 0;
        --low;
    }
    switch (opcode_) {
        case Opcode::make_hint: return high != field ? 1 : 0;
        case Opcode::use_hint: return (high + field * (low > 0 ? 1 : steps - 1)) % steps;
        case Opcode::check_low_norm:
            return static_cast<std::uint32_t>(std::abs(low)) >= bound_ ? 1 : 0;
        default: return high;
    }
}

}  // namespace pqvp::models::ntt
