#include "platform/cli/command.h"

namespace pqvp::cli {

Command run_command();
Command fuzz_command();
Command replay_command();
Command list_command();

const std::vector<Command>& commands() {
    static const std::vector<Command> all{
        run_command(),
        fuzz_command(),
        replay_command(),
        list_command(),
    };
    return all;
}

}  // namespace pqvp::cli
