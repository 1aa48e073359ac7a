#include "cosim/schemes/known_answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/names.h"
#include "cosim/golden/common/hashes.h"

namespace pqvp::cosim {
namespace {

std::vector<std::string> needs_of(const golden::Operation& operation) {
    std::vector<std::string> needs = operation.inputs;
    if (operation.draws) {
        needs.insert(needs.begin(), "seed");
    }
    return needs;
}

std::string describe_difference(const Bytes& expected, const Bytes& actual) {
    const auto offset = std::ranges::mismatch(expected, actual).in1 - expected.begin();
    const auto excerpt = [offset](const Bytes& bytes) {
        const ByteView rest = ByteView{bytes}.subspan(offset);
        return rest.empty() ? "the end" : to_hex(rest.first(std::min<std::size_t>(rest.size(), 8)));
    };
    return fmt::format("from byte {}: expected {}, got {}", offset, excerpt(expected),
                       excerpt(actual));
}

}  // namespace

std::vector<const golden::Operation*> operations_for(const golden::Scheme& scheme,
                                                     const golden::Record& record) {
    std::set<std::string> computed;
    const auto known = [&](const std::string& name) {
        return record.contains(name) || computed.contains(name);
    };
    std::vector<const golden::Operation*> operations;
    for (const golden::Operation& operation : scheme.operations) {
        if (operation.in_records && std::ranges::all_of(needs_of(operation), known)) {
            operations.push_back(&operation);
            computed.insert(operation.outputs.begin(), operation.outputs.end());
        }
    }
    return operations;
}

std::string describe_inputs(const golden::Scheme& scheme) {
    std::vector<std::string> parts;
    for (const golden::Operation& operation : scheme.operations) {
        if (operation.in_records) {
            parts.push_back(
                fmt::format("{} needs {}", operation.name, fmt::join(needs_of(operation), ", ")));
        }
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::optional<std::string> answer(const golden::Scheme& scheme,
                                  golden::Implementation& implementation, NumberedRecord& record) {
    golden::Record& fields = record.fields;
    // With no seed, nothing that draws is run.
    golden::Drbg random{fields.contains("seed") ? fields["seed"] : Bytes(golden::Drbg::seed_size)};
    std::optional<std::string> failure;
    for (const golden::Operation* operation : operations_for(scheme, fields)) {
        golden::Values inputs;
        for (const std::string& name : operation->inputs) {
            inputs.push_back(fields.at(name));
        }
        golden::Outputs outputs = implementation.call(*operation, inputs, random);
        if (!outputs) {
            return failure.value_or(
                fmt::format("record {}: {} refused its input", record.count, operation->name));
        }
        for (std::size_t i = 0; i < operation->outputs.size(); ++i) {
            const std::string& name = operation->outputs[i];
            if (!failure && fields.contains(name) && fields[name] != outputs->at(i)) {
                failure =
                    fmt::format("record {}: {} gave a wrong '{}' {}", record.count, operation->name,
                                name, describe_difference(fields[name], outputs->at(i)));
            }
            fields[name] = std::move(outputs->at(i));
        }
    }
    return failure;
}

NumberedRecord StandardRecords::next() {
    const unsigned count = count_++;
    return {.count = count, .fields = scheme_.standard_inputs(count, seeds_)};
}

std::optional<std::string> check_official(const golden::Scheme& scheme,
                                          const NumberedRecord& standard_answer) {
    if (standard_answer.count != 0 || scheme.official_digest.empty()) {
        return std::nullopt;
    }
    const std::string digest =
        lower_case(to_hex(golden::sha256(to_bytes(to_rsp(scheme, standard_answer)))));
    if (digest == scheme.official_digest) {
        return std::nullopt;
    }
    return fmt::format("record 0 has the SHA-256 digest {}, but the official one has {}", digest,
                       scheme.official_digest);
}

Verdict check_first_record(const golden::Scheme& scheme, golden::Implementation& implementation) {
    NumberedRecord record = StandardRecords{scheme}.next();
    golden::Reference reference;
    std::optional<std::string> failure = answer(scheme, reference, record);
    if (!failure) {
        failure = answer(scheme, implementation, record);
    }
    if (!failure) {
        failure = check_official(scheme, record);
    }
    return failure ? Verdict{Status::fail, *failure} : Verdict{};
}

}  // namespace pqvp::cosim
