#include "cosim/blocks/field_processor/checker.h"

#include <array>

#include "base/arithmetic.h"
#include "cosim/golden/common/ntl.h"
#include "models/microcode/instruction.h"
#include "models/regs/field_processor_regs.h"

namespace pqvp::cosim {
namespace {

using microcode::Op;
using NTL::ZZ;
using regs::field_processor::Arguments;
using regs::field_processor::Error;
using regs::field_processor::Opcode;

/// A program word, taken apart as the manual says and not by the model's decoder.
struct Word {
    std::uint64_t bits;

    [[nodiscard]] unsigned field(unsigned low, unsigned width) const {
        return static_cast<unsigned>(bits >> low & low_bits(width));
    }
    [[nodiscard]] Op op() const { return static_cast<Op>(field(0, 4)); }
    [[nodiscard]] unsigned cluster() const { return field(4, 1); }
    [[nodiscard]] bool shared() const { return field(5, 1) != 0; }
    [[nodiscard]] unsigned result() const { return field(8, 8); }
    [[nodiscard]] unsigned a() const { return field(16, 8); }
    [[nodiscard]] unsigned b() const { return field(24, 8); }
    [[nodiscard]] unsigned stride() const { return field(4, 4); }
    [[nodiscard]] unsigned offset() const { return field(8, 8); }
    [[nodiscard]] unsigned target() const { return field(16, 16); }
    [[nodiscard]] unsigned count() const { return field(32, 16); }
};

class FieldChecker final : public Checker {
public:
    explicit FieldChecker(microcode::Machine machine)
        : machine_{std::move(machine)},
          clusters_{machine_.datapath(machine_.max_prime_bits).clusters} {}

    Expected expect(const Command& command, InputStream& input) override {
        const auto [opcode, address, length] = command.as<Arguments>();
        switch (opcode) {
            case Opcode::prime: return {take_prime(length, input)};
            case Opcode::microcode: return {take_program(length, input)};
            case Opcode::scalar:
                scalar_ = golden::from_little_endian(input.read(machine_.scalar_bits / 8));
                bits_used_ = 0;
                return {};
            case Opcode::run: return {run(address)};
            case Opcode::write:
            case Opcode::read:
                if (length == 0 || std::uint64_t{address} + length > machine_.registers) {
                    return {Error::bad_argument};
                }
                if (prime_ == 0) {
                    return {Error::bad_state};
                }
                return opcode == Opcode::write ? write(address, length, input)
                                               : read(address, length);
        }
        return {Error::bad_opcode};
    }

private:
    Error take_prime(unsigned bits, InputStream& input) {
        if (bits <= machine_.prime_low_ones || bits > machine_.max_prime_bits) {
            return Error::bad_argument;
        }
        element_size_ = std::size_t{ceil_div(bits, 64)} * 8;
        prime_ = golden::from_little_endian(input.read(element_size_));
        if (NumBits(prime_) != bits || NumTwos(prime_ + 1) < machine_.prime_low_ones) {
            prime_ = 0;
            return Error::bad_prime;
        }
        radix_ = NTL::power2_ZZ(machine_.datapath(bits).radix_bits) % prime_;
        registers_.fill(std::vector<ZZ>(machine_.registers));
        return Error::none;
    }

    [[nodiscard]] bool is_legal(Word word, std::size_t address) const {
        if (word.field(48, 16) != 0) {
            return false;
        }
        switch (word.op()) {
            case Op::add:
            case Op::subtract:
            case Op::multiply:
            case Op::select:
                return std::max({word.result(), word.a(), word.b()}) < machine_.registers &&
                       (clusters_ == 2 || (word.cluster() == 0 && !word.shared()));
            case Op::call: return word.count() > 0 && word.target() < address;
            case Op::next_bit:
            case Op::ret: return true;
        }
        return false;
    }

    Error take_program(unsigned words, InputStream& input) {
        if (words == 0 || words > machine_.program_words) {
            return Error::bad_argument;
        }
        program_.clear();
        bool legal = true;
        while (program_.size() < words) {
            program_.push_back({load_little_endian(input.read(8))});
            legal = legal && is_legal(program_.back(), program_.size() - 1);
        }
        if (legal && program_.back().op() == Op::ret) {
            return Error::none;
        }
        program_.clear();
        return Error::illegal_instruction;
    }

