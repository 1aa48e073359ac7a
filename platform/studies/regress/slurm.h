#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace pqvp::platform {

/// A job array, as Slurm's own commands see it. They run in `folder`.
class SlurmJob {
public:
    /// Nothing if the cluster takes no array of that many `tasks`, and there is more than one.
    /// Throws InputError for any other refusal.
    static std::optional<SlurmJob> submit(const std::filesystem::path& folder,
                                          const std::string& script, std::size_t tasks,
                                          std::size_t at_once);

    /// From "JOB" or "JOB;CLUSTER", on any line of `text`.
    static std::optional<SlurmJob> parse(const std::filesystem::path& folder,
                                         const std::string& text);

    /// What parse() takes.
    [[nodiscard]] std::string id() const;

    /// A controller that does not answer is not taken for one that has lost the job.
    [[nodiscard]] bool has_left_the_queue() const;

    void cancel() const;

private:
    std::filesystem::path folder_;
    std::string number_;
    std::string cluster_;  ///< Empty for the local one.
};

}  // namespace pqvp::platform
