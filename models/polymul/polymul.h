#pragma once

#include <cstdint>
#include <vector>

#include "models/fields/field_model.h"
#include "models/regs/polymul_regs.h"

namespace pqvp::models {

inline std::vector<Parameter> polymul_parameters() {
    return {{"multipliers", 256, 2, 1024, "multiply-adds in one cycle"},
            {"capacity", 8192, 1024, 16384, "coefficients in the memory", true}};
}

/// Polynomial arithmetic on a memory of coefficients. See docs/blocks/polymul.md.
class Polymul final : public FieldModel {
public:
    explicit Polymul(const Parameters& parameters);

private:
    using Arguments = regs::polymul::Arguments;
    using Values = std::vector<std::int64_t>;

    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    Task<> load(Arguments a);
    Task<> store(Arguments a);
    Task<> scatter(Arguments a);
    void combine(const Arguments& a);
    void multiply(const Arguments& a);

    [[nodiscard]] Values read(std::uint32_t address, std::uint32_t count) const;
    [[nodiscard]] Values product(const Arguments& a) const;

    /// Adds the offset and the addend, and reduces by the modulus.
    [[nodiscard]] Fields reduce(const Values& values, const Arguments& a) const;
    void write(const Values& values, const Arguments& a);

    unsigned multipliers_;
    std::vector<std::uint16_t> memory_;
    bool wiped_ = true;  ///< Until a command that does not resume.
};

}  // namespace pqvp::models
