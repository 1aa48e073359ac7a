// The runner writes the cases into a plan, and submits one job array. Task T of N takes the cases
// T, T + N, ... and records them in the results folder, where the runner looks for them.
#include <boost/json.hpp>
#include <chrono>
#include <cstdlib>
#include <sstream>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/interruption.h"
#include "base/names.h"
#include "base/numbers.h"
#include "cosim/plugin/tool.h"
#include "platform/regress/runner.h"
#include "platform/regress/worker.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;
using namespace std::chrono_literals;

/// Slurm's default MaxArraySize allows 1001.
constexpr std::size_t most_tasks = 1000;
constexpr std::size_t largest_plan = std::size_t{1} << 30;
constexpr auto look_interval = 250ms;
constexpr unsigned looks_for_each_query = 8;

fs::path slurm_folder(const ResultsFolder& folder) {
    return folder.path() / "slurm";
}

fs::path job_file(const ResultsFolder& folder) {
    return slurm_folder(folder) / "job";
}

cosim::ToolResult ask_slurm(const std::vector<std::string>& command, const ResultsFolder& folder) {
    return cosim::run_tool(command, slurm_folder(folder), {.interruptible = false});
}

void write_plan(const Batch& batch, std::size_t tasks) {
    json::array cases;
    for (const Case* one : batch.cases) {
        cases.push_back(
            json::value_from(std::tie(one->name, one->arguments, one->firmware_arguments,
                                      one->input, one->timeout, one->status, one->expected)));
    }
    write_file(slurm_folder(batch.folder) / "plan.json",
               json::serialize(json::object{{"tasks", tasks}, {"cases", std::move(cases)}}));
}

Case case_from(const json::value& saved) {
    using Words = std::vector<std::string>;
    using Fields = std::tuple<std::string, Words, Words, std::string, double, int, Words>;
    return std::apply([](auto&&... fields) { return Case{fields...}; },
                      json::value_to<Fields>(saved));
}

std::string submit(const Batch& batch) {
    const fs::path folder = slurm_folder(batch.folder);
    const std::size_t tasks = std::min(batch.cases.size(), most_tasks);
    fs::remove_all(folder);
    fs::create_directory(folder);
    write_plan(batch, tasks);
    // Slurm passes on the TMPDIR in which sbatch ran, and a node has its own.
    write_file(folder / "task.sh",
               fmt::format("#!/bin/sh\nunset TMPDIR\nexec {} regress --task {}\n",
                           shell_word(own_program().string()),
                           shell_word((folder / "plan.json").string())));

    const auto [succeeded, output, errors, timed_out] =
        ask_slurm({"sbatch", "--parsable", "--job-name=pqvp", "--output=task-%a.log",
                   fmt::format("--array=0-{}%{}", tasks - 1, batch.jobs), "task.sh"},
                  batch.folder);
    std::istringstream lines{output};
    for (std::string line; succeeded && std::getline(lines, line);) {
        // Warnings may come before "JOB" or "JOB;CLUSTER".
        if (std::string job = line.substr(0, line.find_first_not_of("0123456789")); !job.empty()) {
            write_file(job_file(batch.folder), job);
            return job;
        }
    }
    throw InputError{"--slurm: sbatch refused the job: {}", errors};
}

/// A controller that does not answer is not taken for one that has lost the job.
bool has_left_the_queue(const std::string& job, const ResultsFolder& folder) {
    const auto [succeeded, output, errors, timed_out] =
        ask_slurm({"squeue", "--noheader", "--format=%i", "--jobs", job}, folder);
    return succeeded ? output.empty() : errors.find("Invalid job id") != std::string::npos;
}

}  // namespace

void run_on_slurm(const Batch& batch) {
    const std::string job = submit(batch);
    std::vector<const Case*> waiting{batch.cases.begin(), batch.cases.end()};
    const auto collect = [&] {
        std::erase_if(waiting, [&](const Case* one) {
            const bool finished = batch.folder.has_record(*one);
            if (finished) {
                batch.ended(*one, "its record is damaged");
            }
            return finished;
        });
    };

    // A shared folder may show a file late, so the job must be seen gone twice.
    for (unsigned look = 1, gone = 0; !waiting.empty() && !interrupted() && gone < 2; ++look) {
        std::this_thread::sleep_for(look_interval);
        if (look % looks_for_each_query == 0) {
            gone = has_left_the_queue(job, batch.folder) ? gone + 1 : 0;
        }
        collect();
    }
    if (interrupted()) {
        cancel_abandoned_job(batch.folder);
    }
    for (const Case* one : waiting) {
        batch.ended(*one, fmt::format("its task of Slurm job {} ended with no result; see {}", job,
                                      slurm_folder(batch.folder).string()));
    }
    fs::remove(job_file(batch.folder));
}

void cancel_abandoned_job(const ResultsFolder& folder) {
    constexpr unsigned patience = 120;
    if (!fs::exists(job_file(folder))) {
        return;
    }
    const std::string job = std::to_string(parse_number(read_file(job_file(folder), 32)));
    // By now the number may be another job's; the name tells.
    ask_slurm({"scancel", "--name=pqvp", job}, folder);
    for (unsigned look = 0; look < patience && !has_left_the_queue(job, folder); ++look) {
        std::this_thread::sleep_for(look_interval);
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
        if (const Case one = case_from(cases[i]); !folder.has_record(one)) {
            folder.forget(one);
            work_on(one, folder);
        }
    }
}

}  // namespace pqvp::platform
