#include "platform/cli/command.h"

namespace pqvp::cli {

Command run_command();
Command list_command();

const std::vector<Command>& commands() {
    static const std::vector<Command> all{
        run_command(),
        list_command(),
    };
    return all;
}

}  // namespace pqvp::cli
