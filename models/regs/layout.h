#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// The vocabulary of the generated headers in this folder.
namespace pqvp::regs {

struct Field {
    unsigned shift;
    unsigned width;

    [[nodiscard]] constexpr std::uint32_t mask() const { return (~0U >> (32 - width)) << shift; }
    [[nodiscard]] constexpr std::uint32_t get(std::uint32_t word) const {
        return (word & mask()) >> shift;
    }
    [[nodiscard]] constexpr std::uint32_t make(std::uint32_t value) const {
        return (value << shift) & mask();
    }
};

struct Enumerator {
    std::string_view name;
    std::uint32_t value;
};

struct NamedField {
    std::string_view name;
    Field bits;
    std::span<const Enumerator> enumerators;
    std::string_view description{};

    /// The name of the field's value in `word`, or else its number.
    [[nodiscard]] std::string describe(std::uint32_t word) const {
        for (const Enumerator& enumerator : enumerators) {
            if (enumerator.value == bits.get(word)) {
                return std::string{enumerator.name};
            }
        }
        return std::to_string(bits.get(word));
    }
};

enum class Access { read, write, read_write };

struct Register {
    std::string_view name;  ///< An array has empty brackets: "channel[].source".
    std::uint32_t offset;
    Access access;
    std::span<const NamedField> fields;  ///< Empty for a plain number.
    std::uint32_t count = 1;
    std::uint32_t stride = 4;
    std::optional<std::uint32_t> reset{};
    std::string_view description{};

    [[nodiscard]] constexpr bool covers(std::uint32_t byte) const {
        return byte >= offset && byte - offset < count * stride && (byte - offset) % stride < 4;
    }

    /// The name, with the index of the element that covers `byte`.
    [[nodiscard]] std::string name_at(std::uint32_t byte) const {
        std::string text{name};
        if (count > 1) {
            text.insert(text.find(']'), std::to_string((byte - offset) / stride));
        }
        return text;
    }

    /// "squeeze", "168" or "busy=1 done=0".
    [[nodiscard]] std::string describe(std::uint32_t word) const {
        if (fields.size() <= 1) {
            return fields.empty() ? std::to_string(word) : fields[0].describe(word);
        }
        std::string text;
        for (const NamedField& field : fields) {
            text.append(text.empty() ? "" : " ").append(field.name).append("=");
            text += field.describe(word);
        }
        return text;
    }
};

struct Layout {
    std::string_view name;
    std::uint32_t base_address = 0;
    unsigned interrupt_source = 0;
    std::uint32_t identity = 0;
    std::uint32_t version = 0;
    std::size_t argument_count = 0;
    std::span<const Register> registers;  ///< An accelerator's header, then its arguments.
    std::string_view description{};

    [[nodiscard]] constexpr std::span<const Register> arguments() const {
        return registers.last(argument_count);
    }

    /// The register that covers this byte, or null.
    [[nodiscard]] constexpr const Register* find(std::uint32_t offset) const {
        for (const Register& candidate : registers) {
            if (candidate.covers(offset)) {
                return &candidate;
            }
        }
        return nullptr;
    }
};

/// Where an accelerator's arguments begin.
inline constexpr std::uint32_t first_argument = 0x40;

}  // namespace pqvp::regs
