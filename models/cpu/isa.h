#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace pqvp::models {

// clang-format off
/// What a hart may have beyond RV32I, Zicsr, Zifencei and Zicntr. rtl/cpu has the same order.
enum class Extension : unsigned {
    m, a, c, zba, zbb, zbc, zbkb, zbkc, zbkx, zbs, zknd, zkne, zknh, zkr
};
// clang-format on

/// A set of extensions.
struct Isa {
    std::uint32_t bits = 0;

    static constexpr Isa of(std::initializer_list<Extension> extensions) {
        Isa isa;
        for (const Extension extension : extensions) {
            isa.bits |= 1U << static_cast<unsigned>(extension);
        }
        return isa;
    }
    static constexpr Isa all() { return {2 * of({Extension::zkr}).bits - 1}; }

    /// Reads a string such as "rv32imc_zba". Throws InputError.
    static Isa parse(std::string_view text);

    [[nodiscard]] constexpr bool has(Extension extension) const { return meets(of({extension})); }
    [[nodiscard]] constexpr bool meets(Isa other) const { return (bits & other.bits) != 0; }
    [[nodiscard]] constexpr bool covers(Isa other) const { return (other.bits & ~bits) == 0; }

    /// As the specifications write them: "M", "Zbb".
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] std::string to_string() const;

    /// The extensions of another ISA string that this one lacks, whether or not pqvp has them.
    [[nodiscard]] std::vector<std::string> lacks_of(std::string_view other) const;

    bool operator==(const Isa&) const = default;
};

}  // namespace pqvp::models
