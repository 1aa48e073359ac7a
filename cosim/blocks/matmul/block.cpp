#include <algorithm>
#include <array>

#include "cosim/check/block_type.h"
#include "cosim/golden/frodo/matrix.h"
#include "models/matmul/matmul.h"

namespace pqvp::cosim {
namespace {

namespace frodo = golden::frodo;
using regs::matmul::Arguments;
using regs::matmul::Error;
using regs::matmul::Noise;
using regs::matmul::Opcode;

constexpr std::uint32_t small_rows = 8;

class MatmulChecker final : public Checker {
public:
    explicit MatmulChecker(const Parameters& parameters)
        : max_dimension_{parameters.get("max_dimension")} {}

    Expected expect(const Command& command, InputStream& input) override {
        const auto arguments = command.as<Arguments>();
        if (arguments.opcode > Opcode::sample) {
            return {Error::bad_opcode};
        }
        if (!is_legal(arguments)) {
            return {Error::bad_argument};
        }
        const auto [opcode, rows, columns, noise] = arguments;
        const auto read = [&input, width = columns](std::size_t count) {
            return input.read(2 * count * width);
        };
        if (opcode == Opcode::sample) {
            constexpr std::array dimensions{640, 976, 1344};
            const long dimension = dimensions.at(static_cast<std::size_t>(noise));
            return {.output = golden::pack(frodo::noise(dimension, read(rows)), 16)};
        }
        if (opcode == Opcode::load) {
            small_ = golden::unpack(read(rows), 16);
            for (long& entry : small_) {
                entry = golden::centred(entry, 32);
            }
            return {};
        }

        const long n = std::ssize(small_) / small_rows;
        if (n != (opcode == Opcode::right ? columns : rows)) {
            return {Error::bad_state};
        }
        const frodo::Modulus modulus;
        const auto take = [&read, width = columns](std::size_t count) {
            return frodo::to_matrix(golden::unpack(read(count), 16), width);
        };
        const frodo::Matrix s = frodo::to_matrix(small_, n);
        if (opcode == Opcode::right) {
            return giving(take(rows) * transpose(s));
        }
        const frodo::Matrix e = take(small_rows);
        return giving(s * take(rows) + e);
    }

private:
    static Expected giving(const frodo::Matrix& matrix) {
        return {.output = golden::pack(frodo::entries_of(matrix), 16)};
    }

    [[nodiscard]] bool is_legal(const Arguments& arguments) const {
        const auto fits = [this](std::uint32_t side) {
            return side >= 1 && side <= max_dimension_;
        };
        return fits(arguments.rows) && fits(arguments.columns) && arguments.columns % 8 == 0 &&
               (arguments.opcode != Opcode::load || arguments.rows == small_rows) &&
               (arguments.opcode != Opcode::sample || arguments.noise <= Noise::frodo1344);
    }

    std::uint32_t max_dimension_;
    golden::Coefficients small_;
};

class MatmulGenerator final : public Generator {
public:
    explicit MatmulGenerator(const Parameters& parameters)
        : max_dimension_{parameters.get("max_dimension")} {}

    Stimulus next(Random& random) override {
        Arguments arguments{.opcode = static_cast<Opcode>(random.between(0, 3)),
                            .rows = random.between(1, 12),
                            .columns = 8 * random.between(1, 4),
                            .noise = static_cast<Noise>(random.between(0, 2))};
        if (dimension_ == 0 && !random.one_in(10)) {
            arguments.opcode = Opcode::load;
        }
        // One side at a time is long, which keeps commands short.
        const bool longest = random.one_in(50) && dimension_ < max_dimension_;
        arguments.columns = longest ? max_dimension_ : arguments.columns;
        if (arguments.opcode == Opcode::load) {
            arguments.rows = small_rows;
        } else if (dimension_ != 0 && arguments.opcode != Opcode::sample) {
            (arguments.opcode == Opcode::left ? arguments.rows : arguments.columns) = dimension_;
        }

        Command command = Command::from(arguments);
        if (random.one_in(15)) {
            command.words[random.between(0, 3)] =
                random.pick({4U, 12U, max_dimension_ + 8, 1U << 16 | 8, ~0U});
        } else if (random.one_in(50)) {
            command.words[random.between(1, 2)] = 0;
        } else if (arguments.opcode == Opcode::load) {
            dimension_ = arguments.columns;
        }
        return {command, arguments.opcode == Opcode::sample ? rare_words(random) : Bytes{}};
    }

private:
    /// The large magnitudes come only from the top of the range.
    static Bytes rare_words(Random& random) {
        golden::Coefficients words(8);
        std::ranges::generate(
            words, [&] { return 0xffff - random.between(0, 1U << random.between(1, 10)); });
        return golden::pack(words, 16);
    }

    std::uint32_t max_dimension_;
    std::uint32_t dimension_ = 0;
};

}  // namespace

BlockType matmul_block() {
    return {.name = "matmul",
            .description = "FrodoKEM's matrix products and noise",
            .layout = &regs::matmul::layout,
            .parameters = models::matmul_parameters(),
            .make_model = make<models::Matmul>,
            .make_checker = make<MatmulChecker>,
            .make_generator = make<MatmulGenerator>};
}

}  // namespace pqvp::cosim
