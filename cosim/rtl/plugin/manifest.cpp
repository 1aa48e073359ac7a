#include "cosim/rtl/plugin/manifest.h"

#include <fmt/core.h>

#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "base/inputs.h"
#include "base/openssl.h"

namespace pqvp::cosim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_listed_file = std::size_t{1} << 30;

// A line "DIGEST PATH" for each file also read, and last the digest of the built file. So a
// manifest that was cut short does not match.
std::string digest_of(const fs::path& path) {
    return to_hex(sha256_of(read_own_file(path, largest_listed_file)));
}

}  // namespace

Bytes sha256_of(std::string_view text) {
    Bytes digest(SHA256_DIGEST_LENGTH);
    SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
    return digest;
}

fs::path manifest_of(const fs::path& built) {
    return fs::path{built}.concat(".sum");
}

void write_manifest(const fs::path& built, const std::set<fs::path>& also_read,
                    fs::file_time_type begun) {
    std::string text;
    for (const fs::path& path : also_read) {
        note_input(path);
        const std::string digest = digest_of(path);
        const fs::file_time_type changed = fs::last_write_time(path);
        const bool is_doubtful = begun < changed && changed <= fs::file_time_type::clock::now();
        text += fmt::format("{} {}\n", is_doubtful ? "changed" : digest, path.string());
    }
    write_file(manifest_of(built), text + digest_of(built) + "\n");
}

bool matches_manifest(const fs::path& built) {
    try {
        std::istringstream lines{read_own_file(manifest_of(built), largest_listed_file)};
        std::string digest;
        for (std::string path; lines >> digest && lines.get() == ' ' && getline(lines, path);) {
            if (digest != digest_of(path)) {
                return false;
            }
            note_input(path);
        }
        return digest == digest_of(built);
    } catch (const InputError&) {
        return false;  // One of the files is gone.
    }
}

}  // namespace pqvp::cosim
