#pragma once

#include <filesystem>
#include <optional>

#include "base/descriptor.h"
#include "platform/studies/regress/case.h"

namespace pqvp::platform {

/// Where cases run and leave their files. A case counts as finished once its record is there, which
/// appears whole or not at all. So a runner can die at any time, and need not be on the same host.
class ResultsFolder {
public:
    /// Makes the folder if it is missing. Throws InputError.
    explicit ResultsFolder(const std::filesystem::path& path);

    /// Keeps a second runner out for as long as this process lives. Throws InputError.
    void lock();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path folder_of(const Case& one) const;

    /// Removes what an earlier run of the case left.
    void forget(const Case& one) const;

    /// With no `fingerprint`, the result is never a current one.
    static void record(const CaseResult& result, const std::string& fingerprint);

    /// Nothing if the case has not finished.
    [[nodiscard]] std::optional<CaseResult> result_of(const Case& one) const;

    /// Nothing also if the case or what it read has changed since.
    [[nodiscard]] std::optional<CaseResult> current_result_of(const Case& one) const;

private:
    [[nodiscard]] std::optional<CaseResult> read(const Case& one, bool only_if_current) const;

    std::filesystem::path path_;
    Descriptor lock_;
};

/// What pqvp wrote into a case's folder by --json, if it got that far.
std::optional<RunResult> read_report(const std::filesystem::path& folder);

/// `text` as a short, harmless file name. Different texts may give the same one.
std::string as_file_name(std::string_view text);

}  // namespace pqvp::platform
