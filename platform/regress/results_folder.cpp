#include "platform/regress/results_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <boost/json.hpp>
#include <cctype>
#include <cstring>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/output_file.h"
#include "cosim/golden/common/hashes.h"
#include "platform/report/json.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr int record_format = 1;
constexpr std::string_view record_file = "case.json";
constexpr std::size_t largest_report = 64 << 20;

std::string short_digest(std::string_view text, std::size_t bytes) {
    const Bytes digest = golden::sha256(Bytes{text.begin(), text.end()});
    return to_hex(ByteView{digest}.first(bytes));
}

/// When a file, or each file of a folder, was last written.
std::string stamp_of(const fs::path& path) {
    std::error_code missing;
    std::set<fs::path> files{fs::directory_iterator{path, missing}, {}};
    files.insert(path);
    std::string stamp;
    for (const fs::path& file : files) {
        stamp += fmt::format(" {}", fs::last_write_time(file, missing).time_since_epoch().count());
    }
    return stamp;
}

}  // namespace

ResultsFolder::ResultsFolder(const fs::path& path) : path_{fs::absolute(path).lexically_normal()} {
    if (std::error_code error; !fs::create_directories(path_ / "cases", error) && error) {
        throw InputError{"{}: cannot keep results here: {} (--out names another folder)",
                         path.string(), error.message()};
    }
}

void ResultsFolder::lock() {
    lock_ = Descriptor{open((path_ / "pqvp.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
    if (!lock_) {
        throw InputError{"{}: cannot keep results here: {}", path_.string(), std::strerror(errno)};
    }
    // A shared file system may have no locks; that is no reason to refuse it.
    if (lockf(lock_.get(), F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES)) {
        throw InputError{"{}: another run is using this folder (--out names another)",
                         path_.string()};
    }
}

fs::path ResultsFolder::folder_of(const Case& one) const {
    return path_ / "cases" /
           fmt::format("{}-{}", as_file_name(one.name), short_digest(one.name, 6));
}

void ResultsFolder::forget(const Case& one) const {
    // The record goes first, so that half a folder never passes for a result.
    std::error_code error;
    fs::remove(folder_of(one) / record_file, error);
    fs::remove_all(folder_of(one), error);
    if (error) {
        throw InputError{"{}: cannot remove: {}", folder_of(one).string(), error.message()};
    }
}

std::string ResultsFolder::fingerprint_of(const Case& one) {
    std::string all =
        fmt::format("{}\n{} {} {}\n{}", one.command_line(own_program()), one.timeout, one.status,
                    stamp_of(own_program()), fmt::join(one.expected, "\1"));
    for (const std::string& argument : one.arguments) {
        if (const std::size_t root = argument.find('/'); root != std::string::npos) {
            all += stamp_of(argument.substr(root));
        }
    }
    return short_digest(all, 16);
}

void ResultsFolder::record(const CaseResult& result, const std::string& fingerprint) {
    OutputFile file{result.folder / record_file};
    file.write(json::serialize(json::object{{"pqvp_case", record_format},
                                            {"fingerprint", fingerprint},
                                            {"status", to_string(result.ending)},
                                            {"message", valid_utf8(result.message)},
                                            {"seconds", result.seconds},
                                            {"replay", result.replay},
                                            {"waveform", result.waveform}}));
    file.commit();
}

bool ResultsFolder::has_record(const Case& one) const {
    std::error_code ignored;
    return fs::exists(folder_of(one) / record_file, ignored);
}

std::optional<CaseResult> ResultsFolder::result_of(const Case& one) const {
    return read(one, "");
}

std::optional<CaseResult> ResultsFolder::current_result_of(const Case& one) const {
    return read(one, fingerprint_of(one));
}

std::optional<CaseResult> ResultsFolder::read(const Case& one, std::string_view fingerprint) const {
    const fs::path folder = folder_of(one);
    try {
        const json::value saved = json::parse(read_file(folder / record_file, largest_report));
        const auto text = [&saved](const char* key) {
            return json::value_to<std::string>(saved.at(key));
        };
        if (saved.at("pqvp_case") != record_format ||
            (!fingerprint.empty() && text("fingerprint") != fingerprint)) {
            return std::nullopt;
        }
        return CaseResult{.ending = ending_named(text("status")),
                          .message = text("message"),
                          .seconds = saved.at("seconds").to_number<double>(),
                          .folder = folder,
                          .replay = text("replay"),
                          .waveform = text("waveform"),
                          .report = read_report(folder).value_or(RunResult{})};
    } catch (const std::exception&) {
        return std::nullopt;  // A case whose record is missing or damaged runs again.
    }
}

std::optional<RunResult> read_report(const fs::path& folder) {
    try {
        return result_from_json(read_file(folder / CaseResult::report_file, largest_report));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::string as_file_name(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::string name;
    for (const char letter : text.substr(0, longest)) {
        name += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
    }
    return name;
}

}  // namespace pqvp::platform
