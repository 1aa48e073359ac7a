#include <cerrno>
#include <cstring>
#include <filesystem>
#include <functional>

#include "base/error.h"
#include "base/interruption.h"
#include "cosim/schemes/acvp.h"
#include "cosim/schemes/known_answers.h"
#include "cosim/schemes/registry.h"
#include "platform/cli/command.h"
#include "platform/cli/instruments.h"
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
    return verdict;
}

Verdict answer_all(cosim::AcvpSet& set, golden::Implementation& implementation, Tally& tally) {
    platform::Progress progress{set.mode};
    Verdict verdict;
    for (cosim::AcvpCase& test : set.cases) {
        if (const std::optional<Verdict> stop = interruption()) {
            return *stop;
        }
        const std::optional<std::string> failure = cosim::answer(implementation, test);
        if (failure && tally.failures++ == 0) {
            verdict = {Status::fail, *failure};
        }
        progress.update(++tally.records, set.cases.size());
    }
    print(cosim::acvp_response(set));
    return verdict;
}

platform::SchemeWork acvp_work(const golden::Scheme& scheme, const std::filesystem::path& path,
                               std::optional<std::uint64_t> limit, Tally& tally) {
    cosim::AcvpSet set = cosim::read_acvp(scheme, path);
    set.cases.resize(std::min<std::size_t>(set.cases.size(), limit.value_or(most_records)));
    if (set.other_groups != 0) {
        fmt::print(stderr, "pqvp: answering for {}; test groups for other parameter sets: {}\n",
                   scheme.title, set.other_groups);
    }
    return [set = std::move(set), &tally](golden::Implementation& implementation) mutable {
        return answer_all(set, implementation, tally);
    };
}

platform::SchemeWork choose_work(const golden::Scheme& scheme, const Invocation& invocation,
                                 Tally& tally) {
    const std::optional<std::uint64_t> count = invocation.number("count", 1, most_records);
    const bool has_file = invocation.operands.size() > 1;
    if (has_file && cosim::is_acvp_file(invocation.operands[1])) {
        return acvp_work(scheme, invocation.operands[1], count, tally);
    }
    const Records records = has_file ? file_records(scheme, invocation.operands[1], count)
                                     : standard_records(scheme, count.value_or(1));
    return [&scheme, records, &tally](golden::Implementation& implementation) {
        return answer_all(scheme, implementation, records, tally);
    };
}

void kat(const Invocation& invocation, platform::RunResult& result) {
    const golden::Scheme& scheme = cosim::find_scheme(invocation.operands[0]);
    const platform::Board board = invocation.board();
    Instruments instruments{invocation};
    const platform::SchemeRun run{scheme,
                                  invocation.text("impl"),
                                  board,
                                  invocation.run_options(board),
                                  invocation.text("firmware"),
                                  std::bind_front(&Instruments::attach, &instruments),
                                  std::bind_front(&Instruments::conclude, &instruments)};
    Tally tally;
    result = platform::run_scheme(run, choose_work(scheme, invocation, tally));
    if (result.verdict.status == Status::fail && tally.failures > 1) {
        result.verdict.message +=
            fmt::format("; {} of {} records failed", tally.failures, tally.records);
    }
    result.extra["records"] = std::to_string(tally.records);
    result.extra["failed_records"] = std::to_string(tally.failures);
}

}  // namespace

Command kat_command() {
    return {
        .name = "kat",
        .operands = "SCHEME [FILE]",
        .summary = "Run known-answer records, or an ACVP vector set, through a scheme's firmware",
        .example = "pqvp kat saber --count 3 --rtl keccak",
        .shared_options = simulation_options(Instruments::options({"impl"})),
        .own_options = {{"count", "N", "The first N records (default: all of FILE, or else 1)"},
                        {"firmware", "ELF", "Your own build of the scheme, around the harness"}},
        .run = kat};
}

}  // namespace pqvp::cli
