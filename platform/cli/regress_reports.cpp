#include "platform/cli/regress_reports.h"

#include <array>
#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "platform/cli/batch_options.h"
#include "platform/cli/outputs.h"
#include "platform/formats/report/json.h"

namespace pqvp::cli {
namespace {

namespace fs = std::filesystem;
using platform::SuiteReport;

struct ReportForm {
    const char* option;
    const char* file;
    std::string (SuiteReport::*text)() const;
};

constexpr std::array report_forms{ReportForm{"junit", "junit.xml", &SuiteReport::junit},
                                  ReportForm{"markdown", "summary.md", &SuiteReport::markdown},
                                  ReportForm{"html", "index.html", &SuiteReport::html}};
constexpr const char* results_file = "results.json";

/// A suite names its folder. This file leads back, for when the suite can no longer be read.
constexpr const char* origin_file = "pqvp.origin";

std::string with_shard(const std::string& name, const Invocation& invocation) {
    const auto shard = invocation.text("shard");
    return shard ? name + ' ' + *shard : name;
}

std::string origin_of(const Invocation& invocation) {
    const std::string suite = invocation.operands.empty() ? "smoke" : invocation.operands[0];
    return with_shard((fs::current_path() / suite).lexically_normal(), invocation);
}

std::vector<fs::path> earlier_folders(const Invocation& invocation) {
    if (const auto folder = invocation.text("out")) {
        return {*folder};
    }
    std::vector<fs::path> folders;
    std::error_code none;
    for (const fs::path& folder : fs::directory_iterator{default_results_folder, none}) {
        std::string origin;
        std::getline(std::ifstream{folder / origin_file}, origin);
        if (origin == origin_of(invocation)) {
            folders.push_back(folder);
        }
    }
    return folders;
}

void replace_report(const fs::path& path, const char* option, std::string_view text) {
    try {
        if (holds_output_of(path, option)) {
            write_file(path, text);
        }
    } catch (const InputError&) {  // On a full disk, removing it still works.
        std::error_code ignored;
        fs::remove(path, ignored);
    }
}

void withdraw_from_folder(const fs::path& folder, const SuiteReport& report,
                          const Verdict& reason) {
    replace_report(folder / results_file, "json",
                   platform::json_text(platform::to_json({.verdict = reason})) + '\n');
    for (const ReportForm& form : report_forms) {
        replace_report(folder / form.file, form.option, (report.*form.text)());
    }
}

/// A suite of one case, which stands for the whole run.
struct NoResult {
    explicit NoResult(const Verdict& reason)
        : results{{.ending = platform::Ending::error, .message = reason.message}} {}

    [[nodiscard]] SuiteReport report() const { return {suite, results}; }

    platform::Suite suite{"No result", {{.name = "pqvp regress"}}};
    std::vector<platform::CaseResult> results;
};

std::vector<std::unique_ptr<OutputFile>> open_reports(const Invocation& invocation) {
    std::vector<std::unique_ptr<OutputFile>> files;
    files.reserve(report_forms.size());
    for (const ReportForm& form : report_forms) {
        files.push_back(invocation.output(form.option));
    }
    return files;
}

}  // namespace

ReportFiles::ReportFiles(const Invocation& invocation, const std::string& suite_name)
    : asked_for_{open_reports(invocation)},
      folder_{results_folder(invocation, with_shard(suite_name, invocation))} {
    try {
        refuse_to_destroy(folder_.path() / results_file, "json", invocation);
        for (const ReportForm& form : report_forms) {
            refuse_to_destroy(folder_.path() / form.file, form.option, invocation);
        }
    } catch (const InputError& error) {
        throw InputError{"--out implies {}", error.what()};
    }
    // The folder may be that of another suite with the same name.
    withdraw_from_folder(folder_.path(), NoResult{unfinished_run()}.report(), unfinished_run());
    write_file(folder_.path() / origin_file, origin_of(invocation) + '\n');
}

void ReportFiles::write(const SuiteReport& report, const platform::RunResult& result) {
    write_file(folder_.path() / results_file,
               platform::json_text(platform::to_json(result)) + '\n');
    for (std::size_t i = 0; i < report_forms.size(); ++i) {
        const std::string text = (report.*report_forms.at(i).text)();
        write_file(folder_.path() / report_forms.at(i).file, text);
        if (asked_for_[i]) {
            asked_for_[i]->write(text);
            asked_for_[i]->commit();
        }
    }
}

Verdict unfinished_run() {
    return {Status::error, "the run has not finished"};
}

void withdraw_reports(const Invocation& invocation, const Verdict& reason) {
    if (invocation.has("list") || invocation.has("task")) {
        return;
    }
    const NoResult nothing{reason};
    for (const ReportForm& form : report_forms) {
        for (const std::string& path : invocation.all(form.option)) {
            replace_report(path, form.option, (nothing.report().*form.text)());
        }
    }
    for (const fs::path& folder : earlier_folders(invocation)) {
        withdraw_from_folder(folder, nothing.report(), reason);
    }
}

}  // namespace pqvp::cli
