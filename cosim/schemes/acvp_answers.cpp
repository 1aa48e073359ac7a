#include <fmt/format.h>

#include "cosim/schemes/acvp.h"

namespace pqvp::cosim {
namespace {

std::string response_to(const AcvpCase& test) {
    std::string members = fmt::format(R"("tcId": {})", test.test_id);
    if (test.passed) {
        members += fmt::format(R"(, "testPassed": {})", *test.passed);
    }
    for (const auto& [key, value] : test.outputs) {
        if (value) {
            members += fmt::format(R"(, "{}": "{}")", key, to_hex(*value));
        }
    }
    return "      {" + members + "}";
}

std::optional<std::string> take_outputs(AcvpCase& test, const golden::Outputs& outputs) {
    std::optional<std::string> failure;
    for (std::size_t i = 0; i < test.outputs.size(); ++i) {
        auto& [key, value] = test.outputs[i];
        if (!outputs) {
            failure = "refused its input";
        } else if (!failure && value && value != (*outputs)[i]) {
            failure = fmt::format("gave a wrong '{}'", key);
        }
        value = outputs ? std::optional{(*outputs)[i]} : std::nullopt;
    }
    return failure;
}

std::optional<std::string> take_verdict(AcvpCase& test, bool accepted) {
    if (std::exchange(test.passed, accepted).value_or(accepted) == accepted) {
        return std::nullopt;
    }
    return accepted ? "accepted what must be refused" : "refused what must be accepted";
}

}  // namespace

std::optional<std::string> answer(golden::Implementation& implementation, AcvpCase& test) {
    golden::FixedRandom random{test.coins};
    const golden::Outputs outputs = implementation.call(*test.operation, test.inputs, random);
    const std::optional<std::string> failure = test.outputs.empty()
                                                   ? take_verdict(test, outputs.has_value())
                                                   : take_outputs(test, outputs);
    if (!failure) {
        return std::nullopt;
    }
    return fmt::format("tgId {}, tcId {}: {} {}", test.group_id, test.test_id, test.operation->name,
                       *failure);
}

// The reader has let through only texts that need no escaping.
std::string acvp_response(const AcvpSet& set) {
    std::vector<std::string> groups;
    for (auto test = set.cases.begin(); test != set.cases.end();) {
        const std::int64_t group_id = test->group_id;
        std::vector<std::string> tests;
        for (; test != set.cases.end() && test->group_id == group_id; ++test) {
            tests.push_back(response_to(*test));
        }
        groups.push_back(fmt::format("    {{\"tgId\": {}, \"tests\": [\n{}\n    ]}}", group_id,
                                     fmt::join(tests, ",\n")));
    }
    const std::string body = fmt::format(
        "{{\n  \"vsId\": {},\n  \"algorithm\": \"{}\",\n  \"mode\": \"{}\",\n"
        "  \"revision\": \"{}\",\n{}  \"testGroups\": [\n{}\n  ]\n}}",
        set.id, set.algorithm, set.mode, set.revision,
        set.is_sample ? fmt::format("  \"isSample\": {},\n", *set.is_sample) : "",
        fmt::join(groups, ",\n"));
    return set.protocol_version
               ? fmt::format("[{{\"acvVersion\": \"{}\"}}, {}]\n", *set.protocol_version, body)
               : body + "\n";
}

}  // namespace pqvp::cosim
