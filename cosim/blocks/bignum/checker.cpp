#include "cosim/blocks/bignum/checker.h"

#include <algorithm>
#include <map>

#include "cosim/golden/common/ntl.h"
#include "models/regs/bignum_regs.h"

namespace pqvp::cosim {
namespace {

using NTL::ZZ;
using regs::bignum::Arguments;
using regs::bignum::Error;
using regs::bignum::Opcode;

constexpr long longest_modulus = 2200;

class BignumChecker final : public Checker {
public:
    explicit BignumChecker(unsigned register_count) : register_count_{register_count} {}

    Expected expect(const Command& command, InputStream& input) override {
        const auto arguments = command.as<Arguments>();
        switch (arguments.opcode) {
            case Opcode::set_modulus: return {set_modulus(arguments.words, input)};
            case Opcode::load: return {load(arguments, input)};
            case Opcode::store: return store(arguments.a);
            case Opcode::add:
            case Opcode::subtract:
            case Opcode::multiply: return {compute(arguments)};
        }
        return {Error::bad_opcode};
    }

private:
    static long words_of(const ZZ& number) { return (NTL::NumBits(number) + 31) / 32; }

    Error set_modulus(std::size_t words, InputStream& input) {
        if (words < 2) {
            return Error::bad_argument;
        }
        if (32 * (words - 1) >= longest_modulus) {
            return Error::modulus_too_long;
        }
        const ZZ modulus = golden::from_little_endian(input.read(4 * words));
        modulus_ = 0;
        registers_.clear();
        if (NTL::IsOdd(modulus) == 0) {
            return Error::modulus_even;
        }
        if (std::cmp_not_equal(words_of(modulus), words)) {
            return Error::modulus_top_word_zero;
        }
        if (NTL::NumBits(modulus) > longest_modulus) {
            return Error::modulus_too_long;
        }
        modulus_ = modulus;
        over_r_ = NTL::InvMod(NTL::power2_ZZ(32 * words_of(modulus)) % modulus, modulus);
        return Error::none;
    }

    Error load(const Arguments& arguments, InputStream& input) {
        if (arguments.destination >= register_count_ || arguments.words == 0) {
            return Error::bad_argument;
        }
        if (NTL::IsZero(modulus_) != 0) {
            return Error::bad_state;
        }
        if (arguments.words > words_of(modulus_)) {
            return Error::operand_too_long;
        }
        const ZZ number = golden::from_little_endian(input.read(std::size_t{4} * arguments.words));
        if (NTL::compare(number, modulus_) >= 0) {
            return Error::operand_not_below_modulus;
        }
        registers_[arguments.destination] = number;
        return Error::none;
    }

    [[nodiscard]] Expected store(std::uint32_t a) const {
        if (!registers_.contains(a)) {
            return {a < register_count_ ? Error::bad_state : Error::bad_argument};
        }
        const auto size = static_cast<std::size_t>(4 * words_of(modulus_));
        return {Error::none, golden::to_little_endian(registers_.at(a), size)};
    }

    Error compute(const Arguments& arguments) {
        if (std::max({arguments.destination, arguments.a, arguments.b}) >= register_count_) {
            return Error::bad_argument;
        }
        if (!registers_.contains(arguments.a) || !registers_.contains(arguments.b)) {
            return Error::bad_state;
        }
        const ZZ a = registers_.at(arguments.a);
        const ZZ b = registers_.at(arguments.b);
        ZZ& result = registers_[arguments.destination];
        if (arguments.opcode == Opcode::multiply) {
            result = NTL::MulMod(NTL::MulMod(a, b, modulus_), over_r_, modulus_);
        } else {
            result = (arguments.opcode == Opcode::add ? a + b : a - b) % modulus_;
        }
        return Error::none;
    }

    unsigned register_count_;
    ZZ modulus_;
    ZZ over_r_;
    std::map<std::uint32_t, ZZ> registers_;
};

}  // namespace

std::unique_ptr<Checker> make_bignum_checker(const Parameters& parameters) {
    return std::make_unique<BignumChecker>(parameters.get("registers"));
}

}  // namespace pqvp::cosim
