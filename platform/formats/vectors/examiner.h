// Runs test cases, and compares every value with the golden reference and with the case's own.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cosim/golden/common/scheme.h"

namespace pqvp::cosim {

/// One call of an operation. Inputs and outputs are names of the case's values.
struct Step {
    const golden::Operation* operation;
    std::vector<std::string> inputs = operation->inputs;
    std::vector<std::string> outputs = operation->outputs;
    std::optional<Bytes> coins;  ///< What it draws, if not from the generator of the case's `seed`.
};

/// For a field, the name that a file gave it.
using Spellings = std::map<std::string, std::string, std::less<>>;

/// A record of a `.rsp` file, or a case of an ACVP vector set.
struct TestCase {
    std::string label;      ///< Such as "record 3".
    golden::Record values;  ///< Inputs and expected outputs; afterwards, the outputs that came.
    Spellings spellings;
    std::vector<Step> steps;

    /// Whether the answer is `accepted`: that the last step took its input. Else it has to.
    bool asks_verdict = false;
    std::optional<bool> accepted;

    /// Set if a key takes part in no step, and so can only be checked against the other key.
    bool checks_key_pair = false;

    /// Set if the case is our own. The reference may then make inputs that the firmware cannot.
    bool is_standard = false;
};

/// What an Examiner has compared. A verdict counts as a value.
struct Tally {
    std::uint64_t values_with_reference = 0;
    std::uint64_t values_with_file = 0;
    std::uint64_t file_values_with_reference = 0;  ///< Those of operations that the firmware lacks.
    std::uint64_t key_pairs = 0;
    std::uint64_t digests = 0;
    std::set<std::string> lacking_operations;
};

class Examiner {
public:
    /// Without firmware, the golden reference answers.
    explicit Examiner(const golden::Scheme& scheme, golden::Implementation* firmware = nullptr)
        : scheme_{scheme}, firmware_{firmware} {}

    /// Puts the answers into the case, and gives the first thing that was wrong.
    /// Throws InputError if it asks for an answer that the firmware has no operation for.
    std::optional<std::string> examine(TestCase& test);

    [[nodiscard]] bool lacks(const Step& step) const {
        return firmware_ != nullptr && !firmware_->has(*step.operation);
    }

    [[nodiscard]] const golden::Scheme& scheme() const { return scheme_; }
    [[nodiscard]] golden::Implementation* firmware() const { return firmware_; }

    Tally tally;

private:
    class Attempt;

    void refuse_lacking_operations(const TestCase& test) const;
    [[nodiscard]] bool keys_are_a_pair(const golden::Record& values) const;

    const golden::Scheme& scheme_;
    golden::Implementation* firmware_;
};

}  // namespace pqvp::cosim
