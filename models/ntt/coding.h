#pragma once

#include <cstdint>
#include <span>

#include "models/ntt/ring.h"
#include "models/regs/ntt_regs.h"

namespace pqvp::models::ntt {

/// The instructions that a batch may have.
inline constexpr unsigned queue_depth = 32;

/// How one command turns a field of a stream into a coefficient, or a coefficient into a field.
class Coding {
public:
    explicit Coding(const regs::ntt::Arguments& arguments);

    /// Whether the ring, `bits`, `bound`, `length` and `resume` suit the opcode.
    [[nodiscard]] bool valid() const { return valid_; }

    /// In bits; 0 if the command leaves that stream alone.
    [[nodiscard]] unsigned input_width() const { return input_width_; }
    [[nodiscard]] unsigned output_width() const { return output_width_; }

    /// Makes a coefficient of each field, or else the modulus or more, if a sampler rejects it.
    void decode(std::span<std::uint32_t> fields) const;

    /// `field` is what the command has taken, if anything. Bits above the output width do not
    /// count. A check gives 1 or 0.
    [[nodiscard]] std::uint32_t encode(std::uint32_t coefficient, std::uint32_t field) const;

    /// The same for each coefficient, in the place of its field.
    void encode(const Polynomial& polynomial, std::span<std::uint32_t> fields) const;

private:
    [[nodiscard]] std::uint32_t compress(std::uint32_t coefficient) const;
    [[nodiscard]] std::uint32_t encode_decomposed(std::uint32_t coefficient,
                                                  std::uint32_t field) const;

    regs::ntt::Opcode opcode_;
    const Ring& ring_;
    std::uint32_t bits_;
    std::uint32_t bound_;
    bool valid_ = true;
    unsigned input_width_ = 0;
    unsigned output_width_ = 0;
};

inline const Ring& ring_of(const regs::ntt::Arguments& arguments) {
    return arguments.ring == regs::ntt::Ring::kem ? Ring::kem() : Ring::dsa();
}

}  // namespace pqvp::models::ntt
