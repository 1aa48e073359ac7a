#include "platform/studies/regress/slurm.h"

#include <unistd.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "base/error.h"
#include "cosim/rtl/plugin/tool.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;

/// A job's number may be another's by now; the name tells.
constexpr const char* job_name = "pqvp";

bool mentions(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

/// Runs a command without the variables whose settings begin with one of `unwanted`.
cosim::ToolResult ask_slurm(const std::vector<std::string>& command,
                            const std::vector<std::string_view>& unwanted, const fs::path& folder) {
    if (!cosim::has_tool(command.front())) {
        throw InputError{"--slurm needs the program '{}', which is not in PATH", command.front()};
    }
    std::vector<std::string> words{"env"};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const std::string_view setting = *variable;
        if (std::ranges::any_of(unwanted, [&](auto start) { return setting.starts_with(start); })) {
            words.push_back(fmt::format("--unset={}", setting.substr(0, setting.find('='))));
        }
    }
    words.insert(words.end(), command.begin(), command.end());
    return cosim::run_tool(words, folder, {.interruptible = false});
}

/// The user's own defaults for squeue and scancel are filters, and could hide the job.
cosim::ToolResult ask_about_job(std::vector<std::string> command, const std::string& cluster,
                                const fs::path& folder) {
    command.insert(command.begin() + 1, fmt::format("--name={}", job_name));
    if (!cluster.empty()) {
        command.insert(command.begin() + 1, "--clusters=" + cluster);
    }
    return ask_slurm(command, {"SQUEUE_", "SCANCEL_", "SLURM_CLUSTERS="}, folder);
}

}  // namespace

std::optional<SlurmJob> SlurmJob::submit(const fs::path& folder, const std::string& script,
                                         std::size_t tasks, std::size_t at_once) {
    const auto [succeeded, output, errors, timed_out] = ask_slurm(
        {"sbatch", "--parsable", fmt::format("--job-name={}", job_name), "--export=ALL",
         "--output=task-%a.log", fmt::format("--array=0-{}%{}", tasks - 1, at_once), script},
        {"SBATCH_WAIT=", "SBATCH_INPUT=", "SBATCH_ERROR="}, folder);
    if (std::optional<SlurmJob> job = parse(folder, output); job && succeeded) {
        return job;
    }
    // The first stands for MaxArraySize and max_array_tasks, the second for MaxSubmitJobs.
    if (tasks > 1 && (mentions(errors, "Invalid job array") || mentions(errors, "MaxSubmitJob"))) {
        return std::nullopt;
    }
    throw InputError{"--slurm: sbatch refused the job: {}", errors};
}

std::optional<SlurmJob> SlurmJob::parse(const fs::path& folder, const std::string& text) {
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
        if (digits != 0 && (digits == line.size() || line[digits] == ';')) {
            SlurmJob job;
            job.folder_ = folder;
            job.number_ = line.substr(0, digits);
            job.cluster_ = line.substr(std::min(digits + 1, line.size()));
            return job;
        }
    }
    return std::nullopt;
}

std::string SlurmJob::id() const {
    return cluster_.empty() ? number_ : number_ + ';' + cluster_;
}

bool SlurmJob::has_left_the_queue() const {
    const auto [succeeded, output, errors, timed_out] = ask_about_job(
        {"squeue", "--noheader", "--format=%i", "--jobs=" + number_}, cluster_, folder_);
    // A line "CLUSTER: NAME" may come even with no job.
    return succeeded ? !mentions('\n' + output, '\n' + number_)
                     : mentions(errors, "Invalid job id");
}

void SlurmJob::cancel() const {
    ask_about_job({"scancel", number_}, cluster_, folder_);
}

}  // namespace pqvp::platform
