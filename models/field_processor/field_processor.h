#pragma once

#include <optional>
#include <vector>

#include "models/accelerator/model.h"
#include "models/field_processor/prime_field.h"
#include "models/microcode/instruction.h"
#include "models/microcode/machine.h"

namespace pqvp::models {

/// A microcoded processor for one prime field. `sike` and `hecc` are this, with different units.
class FieldProcessor final : public AcceleratorModel {
public:
    FieldProcessor(const regs::Layout& layout, const Parameters& parameters,
                   microcode::Machine machine);

private:
    using Element = PrimeField::Element;

    struct State {
        std::optional<PrimeField> field;
        microcode::Datapath datapath;
        std::vector<Element> registers;  ///< Cluster by cluster.
        std::vector<microcode::Instruction> program;
        Bytes scalar;
        unsigned bits_used = 0;
        bool previous_bit = false;
        bool swap = false;  ///< The latest bit differs from the one before.
    };

    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    Task<ErrorCode> take_prime(std::uint32_t bits);
    Task<ErrorCode> take_program(std::uint32_t words);
    Task<ErrorCode> take_scalar();
    Task<ErrorCode> write(std::uint32_t first, std::uint32_t count);
    Task<ErrorCode> read(std::uint32_t first, std::uint32_t count);
    ErrorCode run(std::uint32_t entry);

    [[nodiscard]] bool is_legal(std::uint64_t word, std::size_t address) const;
    void perform(const microcode::Instruction& instruction);
    void next_bit();

    Element& at(unsigned cluster, unsigned address) {
        return state_.registers[std::size_t{cluster} * machine_.registers + address];
    }

    microcode::Machine machine_;
    State state_;
};

}  // namespace pqvp::models
