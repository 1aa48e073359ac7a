#include "platform/studies/regress/baseline.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <boost/json.hpp>
#include <cstring>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/files.h"
#include "base/lenient_json.h"
#include "platform/formats/report/json.h"
#include "platform/formats/report/table.h"

namespace pqvp::platform {
namespace {

constexpr int baseline_format = 1;
constexpr std::size_t largest_baseline = 64 << 20;

/// Makes the file if it is missing. Whoever held the lock before has put a new file in its place.
Descriptor lock_baseline(const std::filesystem::path& path) {
    for (;;) {
        Descriptor file{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
        // A shared file system may have no locks; that is no reason to refuse it.
        if (!file || (flock(file.get(), LOCK_EX) != 0 && errno == EINTR)) {
            throw InputError{"{}: cannot write: {}", path.string(), std::strerror(errno)};
        }
        struct stat locked {};
        struct stat named {};
        if (fstat(file.get(), &locked) == 0 && stat(path.c_str(), &named) == 0 &&
            locked.st_ino == named.st_ino) {
            return file;
        }
    }
}

}  // namespace

Figures figures_of(const RunResult& report) {
    Figures figures;
    if (report.cycles) {
        figures["cycles"] = *report.cycles;
    }
    for (const auto& [name, region] : report.regions) {
        figures["cycles." + name] = region.max;
    }
    for (const char* key : {"stack_bytes", "code_bytes"}) {
        if (const auto* found = report.extra.if_contains(key);
            found != nullptr && !found->is_null()) {
            figures[key] = found->to_number<std::uint64_t>();
        }
    }
    return figures;
}

Baseline Baseline::read(const std::filesystem::path& path) {
    namespace json = boost::json;
    json::error_code error;
    const json::value saved =
        json::parse(read_text_file(path, largest_baseline), error, {}, lenient_json);
    const json::value* format =
        saved.is_object() ? saved.get_object().if_contains("pqvp_baseline") : nullptr;
    if (format == nullptr) {
        throw InputError{"{}: not a baseline: {}", path.string(),
                         error ? error.message() : "it has no 'pqvp_baseline'"};
    }
    if (format->to_number<int>(error) != baseline_format) {
        throw InputError{"{}: this pqvp reads baseline format {}, not {}", path.string(),
                         baseline_format, json::serialize(*format)};
    }
    Baseline baseline;
    try {
        baseline.cases_ = json::value_to<decltype(cases_)>(saved.at("cases"));
    } catch (const std::exception&) {
        throw InputError{"{}: 'cases' must give each case's figures as whole numbers",
                         path.string()};
    }
    return baseline;
}

Baseline Baseline::read_or_begin(const std::filesystem::path& path) {
    std::error_code unknown;
    if (!exists(path, unknown) || is_empty(path, unknown)) {
        return {};
    }
    Baseline baseline = read(path);
    boost::json::parse_options no_comments = lenient_json;
    no_comments.allow_comments = false;
    boost::json::error_code error;
    if (boost::json::parse(read_text_file(path, largest_baseline), error, {}, no_comments); error) {
        throw InputError{"{}: an update would lose its comments; edit it by hand, or remove them",
                         path.string()};
    }
    return baseline;
}

std::size_t Baseline::count_figures(const std::string& name) const {
    return has(name) ? cases_.at(name).size() : 0;
}

std::string Baseline::growth(const std::string& name, const Figures& now, double percent) const {
    std::vector<std::string> lines;
    for (const auto& [figure, before] : cases_.at(name)) {
        const auto found = now.find(figure);
        if (found == now.end()) {
            lines.push_back(
                fmt::format("{} is in the baseline, but is no longer measured", figure));
        } else if (static_cast<double>(found->second) * 100 >
                   static_cast<double>(before) * (100 + percent)) {
            lines.push_back(fmt::format("{} grew from {} to {}, more than the tolerance of {}%",
                                        figure, with_commas(before), with_commas(found->second),
                                        percent));
        }
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

void Baseline::merge_into(const std::filesystem::path& path) const {
    const Descriptor lock = lock_baseline(path);
    Baseline merged = *this;
    merged.cases_.merge(read_or_begin(path).cases_);
    write_file(path, merged.to_json());
}

std::string Baseline::to_json() const {
    std::vector<std::string> lines;
    for (const auto& [name, figures] : cases_) {
        lines.push_back(fmt::format("  {}: {}", json_text(boost::json::value(name)),
                                    json_text(boost::json::value_from(figures))));
    }
    return fmt::format("{{\"pqvp_baseline\": {}, \"cases\": {{\n{}\n}}}}\n", baseline_format,
                       fmt::join(lines, ",\n"));
}

}  // namespace pqvp::platform
