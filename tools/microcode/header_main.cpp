// The build's way to the microcode tool, so that firmware need not wait for all of pqvp:
//     microcode_header FORMULAS HEADER [NAME=NUMBER...]
#include <cstdio>
#include <span>

#include "base/error.h"
#include "base/files.h"
#include "base/output_file.h"
#include "tools/microcode/image.h"
#include "tools/microcode/targets.h"

int main(int argc, char** argv) try {
    using namespace pqvp::microcode;
    const std::span arguments{argv, static_cast<std::size_t>(argc)};
    if (arguments.size() < 3) {
        throw pqvp::InputError{"usage: microcode_header FORMULAS HEADER [NAME=NUMBER...]"};
    }
    const std::filesystem::path path = arguments[1];
    Source source{parse_formulas(path, pqvp::read_text_file(path, Formulas::max_bytes))};
    for (const char* definition : arguments.subspan(3)) {
        add_definition(source.definitions, definition);
    }

    const Target& target = target_of(source.formulas);
    const Program program =
        compile(source.formulas, source.definitions, target.machine(target.defaults()));
    pqvp::OutputFile header{arguments[2]};
    header.write(c_header(path.stem().string(), program, source));
    header.commit();
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
