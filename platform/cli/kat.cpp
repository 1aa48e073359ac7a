#include "platform/cli/kat.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/interruption.h"
#include "platform/cli/command.h"
#include "platform/cli/instruments.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/vectors/registry.h"
#include "platform/studies/schemes/run.h"

namespace pqvp::cli {
namespace {

constexpr std::uint64_t most_records = 1'000'000'000;

using NextRecord = std::function<std::optional<cosim::NumberedRecord>()>;

platform::RunResult answer_records(const golden::Scheme& scheme, const Invocation& invocation,
                                   std::uint64_t total, const NextRecord& next) {
    const auto cases = [&](cosim::Examiner& examiner, const AfterCase& after_case) {
        std::string title = fmt::format("# {}\n\n", scheme.title);
        while (std::optional<cosim::NumberedRecord> record = next()) {
            const std::optional<std::string> failure = cosim::answer(examiner, *record);
            print_answers(std::exchange(title, "") + cosim::to_rsp(scheme, *record) + "\n");
            if (!after_case(failure)) {
                break;
            }
        }
    };
    return run_kat(scheme, invocation, total, cases);
}

/// The first `count` records of a file, or all.
NextRecord records_of(const golden::Scheme& scheme, const std::string& path,
                      std::optional<std::uint64_t> count) {
    return [=, reader = std::make_shared<cosim::RspReader>(scheme, path),
            done = std::uint64_t{0}]() mutable {
        auto record = done != count ? reader->next() : std::nullopt;
        if (!record && done < count) {
            throw InputError{"{}: --count is {}, but it holds only {}", path, *count, done};
        }
        done += record ? 1 : 0;
        return record;
    };
}

platform::RunResult answer_file(const golden::Scheme& scheme, const Invocation& invocation,
                                const std::string& path, std::optional<std::uint64_t> count) {
    // Finds a bad line before any work or output. A pipe cannot be read twice.
    std::uint64_t total = count.value_or(0);
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        const NextRecord next = records_of(scheme, path, count);
        for (total = 0; !interrupted() && next();) {
            ++total;
        }
    }
    return answer_records(scheme, invocation, total, records_of(scheme, path, count));
}

/// What waits on standard input. It stays there, since it may be meant for the caller's loop.
std::string waiting_input() {
    std::string text(std::size_t{1} << 14, '\0');
    ssize_t size = pread(STDIN_FILENO, text.data(), text.size(), lseek(STDIN_FILENO, 0, SEEK_CUR));
    if (std::array<int, 2> ends{}; size < 0 && pipe2(ends.data(), O_NONBLOCK) == 0) {
        const Descriptor copy{ends[0]};
        const Descriptor into_copy{ends[1]};
        tee(STDIN_FILENO, into_copy.get(), text.size(), SPLICE_F_NONBLOCK);
        size = read(copy.get(), text.data(), text.size());
    }
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    std::erase(text, '\0');  // So that UTF-16 is seen too.
    return text;
}

platform::RunResult answer_standard_records(const golden::Scheme& scheme,
                                            const Invocation& invocation, std::uint64_t count) {
    const auto refuse_records_on_input = [&scheme] {
        const std::string text = waiting_input();
        if (cosim::holds_record_line(scheme, text) || text.find("\"tcId\"") != std::string::npos) {
            throw InputError{
                "there are records on standard input, which is not read; name their file, or "
                "/dev/stdin"};
        }
    };
    refuse_records_on_input();
    cosim::StandardRecords records{scheme};
    std::uint64_t done = 0;
    platform::RunResult result = answer_records(scheme, invocation, count, [&] {
        return done++ < count ? std::optional{records.next()} : std::nullopt;
    });
    refuse_records_on_input();  // The writer of a pipe may have been slow.
    return result;
}

/// A family stands for all its parameter sets, unless one of them has its name.
std::vector<const golden::Scheme*> schemes_named(const std::string& name) {
    std::vector<const golden::Scheme*> family = cosim::find_family(name);
    const auto has_the_name = [](const golden::Scheme* one) { return one->name == one->family; };
    if (family.empty() || std::ranges::any_of(family, has_the_name)) {
        return {&cosim::find_scheme(name)};
    }
    return family;
}

platform::RunResult answer_operands(const Invocation& invocation) {
    const std::optional<std::uint64_t> count = invocation.number("count", 1, most_records);
    std::vector<std::string> files = invocation.operands;
    const std::string first = files.front();
    std::vector<const golden::Scheme*> schemes;
    if (first.find_first_of("/.") == std::string::npos) {
        schemes = schemes_named(first);
        files.erase(files.begin());
    }

    const bool is_acvp = !files.empty() && cosim::is_acvp_file(files.front());
    if (!is_acvp && schemes.empty()) {
        throw InputError{"{}: text records need their scheme: pqvp kat SCHEME FILE", first};
    }
    if (!is_acvp && schemes.size() > 1) {
        throw InputError{"'{}' is a family; name one parameter set, such as '{}'", first,
                         schemes.front()->name};
    }
    if (files.size() > (is_acvp ? 2 : 1)) {
        throw InputError{
            "unexpected argument '{}': only an ACVP prompt takes a second file, with "
            "its expected results",
            files.back()};
    }
    if (is_acvp) {
        return answer_acvp(
            {files.front(), files.size() > 1 ? std::optional{files.back()} : std::nullopt, schemes,
             count},
            invocation);
    }
    return files.empty() ? answer_standard_records(*schemes.front(), invocation, count.value_or(1))
                         : answer_file(*schemes.front(), invocation, files.front(), count);
}

/// A driver that falls back on software gives right answers, which say nothing of its block.
void require_use_of_rtl(platform::RunResult& result) {
    if (std::ranges::any_of(result.blocks,
                            [](const auto& one) { return one.second.transfers > 0; })) {
        return;
    }
    for (const auto& [name, block] : result.blocks) {
        if (block.transfers) {
            platform::Check check = platform::transfer_check(name, 0);
            check.if_none = "the firmware uses none of the RTL that the board attaches";
            result.checks.add(check);
        }
    }
}

void kat(const Invocation& invocation, platform::RunResult& result) {
    result = answer_operands(invocation);
    if (invocation.has("firmware")) {
        require_use_of_rtl(result);
    }
    if (result.verdict.passed() && result.checks.summary().empty()) {
        result.verdict.message = "nothing was compared: these are the golden reference's answers";
    }
}

}  // namespace

