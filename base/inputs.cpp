#include "base/inputs.h"

namespace pqvp {
namespace {

std::set<std::string>& inputs() {
    static std::set<std::string> paths;
    return paths;
}

}  // namespace

void note_input(const std::filesystem::path& path) {
    if (std::error_code ignored; is_regular_file(path, ignored) || is_directory(path, ignored)) {
        inputs().insert(absolute(path));
    }
}

const std::set<std::string>& inputs_read() {
    return inputs();
}

}  // namespace pqvp
