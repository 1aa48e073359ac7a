#pragma once

#include "models/fields/field_model.h"

namespace pqvp::models {

inline std::vector<Parameter> sort_parameters() {
    return {{"capacity", 1024, 128, 8192, "words in one sort", true}};
}

/// A constant-time merge sort. See docs/blocks/sort.md.
class Sort final : public FieldModel {
public:
    explicit Sort(const Parameters& parameters);

private:
    Task<ErrorCode> execute(const Command& command) override;

    /// No command reads what another left, so only the time is to model: a row each step.
    Steps wipe() override { return capacity_; }

    unsigned capacity_;
};

}  // namespace pqvp::models
