// NIST's ACVP vector sets for ML-KEM and ML-DSA, and the responses to them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cosim/golden/common/scheme.h"

namespace pqvp::cosim {

/// One test case, as a call of one of the scheme's operations.
struct AcvpCase {
    struct Output {
        std::string key;
        std::optional<Bytes> value;  ///< What the file expects, if it says; later the answer.
    };

    std::int64_t group_id = 0;
    std::int64_t test_id = 0;
    const golden::Operation* operation = nullptr;
    golden::Values inputs;
    Bytes coins;  ///< What `randombytes` gives.

    std::vector<Output> outputs;  ///< With none, the answer is whether the input is accepted.
    std::optional<bool> passed;
};

struct AcvpSet {
    std::optional<std::string> protocol_version;  ///< If the set came in the server's envelope.
    std::int64_t id = 0;
    std::string algorithm;
    std::string mode;
    std::string revision;
    std::optional<bool> is_sample;
    std::vector<AcvpCase> cases;
    std::size_t other_groups = 0;  ///< Those for other parameter sets.
};

/// By the name's ending, or else by how a regular file begins.
bool is_acvp_file(const std::filesystem::path& path);

/// The cases for the scheme's parameter set. Throws InputError, also if there are none.
AcvpSet read_acvp(const golden::Scheme& scheme, const std::filesystem::path& path);

/// Runs the case, and puts the answer into it. Says so if the file expected another.
std::optional<std::string> answer(golden::Implementation& implementation, AcvpCase& test);

/// The JSON text, once all cases are answered.
std::string acvp_response(const AcvpSet& set);

}  // namespace pqvp::cosim
