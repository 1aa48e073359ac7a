#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace pqvp::platform {

/// A user's SystemRDL file, with its arrays unrolled, and cut into words of at most 32 bits.
struct RegisterMap {
    struct Field {
        std::string name;
        unsigned low;
        unsigned width;
        bool readable;
        bool writable;
        bool has_reset;
        bool tested;                        ///< Not `donttest`.
        std::uint32_t ignored;              ///< Its bits that are `dontcompare`.
        std::vector<std::uint32_t> values;  ///< Of its enum.

        [[nodiscard]] std::uint32_t largest() const { return ~0U >> (32 - width); }
    };

    struct Register {
        std::string name;  ///< Such as "channel[2].source".
        std::uint64_t offset;
        unsigned size;
        std::vector<Field> fields;
    };

    std::vector<Register> registers;  ///< By offset.

    /// Runs the SystemRDL compiler, which is in Python. Throws InputError.
    static RegisterMap read(const std::filesystem::path& path);

    /// Null if there is none. Of two at one address, the one that allows this access.
    [[nodiscard]] const Register* at(std::uint64_t offset, bool is_write) const;
};

}  // namespace pqvp::platform
