#include "cosim/blocks/field_processor/common_block.h"

#include "cosim/blocks/field_processor/checker.h"
#include "cosim/blocks/field_processor/generator.h"
#include "models/field_processor/field_processor.h"
#include "models/regs/field_processor_regs.h"

namespace pqvp::cosim {

BlockType field_processor_block(BlockType block, microcode::Machine (*machine)(const Parameters&)) {
    block.make_model = [machine, layout = block.layout](const Parameters& parameters) {
        return std::make_unique<models::FieldProcessor>(*layout, parameters, machine(parameters));
    };
    block.make_checker = [machine](const Parameters& parameters) {
        return make_field_checker(machine(parameters));
    };
    block.make_generator = [machine](const Parameters& parameters) {
        return make_field_generator(machine(parameters));
    };
    block.answers = {regs::field_processor::Error::bad_element};
    // Twice the longest run of any shipped program: a p751 walk on one CIOS multiplier.
    block.patience = 1U << 24;
    return block;
}

}  // namespace pqvp::cosim
