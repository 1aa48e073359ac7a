#include "platform/studies/register_fuzz/script_file.h"

#include <boost/json.hpp>

#include "base/arithmetic.h"
#include "base/names.h"
#include "base/output_file.h"
#include "platform/formats/report/json.h"
#include "platform/soc/board.h"

namespace pqvp::platform {
namespace {

using namespace cosim::replay_json;

ScriptStep parse_step(std::string_view line, const RegisterMap& map) {
    boost::json::object fields = parse_line(line, {"do", "register", "value", "cycles"});
    const std::string kind = lower_case(as_text("do", fields["do"]));
    if (kind != "read" && kind != "write") {
        wrong_type("do", "'read' or 'write'");
    }
    ScriptStep step{&find_named(map.registers, "register", as_text("register", fields["register"])),
                    kind == "write"};
    if (step.is_write) {
        step.value = static_cast<std::uint32_t>(
            as_number("value", fields["value"], low_bits(8 * step.target->size)));
    } else if (fields.contains("value")) {
        throw InputError{"a read has no 'value'"};
    }
    step.cycles = as_number("cycles", fields["cycles"], PairSetup::longest_settling);
    return step;
}

}  // namespace

void save_script(const std::filesystem::path& path, const ScriptHeading& heading,
                 std::string_view failure, std::span<const ScriptStep> steps) {
    OutputFile file{path};
    file.write(json_text({{"pqvp_replay", cosim::replay_format},
                          {"block", heading.block},
                          {"impl", "pair"},
                          {"seed", heading.seed},
                          {"failure", failure}}) +
               '\n');
    for (const ScriptStep& step : steps) {
        boost::json::object fields{{"do", step.is_write ? "write" : "read"},
                                   {"register", step.target->name}};
        if (step.is_write) {
            fields["value"] = step.value;
        }
        fields["cycles"] = step.cycles;
        file.write(json_text(fields) + '\n');
    }
    file.commit();
}

ScriptHeading read_script_heading(cosim::ReplayLines& lines) {
    return *lines.parse_next([](std::string_view line) {
        auto fields = parse_line(line, {"pqvp_replay", "block", "impl", "seed", "failure"});
        if (!fields.contains("pqvp_replay")) {
            throw InputError{"not a replay file: it has no 'pqvp_replay'"};
        }
        return ScriptHeading{
            std::string{as_text("block", fields["block"])},
            fields.contains("seed") ? as_number("seed", fields["seed"], never) : 1};
    });
}

Script read_script(cosim::ReplayLines& lines, const RegisterMap& map) {
    Script script;
    while (const auto step = lines.parse_next([&](auto line) { return parse_step(line, map); })) {
        script.push_back(*step);
    }
    return script;
}

}  // namespace pqvp::platform
