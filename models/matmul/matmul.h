#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/accelerator/model.h"
#include "models/regs/matmul_regs.h"

namespace pqvp::models {

inline std::vector<Parameter> matmul_parameters() {
    return {
        {"max_dimension", 1344, 64, 2048, "The most rows or columns of a matrix, a multiple of 8"}};
}

/// Multiplies a streamed matrix by a stored small one, and samples FrodoKEM's noise.
///
/// It has a multiplier for each entry of a beat and each row of S, so every step moves a beat.
class Matmul final : public AcceleratorModel {
public:
    static constexpr unsigned small_rows = 8;

    /// One column of a matrix of eight rows.
    using Column = std::array<std::uint16_t, small_rows>;

    explicit Matmul(const Parameters& parameters);

private:
    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    [[nodiscard]] regs::matmul::Error check(const regs::matmul::Arguments& arguments) const;
    Task<std::vector<Column>> take_columns(unsigned count);
    Task<> load(unsigned columns);
    Task<> multiply_right(unsigned rows);
    Task<> multiply_left(unsigned columns);
    Task<> sample(unsigned count, regs::matmul::Noise noise);

    unsigned max_dimension_;
    std::vector<Column> small_;
};

}  // namespace pqvp::models
