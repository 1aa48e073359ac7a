// The runner writes the cases into a plan, and submits one job array. Task T of N takes the cases
// T, T + N, ... and records them in the results folder, where the runner looks for them.
#include <algorithm>
#include <boost/json.hpp>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/interruption.h"
#include "base/names.h"
#include "base/numbers.h"
#include "platform/studies/regress/runner.h"
#include "platform/studies/regress/slurm.h"
#include "platform/studies/regress/worker.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Slurm's default MaxArraySize allows 1001.
constexpr std::size_t most_tasks = 1000;
constexpr std::size_t largest_plan = std::size_t{1} << 30;
constexpr auto look_interval = 250ms;

/// How long a file that a node wrote may take to appear here.
std::chrono::seconds folder_latency() {
    constexpr auto nfs_default = 60s;  // The mount option acdirmax.
    constexpr std::uint64_t longest = 86'400;
    const char* seconds = std::getenv("PQVP_SLURM_LATENCY");
    try {
        return seconds == nullptr ? nfs_default
                                  : std::chrono::seconds{std::min(parse_number(seconds), longest)};
    } catch (const InputError& error) {
        throw InputError{"PQVP_SLURM_LATENCY: {}", error.what()};
    }
}

fs::path slurm_folder(const ResultsFolder& folder) {
    return folder.path() / "slurm";
}

fs::path job_file(const ResultsFolder& folder) {
    return slurm_folder(folder) / "job";
}

void write_plan(const Batch& batch, std::size_t tasks) {
    json::array cases;
    for (const Case* one : batch.cases) {
        cases.push_back(json::value_from(std::tie(one->name, one->arguments,
                                                  one->firmware_arguments, one->input, one->timeout,
                                                  one->status, one->expected, one->footprint)));
    }
    write_file(slurm_folder(batch.folder) / "plan.json",
               json::serialize(json::object{{"tasks", tasks}, {"cases", std::move(cases)}}));
}

Case case_from(const json::value& saved) {
    using Words = std::vector<std::string>;
    using Fields = std::tuple<std::string, Words, Words, std::string, double, int, Words, bool>;
    return std::apply([](auto&&... fields) { return Case{fields...}; },
                      json::value_to<Fields>(saved));
}

SlurmJob submit(const Batch& batch) {
    const fs::path folder = slurm_folder(batch.folder);
    fs::remove_all(folder);
    fs::create_directory(folder);
    // Slurm passes on the TMPDIR in which sbatch ran, and a node has its own.
    write_file(folder / "task.sh",
               fmt::format("#!/bin/sh\nunset TMPDIR\nexec {} regress --task {}\n",
                           shell_word(own_program().string()),
                           shell_word((folder / "plan.json").string())));

    for (std::size_t tasks = std::min(batch.cases.size(), most_tasks);; tasks = (tasks + 1) / 2) {
        write_plan(batch, tasks);
        if (const auto job = SlurmJob::submit(folder, "task.sh", tasks, batch.jobs)) {
            write_file(job_file(batch.folder), job->id());
            return *job;
        }
    }
}

/// Whether the job has ended.
bool cancel_and_wait(const SlurmJob& job) {
    constexpr auto patience = 40s;  // Slurm's default KillWait is 30 s.
    job.cancel();
    for (const auto end = Clock::now() + patience; !job.has_left_the_queue();) {
        if (Clock::now() > end) {
            return false;
        }
        std::this_thread::sleep_for(1s);
    }
    return true;
}

}  // namespace

void run_on_slurm(const Batch& batch) {
    const std::chrono::seconds latency = folder_latency();
    const SlurmJob job = submit(batch);
    std::vector<const Case*> waiting{batch.cases.begin(), batch.cases.end()};
    const auto collect_until = [&](Clock::time_point end) {
        do {
            std::this_thread::sleep_for(look_interval);
            std::erase_if(waiting, [&](const Case* one) {
                const bool finished = batch.folder.result_of(*one).has_value();
                if (finished) {
                    batch.ended(*one, "its record is damaged");
                }
                return finished;
            });
        } while (!waiting.empty() && !interrupted() && Clock::now() < end);
        return waiting.empty() || interrupted();
    };

    // Slurm's manual asks programs to spare the controller, so the queries thin out.
    for (auto pause = 2s; !collect_until(Clock::now() + pause); pause = std::min(pause + 1s, 30s)) {
        if (job.has_left_the_queue()) {
            collect_until(Clock::now() + latency);
            break;
        }
    }
    const bool has_ended = !interrupted() || cancel_and_wait(job);
    for (const Case* one : waiting) {
        batch.ended(*one, fmt::format("its task of Slurm job {} ended with no result; see {}",
                                      job.id(), slurm_folder(batch.folder).string()));
    }
    if (has_ended) {
        fs::remove(job_file(batch.folder));
    }
}

void cancel_abandoned_job(const ResultsFolder& folder) {
    std::string id;
    std::getline(std::ifstream{job_file(folder)}, id);
    if (const auto job = SlurmJob::parse(slurm_folder(folder), id); job && !cancel_and_wait(*job)) {
        throw InputError{
            "Slurm job {} of an earlier run may still write to {}; once it has ended, remove {}",
            id, folder.path().string(), job_file(folder).string()};
    }
    fs::remove(job_file(folder));
}

void run_slurm_task(const fs::path& plan) {
    const char* task = std::getenv("SLURM_ARRAY_TASK_ID");
    if (task == nullptr) {
        throw InputError{"--task is for the job array that --slurm submits"};
    }
    const json::value saved = json::parse(read_file(plan, largest_plan));
    const json::array& cases = saved.at("cases").as_array();
    const std::size_t tasks = std::max<std::size_t>(saved.at("tasks").to_number<unsigned>(), 1);
    const ResultsFolder folder{fs::absolute(plan).parent_path().parent_path()};
    for (std::size_t i = parse_number(task); i < cases.size() && !interrupted(); i += tasks) {
        // Slurm may run a task again, after a node has failed.
        if (const Case one = case_from(cases[i]); !folder.result_of(one)) {
            folder.forget(one);
            work_on(one, folder);
        }
    }
}

}  // namespace pqvp::platform
