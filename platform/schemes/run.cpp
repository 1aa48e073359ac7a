#include "platform/schemes/run.h"

#include <unistd.h>

#include <algorithm>

#include "base/installation.h"
#include "base/names.h"
#include "platform/schemes/harness_host.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;

ElfImage load_firmware(const SchemeRun& run, const std::string& implementation) {
    const fs::path path = run.firmware.value_or(firmware_path(run.scheme, implementation));
    if (!run.firmware && !fs::exists(path)) {
        throw InputError{"{} is not built yet: run ./bootstrap, or build the target firmware_{}_{}",
                         path.string(), run.scheme.name, implementation};
    }
    return ElfImage{path};
}

/// Firmware, with the reference for the operations that the scheme says it lacks.
class Completed final : public golden::Implementation {
public:
    Completed(golden::Implementation& firmware, std::string name)
        : firmware_{firmware}, name_{std::move(name)} {}

    golden::Outputs call(const golden::Operation& operation, const golden::Values& inputs,
                         golden::Random& random) override {
        return std::ranges::count(operation.absent_from, name_) != 0
                   ? operation.golden(inputs, random)
                   : firmware_.call(operation, inputs, random);
    }

private:
    golden::Implementation& firmware_;
    std::string name_;
};

RunResult run_firmware(SchemeRun& run, const std::string& implementation, const SchemeWork& work) {
    run.options.check = true;
    run.options.console_input = -1;
    run.options.console_output = STDERR_FILENO;
    Session session{run.board, run.options, load_firmware(run, implementation)};
    HarnessHost firmware{run.scheme, session};
    if (run.before) {
        run.before(session);
    }

    Verdict verdict{Status::fail, "the firmware ended before it had done every operation"};
    try {
        Completed completed{firmware, implementation};
        verdict = work(completed);
        firmware.dismiss();
    } catch (const HarnessHost::RunEnded&) {
        // The session says why.
    }
    RunResult result = session.run();
    if (result.verdict.passed() && !verdict.passed()) {
        result.verdict = verdict;
    }
    if (run.after) {
        run.after(session, result);
    }
    return result;
}

}  // namespace

bool names_scheme(const std::string& operand) {
    std::error_code ignored;
    return operand.find_first_of("/.") == std::string::npos &&
           !fs::is_regular_file(operand, ignored);
}

std::string choose_implementation(const golden::Scheme& scheme,
                                  const std::optional<std::string>& name) {
    const std::vector<std::string>& known = scheme.implementations;
    const auto found = std::ranges::find(known, lower_case(name.value_or("hw")));
    if (found == known.end() && name) {
        throw InputError{"--impl: {}: {}", scheme.name,
                         unknown_name("implementation", *name, known)};
    }
    return found == known.end() ? known.front() : *found;
}

fs::path firmware_path(const golden::Scheme& scheme, std::string_view implementation) {
    return shipped("images") / fmt::format("{}-{}.elf", scheme.name, implementation);
}

RunResult run_scheme(SchemeRun run, const SchemeWork& work) {
    const std::string implementation = choose_implementation(run.scheme, run.implementation);
    if (implementation != "golden" || run.firmware) {
        return run_firmware(run, implementation, work);
    }
    if (!run.options.rtl.empty()) {
        throw InputError{"--rtl: the golden reference runs on the host, not on the SoC"};
    }
    golden::Reference reference;
    return {.verdict = work(reference)};
}

}  // namespace pqvp::platform
