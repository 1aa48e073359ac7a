#include <fmt/core.h>

#include "base/files.h"
#include "platform/cli/command.h"
#include "tools/microcode/image.h"
#include "tools/microcode/listing.h"
#include "tools/microcode/targets.h"

namespace pqvp::cli {
namespace {

using namespace microcode;

boost::json::object routines_as_json(const Program& program) {
    boost::json::object routines;
    for (const Label& routine : program.routines) {
        const Usage usage = usage_of(program, routine);
        routines[routine.name] = {{"words", routine.size},
                                  {"steps", usage.steps},
                                  {"products", usage.products},
                                  {"sums", usage.sums},
                                  {"selects", usage.selects}};
    }
    return routines;
}

void schedule_formulas(const Invocation& invocation, platform::RunResult& result) {
    const std::filesystem::path path = invocation.operands.front();
    const std::unique_ptr<OutputFile> header = invocation.output("header");
    Source source{parse_formulas(path, read_text_file(path, Formulas::max_bytes))};
    for (const std::string& definition : invocation.all("define")) {
        add_definition(source.definitions, definition);
    }

    const Target& target = target_of(source.formulas);
    const Program program = compile(source.formulas, source.definitions,
                                    target.machine(invocation.board().block(target.name)));
    if (!invocation.has("summary")) {
        fmt::print("{}\n", listing(program));
    }
    fmt::print("{}", utilization(program));
    result.extra["routines"] = routines_as_json(program);
    if (header) {
        header->write(c_header(path.stem().string(), program, source));
        header->commit();
    }
}

}  // namespace

Command microcode_command() {
    return {.name = "microcode",
            .operands = "FORMULAS",
            .summary = "Schedule field formulas for sike or hecc, and list the program",
            .example = "pqvp microcode firmware/crypto/kummer/kummer.formulas --set hecc.width=34",
            .shared_options = {"board", "set"},
            .own_options = {{"define", "NAME=NUMBER", "Give a parameter of the formulas its value"},
                            {"header", "FILE", "Write the program as a C header for firmware"},
                            {"summary", "", "Print the utilization alone, without the listing"}},
            .run = schedule_formulas};
}

}  // namespace pqvp::cli
