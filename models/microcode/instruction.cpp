#include "models/microcode/instruction.h"

#include "base/arithmetic.h"

namespace pqvp::microcode {
namespace {

struct BitField {
    unsigned low;
    unsigned width;

    [[nodiscard]] std::uint64_t place(std::uint64_t value) const { return value << low; }

    template <typename T = std::uint8_t>
    [[nodiscard]] T of(std::uint64_t word) const {
        return static_cast<T>((word >> low) & low_bits(width));
    }
};

constexpr BitField op{0, 4};
constexpr BitField cluster{4, 1};
constexpr BitField shared{5, 1};
constexpr BitField result{8, 8};
constexpr BitField a{16, 8};
constexpr BitField b{24, 8};
constexpr BitField stride{4, 4};
constexpr BitField offset{8, 8};
constexpr BitField target{16, 16};
constexpr BitField count{32, 16};

}  // namespace

std::uint64_t encode(const Instruction& instruction) {
    const std::uint64_t word = op.place(static_cast<std::uint64_t>(instruction.op));
    if (instruction.op == Op::call) {
        return word | stride.place(instruction.stride) | offset.place(instruction.offset) |
               target.place(instruction.target) | count.place(instruction.count);
    }
    return word | cluster.place(instruction.cluster) | shared.place(instruction.shared ? 1 : 0) |
           result.place(instruction.result) | a.place(instruction.a) | b.place(instruction.b);
}

Instruction decode(std::uint64_t word) {
    if (op.of<Op>(word) == Op::call) {
        return {.op = Op::call,
                .offset = offset.of(word),
                .stride = stride.of(word),
                .target = target.of<std::uint16_t>(word),
                .count = count.of<std::uint16_t>(word)};
    }
    return {.op = op.of<Op>(word),
            .cluster = cluster.of(word),
            .shared = shared.of<bool>(word),
            .result = result.of(word),
            .a = a.of(word),
            .b = b.of(word)};
}

}  // namespace pqvp::microcode
