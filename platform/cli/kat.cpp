#include <cerrno>
#include <cstring>
#include <filesystem>
#include <functional>

#include "base/error.h"
#include "base/interruption.h"
#include "cosim/schemes/known_answers.h"
#include "cosim/schemes/registry.h"
#include "platform/cli/command.h"
#include "platform/report/progress.h"
#include "platform/schemes/run.h"

namespace pqvp::cli {
namespace {

constexpr std::uint64_t most_records = 1'000'000'000;

struct Records {
    std::function<std::optional<cosim::NumberedRecord>()> next;
    std::uint64_t total = 0;  ///< 0 if unknown.
    bool standard = false;
};

Records standard_records(const golden::Scheme& scheme, std::uint64_t count) {
    const auto source = std::make_shared<cosim::StandardRecords>(scheme);
    return {[source] { return source->next(); }, count, true};
}

Records file_records(const golden::Scheme& scheme, const std::filesystem::path& path,
                     std::optional<std::uint64_t> limit) {
    // Finds a bad line before any work or output. A pipe cannot be read twice.
    std::uint64_t total = limit.value_or(0);
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        cosim::RspReader reader{scheme, path};
        for (total = 0; total != limit && !interrupted() && reader.next();) {
            ++total;
        }
    }
    const auto reader = std::make_shared<cosim::RspReader>(scheme, path);
    return {[reader] { return reader->next(); }, total};
}

void print(std::string_view text) {
    platform::Progress::erase();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw InputError{"standard output: cannot write: {}", std::strerror(errno)};
    }
}

struct Tally {
    std::uint64_t records = 0;
    std::uint64_t failures = 0;
};

Verdict answer_all(const golden::Scheme& scheme, golden::Implementation& implementation,
                   const Records& records, Tally& tally) {
    platform::Progress progress{scheme.name};
    Verdict verdict;
    while (records.total == 0 || tally.records < records.total) {
        if (const std::optional<Verdict> stop = interruption()) {
            return *stop;
        }
        std::optional<cosim::NumberedRecord> record = records.next();
        if (!record) {
            break;
        }
        std::optional<std::string> failure = cosim::answer(scheme, implementation, *record);
        if (!failure && records.standard) {
            failure = cosim::check_official(scheme, *record);
        }
        if (failure && tally.failures++ == 0) {
            verdict = {Status::fail, *failure};
        }
        const std::string title = tally.records++ == 0 ? fmt::format("# {}\n\n", scheme.title) : "";
        print(title + cosim::to_rsp(scheme, *record) + "\n");
        progress.update(tally.records, std::max(records.total, tally.records));
    }
    if (tally.failures > 1) {
        verdict.message += fmt::format("; {} of {} records failed", tally.failures, tally.records);
    }
    return verdict;
}

void kat(const Invocation& invocation, platform::RunResult& result) {
    const golden::Scheme& scheme = cosim::find_scheme(invocation.operands[0]);
    const std::optional<std::uint64_t> count = invocation.number("count", 1, most_records);
    const platform::Board board = invocation.board();
    const platform::SchemeRun run{scheme, invocation.text("impl"), board,
                                  invocation.run_options(board), invocation.text("firmware")};
    const Records records = invocation.operands.size() > 1
                                ? file_records(scheme, invocation.operands[1], count)
                                : standard_records(scheme, count.value_or(1));

    Tally tally;
    result = platform::run_scheme(run, [&](golden::Implementation& implementation) {
        return answer_all(scheme, implementation, records, tally);
    });
    result.extra["records"] = std::to_string(tally.records);
    result.extra["failed_records"] = std::to_string(tally.failures);
}

}  // namespace

Command kat_command() {
    return {
        .name = "kat",
        .operands = "SCHEME [FILE]",
        .summary = "Run known-answer records through a scheme's firmware",
        .example = "pqvp kat saber --count 3 --rtl keccak",
        .shared_options = simulation_options({"impl"}),
        .own_options = {{"count", "N", "The first N records (default: all of FILE, or else 1)"},
                        {"firmware", "ELF", "Your own build of the scheme, around the harness"}},
        .run = kat};
}

}  // namespace pqvp::cli
