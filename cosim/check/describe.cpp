#include "cosim/check/describe.h"

#include <fmt/core.h>

#include "models/regs/accelerator_regs.h"

namespace pqvp::cosim {

std::string error_name(const regs::Layout& layout, models::ErrorCode error) {
    return layout.find(regs::accelerator::offset::error)->describe(error.value);
}

std::string operation_name(const regs::Layout& layout, const Request& request) {
    if (request.kind != Request::Kind::command) {
        return request.kind == Request::Kind::zeroize ? "zeroize" : "reset";
    }
    return layout.arguments().front().describe(request.command.words.front());
}

std::string describe(const regs::Layout& layout, const Request& request) {
    std::string text = operation_name(layout, request);
    for (std::size_t i = 1; request.kind == Request::Kind::command && i < layout.argument_count;
         ++i) {
        const regs::Register& argument = layout.arguments()[i];
        const std::string value = argument.describe(request.command.words[i]);
        text += argument.fields.size() > 1 ? fmt::format(" {}={{{}}}", argument.name, value)
                                           : fmt::format(" {}={}", argument.name, value);
    }
    return text;
}

}  // namespace pqvp::cosim
