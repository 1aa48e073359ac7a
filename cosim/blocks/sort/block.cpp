#include <algorithm>

#include "base/arithmetic.h"
#include "cosim/check/block_type.h"
#include "cosim/golden/ternary/ternary.h"
#include "models/regs/sort_regs.h"
#include "models/sort/sort.h"

namespace pqvp::cosim {
namespace {

using golden::Coefficients;
using namespace regs::sort;

class SortChecker final : public Checker {
public:
    explicit SortChecker(const Parameters& parameters) : capacity_{parameters.get("capacity")} {}

    Expected expect(const Command& command, InputStream& input) override {
        const auto [opcode, count, weight] = command.as<Arguments>();
        if (opcode > Opcode::sample_short) {
            return {Error::bad_opcode};
        }
        if (count < 1 || count > capacity_ || (opcode >= Opcode::sample_fixed && weight > count)) {
            return {Error::bad_argument};
        }

        const unsigned width = opcode == Opcode::sample_fixed ? 30 : 32;
        Coefficients words = golden::unpack(input.read(ceil_div(count * width, 8)), width);
        switch (opcode) {
            case Opcode::sample_fixed:
                return {.output = golden::pack(golden::fixed_type_digits(words, weight), 2)};
            case Opcode::sample_short:
                return {.output = golden::pack(golden::short_digits(words, weight), 2)};
            case Opcode::sort_signed:
                std::ranges::sort(words, {}, [](long x) { return golden::centred(x, 1L << 32); });
                break;
            case Opcode::sort_unsigned: std::ranges::sort(words); break;
        }
        return {.output = golden::pack(words, 32)};
    }

private:
    std::uint32_t capacity_;
};

class SortGenerator final : public Generator {
public:
    explicit SortGenerator(const Parameters& parameters) : capacity_{parameters.get("capacity")} {}

    Stimulus next(Random& random) override {
        // Counts near the capacity are slow, and so too rare to leave to chance.
        const std::uint32_t count =
            ++turn_ % 100 == 0 ? capacity_ + 1 - turn_ / 100 % 4 : random.between(0, 70);
        const Arguments arguments{.opcode = static_cast<Opcode>(random.between(0, 3)),
                                  .count = count,
                                  .weight = random.between(0, count + 1)};
        Stimulus stimulus{Command::from(arguments), random.bytes(4 * std::size_t{count})};
        if (random.one_in(3)) {
            // Few different words, so that many are equal.
            std::ranges::for_each(stimulus.input, [](std::uint8_t& byte) { byte &= 0x80; });
        }
        if (random.one_in(20)) {
            stimulus.command.words[random.between(0, 2)] = random.pick({4U, 1U << 16, ~0U});
        }
        return stimulus;
    }

private:
    std::uint32_t capacity_;
    std::uint32_t turn_ = 0;
};

}  // namespace

BlockType sort_block() {
    return {.name = "sort",
            .description = "constant-time sorting and fixed-weight sampling",
            .layout = &layout,
            .parameters = models::sort_parameters(),
            .make_model = make<models::Sort>,
            .make_checker = make<SortChecker>,
            .make_generator = make<SortGenerator>};
}

}  // namespace pqvp::cosim
