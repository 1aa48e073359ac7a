#include "cosim/rtl/plugin/sampling.h"

#include <fmt/format.h>

namespace pqvp::cosim {

SourceFile sampler_of(const Design& design, const std::vector<PinDeclaration>& pins) {
    std::string ports;
    std::string samplers;
    std::string connections;
    for (const auto& [name, member, width, low, is_input] : pins) {
        ports += fmt::format(", {} [{}:0] {}", is_input ? "input" : "output", width - 1, name);
        if (is_input && name != "clk_i" && name != "rst_ni") {
            samplers += fmt::format("logic [{0}:0] {1}_q;\nalways @(edge {2}) {1}_q <= {1};\n",
                                    width - 1, name, sampler_pin);
            connections += fmt::format(", .{0}({0}_q)", name);
        }
    }
    std::vector<std::string> parameters;
    for (const auto& [name, value] : design.parameters) {
        parameters.push_back(fmt::format(".{}({})", name, verilog_number(value)));
    }
    const std::string file = fmt::format("rtl/{}/{}.sv", design.block, sampler_module);
    return {file, file,
            fmt::format("module {0} (input {1}{2});\n{3}{4} #({5}) {4} (.*{6});\nendmodule\n",
                        sampler_module, sampler_pin, ports, samplers, design.block,
                        fmt::join(parameters, ", "), connections)};
}

}  // namespace pqvp::cosim