platform::RunResult run_kat(const golden::Scheme& scheme, const Invocation& invocation,
                            std::uint64_t total,
                            const std::function<void(cosim::Examiner&, const AfterCase&)>& cases) {
    std::uint64_t records = 0;
    std::uint64_t failures = 0;
    const auto work = [&](cosim::Examiner& examiner) {
        platform::Progress progress{scheme.name};
        Verdict verdict;
        cases(examiner, [&](const std::optional<std::string>& failure) {
            if (failure && failures++ == 0) {
                verdict = {Status::fail, *failure};
            }
            ++records;
            progress.update(records, std::max(total, records));
            return !interrupted();
        });
        if (const auto& lacking = examiner.tally.lacking_operations; !lacking.empty()) {
            platform::Progress::erase();
            fmt::print(stderr, "pqvp: this firmware has no {}; the answers hold only what it ran\n",
                       fmt::join(lacking, " and no "));
        }
        return interruption().value_or(verdict);
    };

    const bool simulates =
        invocation.has("firmware") ||
        platform::choose_implementation(scheme, invocation.text("impl")) != "golden";
    for (const std::string_view option : Instruments::options({})) {
        invocation.needs(option, "firmware, and the golden reference runs on the host", simulates);
    }
    const platform::Board board = invocation.board();
    Instruments instruments{invocation};
    platform::RunResult result = platform::run_scheme(
        {scheme, invocation.text("impl"), board, invocation.run_options(board),
         invocation.text("firmware"), std::bind_front(&Instruments::attach, &instruments),
         std::bind_front(&Instruments::conclude, &instruments)},
        work);
    if (result.verdict.status == Status::fail && failures > 1) {
        result.verdict.message += fmt::format("; {} of {} records failed", failures, records);
    }
    result.extra["records"] = records;
    result.extra["failed_records"] = failures;
    return result;
}

void print_answers(std::string_view text) {
    platform::Progress::erase();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw InputError{"standard output: cannot write: {}", std::strerror(errno)};
    }
}

Command kat_command() {
    return {
        .name = "kat",
        .operands = "SCHEME|ACVP [FILE] [EXPECTED]",
        .summary = "Run known-answer records, or ACVP vector sets, through a scheme's firmware",
        .example = "pqvp kat saber --count 3 --rtl keccak   (or: kat prompt.json)",
        .shared_options = simulation_options(Instruments::options({"impl"})),
        .own_options = {{"count", "N", "The first N records (default: all of FILE, or else 1)"},
                        {"firmware", "ELF", "Your own build of the scheme, around the harness"}},
        .run = kat};
}

}  // namespace pqvp::cli
