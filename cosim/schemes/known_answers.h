// Known-answer tests: which operations a record runs, and whether they agree with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/verdict.h"
#include "cosim/schemes/rsp.h"

namespace pqvp::cosim {

/// Those whose inputs the record holds, or an earlier one of them gives.
std::vector<const golden::Operation*> operations_for(const golden::Scheme& scheme,
                                                     const golden::Record& record);

/// Such as "keygen needs seed; decaps needs sk, ct".
std::string describe_inputs(const golden::Scheme& scheme);

/// Runs the record, and puts the outputs into it. Gives the first thing that went wrong: an
/// operation refused its input, or gave another value than the record had.
std::optional<std::string> answer(const golden::Scheme& scheme,
                                  golden::Implementation& implementation, NumberedRecord& record);

/// The inputs of records 0, 1, 2 and so on.
class StandardRecords {
public:
    explicit StandardRecords(const golden::Scheme& scheme) : scheme_{scheme} {}

    NumberedRecord next();

private:
    const golden::Scheme& scheme_;
    golden::Drbg seeds_ = golden::Drbg::of_standard_seeds();
    unsigned count_ = 0;
};

/// Says so if the answer to standard record 0 is not the official one. Other records pass.
std::optional<std::string> check_official(const golden::Scheme& scheme,
                                          const NumberedRecord& standard_answer);

/// Runs standard record 0, against the golden reference and the official record.
Verdict check_first_record(const golden::Scheme& scheme, golden::Implementation& implementation);

}  // namespace pqvp::cosim
