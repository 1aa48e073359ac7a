#include "base/installation.h"

#include "base/error.h"

namespace pqvp {
namespace {

std::filesystem::path find_data_folder() {
    std::filesystem::path folder = own_program().parent_path();
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        if (std::error_code ignored; is_directory(folder / "share/pqvp", ignored)) {
            return folder / "share/pqvp";
        }
    }
    throw InputError{"{} is not fully installed: there is no ../share/pqvp beside it",
                     own_program().string()};
}

}  // namespace

const std::filesystem::path& own_program() {
    static const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
    return program;
}

std::filesystem::path shipped(const std::filesystem::path& name) {
    static const std::filesystem::path folder = find_data_folder();
    return weakly_canonical(folder / name);
}

}  // namespace pqvp