    // The registers here hold what the block's stand for: their content over the radix.
    Expected write(unsigned first, unsigned count, InputStream& input) {
        Error error = Error::none;
        for (unsigned address = first; address < first + count; ++address) {
            ZZ number = golden::from_little_endian(input.read(element_size_));
            if (number >= prime_) {
                number = 0;
                error = Error::bad_element;
            }
            registers_[0][address] = registers_[1][address] =
                MulMod(number, InvMod(radix_, prime_), prime_);
        }
        return {error};
    }

    [[nodiscard]] Expected read(unsigned first, unsigned count) const {
        Expected expected;
        for (unsigned address = first; address < first + count; ++address) {
            const Bytes element = golden::to_little_endian(
                MulMod(registers_[0][address], radix_, prime_), element_size_);
            expected.output.insert(expected.output.end(), element.begin(), element.end());
        }
        return expected;
    }

    Error run(unsigned entry) {
        if (prime_ == 0 || program_.empty()) {
            return Error::bad_state;
        }
        executed_ = 0;
        return entry < program_.size() ? call(entry, 0, 0) : Error::bad_argument;
    }

    // NOLINTNEXTLINE(misc-no-recursion): up to max_call_depth.
    Error call(unsigned address, unsigned window, unsigned depth) {
        for (; executed_ < microcode::max_run_length; ++address) {
            ++executed_;
            const Word word = program_[address];
            if (word.op() == Op::ret) {
                return Error::none;
            }
            if (word.op() != Op::call) {
                perform(word, window);
                continue;
            }
            if (depth == microcode::max_call_depth) {
                return Error::too_deep;
            }
            for (unsigned round = 0; round < word.count(); ++round) {
                const unsigned inner = window + word.offset() + round * word.stride();
                if (const Error error = call(word.target(), inner, depth + 1);
                    error != Error::none) {
                    return error;
                }
            }
        }
        return Error::too_long;
    }

    void perform(Word word, unsigned window) {
        if (word.op() == Op::next_bit) {
            ++bits_used_;
            return;
        }
        const auto at = [&](unsigned cluster, unsigned name) -> ZZ& {
            return registers_[cluster][name < 128 ? name : 128 + (name + window) % 128];
        };
        ZZ& result = at(word.cluster(), word.result());
        const ZZ& a = at(word.cluster(), word.a());
        const ZZ& b = at(word.cluster(), word.b());
        switch (word.op()) {
            case Op::add: AddMod(result, a, b, prime_); break;
            case Op::subtract: SubMod(result, a, b, prime_); break;
            case Op::multiply: MulMod(result, a, b, prime_); break;
            default:
                result = scalar_bit(bits_used_ - 1) != scalar_bit(bits_used_ - 2) ? b : a;
                break;
        }
        if (word.shared()) {
            at(1 - word.cluster(), word.result()) = result;
        }
    }

    /// By the order of use. Zeros come before and after the scalar.
    [[nodiscard]] long scalar_bit(long position) const {
        if (position < 0 || position >= machine_.scalar_bits) {
            return 0;
        }
        const bool low_first = machine_.scalar_order == microcode::BitOrder::low_first;
        return bit(scalar_, low_first ? position : machine_.scalar_bits - 1 - position);
    }

    microcode::Machine machine_;
    unsigned clusters_;
    ZZ prime_;  ///< 0 while there is none.
    ZZ radix_;
    std::size_t element_size_ = 0;
    std::array<std::vector<ZZ>, microcode::max_clusters> registers_;
    std::vector<Word> program_;
    ZZ scalar_;
    long bits_used_ = 0;
    unsigned executed_ = 0;
};

}  // namespace

std::unique_ptr<Checker> make_field_checker(microcode::Machine machine) {
    return std::make_unique<FieldChecker>(std::move(machine));
}

}  // namespace pqvp::cosim
