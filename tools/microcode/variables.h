#pragma once

#include <map>
#include <span>
#include <string>

#include "tools/microcode/algebra.h"
#include "tools/microcode/program.h"

namespace pqvp::microcode {

/// A declared variable, or an item of one.
struct Place {
    Statement::Kind role;
    unsigned address;
    bool complex;
    std::vector<unsigned> dimensions;

    [[nodiscard]] unsigned size() const;

    /// Throws InputError if this is no list, or the index is outside it.
    [[nodiscard]] Place item(const Value& index) const;
};

/// The values that live in registers from one block to the next.
class Variables {
public:
    Variables(Program& program, Dataflow& dataflow, Algebra& algebra)
        : program_{program}, dataflow_{dataflow}, algebra_{algebra} {}

    void declare(const Statement& declaration, std::vector<unsigned> dimensions);

    /// Null if no variable has this name.
    [[nodiscard]] const Place* find(const std::string& name) const;

    /// The list of all points. Throws InputError if none was declared.
    [[nodiscard]] const Place& queue() const;

    Value load(const Place& place);
    void store(const Place& place, const Value& value);

private:
    Value load_element(Statement::Kind role, unsigned address);
    void store_element(Statement::Kind role, unsigned address, const Value& value);

    Program& program_;
    Dataflow& dataflow_;
    Algebra& algebra_;
    std::map<std::string, Place> places_;
    const Place* queue_ = nullptr;
    unsigned next_address_ = 0;
};

}  // namespace pqvp::microcode
