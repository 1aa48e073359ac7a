#include <fmt/format.h>

#include <map>

#include "base/interruption.h"
#include "platform/cli/instruments.h"
#include "platform/cli/kat.h"
#include "platform/formats/report/json.h"
#include "platform/studies/process/child.h"

namespace pqvp::cli {
namespace {

using platform::RunResult;

std::uint64_t count_of(const RunResult& result, const std::string& key) {
    return result.extra.contains(key) ? result.extra.at(key).to_number<std::uint64_t>() : 0;
}

/// Answers wait in temporary files until all are there, so that a response is whole or absent.
class AcvpSession {
public:
    AcvpSession(cosim::AcvpFile& file, const Invocation& invocation)
        : file_{file}, invocation_{invocation} {}

    RunResult run() {
        const std::vector<const golden::Scheme*> schemes = file_.schemes();
        std::uint64_t cases = 0;
        for (const golden::Scheme* scheme : schemes) {
            answers_.emplace(scheme, Spool::shared());
            cases += file_.size(*scheme);
        }
        RunResult result = schemes.size() == 1 ? answer(*schemes.front()) : answer_each(schemes);
        if (count_of(result, "records") == cases && !interrupted()) {
            respond();
        }
        return result;
    }

private:
    RunResult answer(const golden::Scheme& scheme) {
        Spool& answers = answers_.at(&scheme);
        const auto cases = [&](cosim::Examiner& examiner, const AfterCase& after_case) {
            file_.for_each_case(scheme, [&](cosim::TestCase& test) {
                const std::optional<std::string> failure = examiner.examine(test);
                answers.put_vector(cosim::AcvpFile::answer_of(test));
                return after_case(failure);
            });
        };
        RunResult result = run_kat(scheme, invocation_, file_.size(scheme), cases);
        answers.publish();
        return result;
    }

    /// Each parameter set has firmware of its own, and so a simulation of its own.
    RunResult answer_each(const std::vector<const golden::Scheme*>& schemes) {
        for (const std::string_view option : Instruments::options({"firmware", "wave"})) {
            invocation_.needs(option, "one parameter set, and the file has several", false);
        }
        RunResult total;
        boost::json::object reports;
        for (const golden::Scheme* scheme : schemes) {
            const RunResult result = platform::Child{[&] { return answer(*scheme); }}.wait();
            reports[scheme->name] = platform::to_json(result);
            total.checks.add(result.checks);
            for (const char* key : {"records", "failed_records"}) {
                total.extra[key] = count_of(total, key) + count_of(result, key);
            }
            const bool goes_on = result.verdict.passed() || result.verdict.status == Status::fail;
            if (!result.verdict.passed() && (total.verdict.passed() || !goes_on)) {
                total.verdict = result.verdict;
                total.verdict.message = scheme->title + ": " + result.verdict.message;
            }
            if (!goes_on) {
                break;
            }
        }
        total.extra["parameter_sets"] = std::move(reports);
        return total;
    }

    void respond() {
        for (auto& [scheme, answers] : answers_) {
            answers.receive();
        }
        const auto next_answer = [this](const golden::Scheme& scheme) {
            const std::vector<char> text = answers_.at(&scheme).get_vector<char>();
            return std::string{text.begin(), text.end()};
        };
        file_.write_response(next_answer, print_answers);
    }

    cosim::AcvpFile& file_;
    const Invocation& invocation_;
    std::map<const golden::Scheme*, Spool> answers_;
};

}  // namespace

RunResult answer_acvp(cosim::AcvpRequest request, const Invocation& invocation) {
    // NIST publishes each set as a folder with these two files.
    const std::filesystem::path beside = request.prompt.parent_path() / "expectedResults.json";
    if (std::error_code ignored; !request.expected_results &&
                                 request.prompt.filename() == "prompt.json" &&
                                 exists(beside, ignored)) {
        request.expected_results = beside;
        fmt::print(stderr, "pqvp: the expected answers are those of {}\n", beside.string());
    }
    cosim::AcvpFile file{std::move(request)};
    if (file.skipped_groups() != 0) {
        fmt::print(stderr,
                   "pqvp: test groups for other schemes, left out: {}; without a SCHEME, all are "
                   "answered\n",
                   file.skipped_groups());
    }
    return AcvpSession{file, invocation}.run();
}

}  // namespace pqvp::cli
