#include "platform/studies/regress/results_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <boost/json.hpp>
#include <cctype>
#include <cstring>

#include "base/error.h"
#include "base/files.h"
#include "base/output_file.h"
#include "platform/formats/report/json.h"
#include "platform/studies/regress/fingerprint.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr int record_format = 1;
constexpr std::string_view record_file = "case.json";
constexpr std::size_t largest_report = 64 << 20;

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

void ResultsFolder::record(const CaseResult& result, const std::string& fingerprint) {
    OutputFile file{result.folder / record_file};
    file.write(json_text(json::object{{"pqvp_case", record_format},
                                      {"fingerprint", fingerprint},
                                      {"status", to_string(result.ending)},
                                      {"message", result.message},
                                      {"seconds", result.seconds},
                                      {"replay", result.replay},
                                      {"waveform", result.waveform}}));
    file.commit();
}

std::optional<CaseResult> ResultsFolder::result_of(const Case& one) const {
    return read(one, false);
}

std::optional<CaseResult> ResultsFolder::current_result_of(const Case& one) const {
    return read(one, true);
}

std::optional<CaseResult> ResultsFolder::read(const Case& one, bool only_if_current) const {
    const fs::path folder = folder_of(one);
    try {
        const json::value saved = json::parse(read_own_file(folder / record_file, largest_report));
        const auto text = [&saved](const char* key) {
            return json::value_to<std::string>(saved.at(key));
        };
        const Ending ending = ending_named(text("status"));
        const std::optional<RunResult> report = read_report(folder);
        if (saved.at("pqvp_case") != record_format || (!report && ending < Ending::error)) {
            return std::nullopt;
        }
        if (only_if_current && (!report || text("fingerprint").empty() ||
                                text("fingerprint") != fingerprint_of(one, report->inputs))) {
            return std::nullopt;
        }
        return CaseResult{.ending = ending,
                          .message = text("message"),
                          .seconds = saved.at("seconds").to_number<double>(),
                          .folder = folder,
                          .replay = text("replay"),
                          .waveform = text("waveform"),
                          .report = report.value_or(RunResult{})};
    } catch (const std::exception&) {
        return std::nullopt;  // A case whose record is missing or damaged runs again.
    }
}

std::optional<RunResult> read_report(const fs::path& folder) {
    try {
        return result_from_json(read_own_file(folder / CaseResult::report_file, largest_report));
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
