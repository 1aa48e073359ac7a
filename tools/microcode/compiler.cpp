// Runs the formulas once, symbolically. What they compute on elements becomes the program.
#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/names.h"
#include "tools/microcode/isogeny_walk.h"
#include "tools/microcode/program.h"

// NOLINTBEGIN(misc-no-recursion): up to max_depth.
namespace pqvp::microcode {
namespace {

using Scope = std::map<std::string, Value>;

constexpr unsigned max_depth = 500;
constexpr unsigned max_evaluations = 100'000;

class Compiler {
public:
    Compiler(const Definitions& definitions, const Machine& machine)
        : definitions_{definitions}, program_{machine} {}

    Program run(const std::vector<Statement>& statements) {
        for (const Statement& statement : statements) {
            line_ = statement.line;
            top_level(statement);
        }
        line_ = 0;
        for (const auto& [name, value] : definitions_) {
            if (std::ranges::count(parameters_, name) == 0) {
                throw InputError{"there is no parameter '{}'", name};
            }
        }
        if (routines_.empty()) {
            throw InputError{"there is no routine"};
        }
        link(program_, builder_.routines(), algebra_.constants());
        return program_;
    }

    /// Where the work is, or 0 once it is about the whole program.
    [[nodiscard]] unsigned line() const { return line_; }

private:
    void top_level(const Statement& statement) {
        switch (statement.kind) {
            case Statement::Kind::assignment: execute(statement, globals_); return;
            case Statement::Kind::parameter: define_parameter(statement); return;
            case Statement::Kind::prime:
                set_prime(evaluate(statement.expressions[0], globals_));
                return;
            case Statement::Kind::function: functions_[fresh(statement.name)] = &statement; return;
            case Statement::Kind::routine: define_routine(statement); return;
            case Statement::Kind::input:
            case Statement::Kind::output:
            case Statement::Kind::storage:
            case Statement::Kind::queue: declare(statement); return;
            default: throw InputError{"this statement cannot stand outside a routine"};
        }
    }

    /// Routines and variables become upper-case names in C, so case alone must not tell them apart.
    const std::string& fresh(const std::string& name) const {
        const auto clashes = [&](const Label& variable) {
            return variable.name == name ||
                   (variable.is_public && lower_case(variable.name) == lower_case(name));
        };
        const auto is_routine = [&](const auto& routine) {
            return lower_case(routine.first) == lower_case(name);
        };
        if (globals_.contains(name) || functions_.contains(name) ||
            std::ranges::any_of(routines_, is_routine) ||
            std::ranges::any_of(program_.variables, clashes)) {
            throw InputError{"the name '{}' is taken", name};
        }
        return name;
    }

    void define_parameter(const Statement& statement) {
        const auto found = definitions_.find(fresh(statement.name));
        if (found == definitions_.end()) {
            throw InputError{"give this parameter a value, with --define {}=N", statement.name};
        }
        parameters_.push_back(statement.name);
        globals_[statement.name] = Value::of(found->second);
    }

    void set_prime(const Value& value) {
        const mpz_class& prime = value.number.get_num();
        if (value.kind != Value::Kind::number || value.number != prime || prime < 3 ||
            mpz_probab_prime_p(prime.get_mpz_t(), 1) == 0) {
            throw InputError{"this is not an odd prime"};
        }
        globals_[fresh("p")] = value;
        program_.prime = prime;

        const Machine& machine = program_.machine;
        if (program_.prime_bits() > machine.max_prime_bits) {
            throw InputError{"the prime has {} bits, and this {} takes at most {}",
                             program_.prime_bits(), machine.name, machine.max_prime_bits};
        }
        if (mpz_scan0(prime.get_mpz_t(), 0) < machine.prime_low_ones ||
            program_.prime_bits() == machine.prime_low_ones) {
            throw InputError{"{} needs p + 1 to be a multiple of 2^{}, and greater than that",
                             machine.name, machine.prime_low_ones};
        }
        algebra_.set_field(prime, program_.datapath().radix_bits);
    }

    void declare(const Statement& statement) {
        std::vector<unsigned> dimensions;
        for (const Expression& size : statement.expressions) {
            dimensions.push_back(evaluate(size, globals_).count("a size", queue_size));
        }
        fresh(statement.name);
        variables_.declare(statement, std::move(dimensions));
    }

    void define_routine(const Statement& statement) {
        if (program_.prime == 0) {
            throw InputError{"the prime must come before the first routine"};
        }
        if (routines_.size() == max_public_routines) {
            throw InputError{"there are more than {} routines", max_public_routines};
        }
        const std::string& name = fresh(statement.name);
        const unsigned index =
            builder_.define({name, true}, Effort::once, [&] { execute_body(statement.body, {}); });
        routines_[name] = index;
    }

    /// Gives what the body returns. What it assigns to names other than variables stays inside.
    Value execute_body(const std::vector<Statement>& body, Scope scope) {
        const unsigned outer_line = line_;
        Value result = Value::list({});
        for (const Statement& statement : body) {
            line_ = statement.line;
            if (statement.kind != Statement::Kind::result) {
                execute(statement, scope);
            } else if (&statement == &body.back()) {
                result = evaluate(statement.expressions[0], scope);
            } else {
                throw InputError{"nothing may follow a return"};
            }
        }
        line_ = outer_line;
        return result;
    }

    void execute(const Statement& statement, Scope& scope) {
        const std::vector<Expression>& expressions = statement.expressions;
        switch (statement.kind) {
            case Statement::Kind::assignment:
                assign(expressions[0], evaluate(expressions[1], scope), scope);
                return;
            case Statement::Kind::evaluation:
                if (expressions[0].kind != Expression::Kind::call) {
                    throw InputError{"this value is not used"};
                }
                evaluate(expressions[0], scope);
                return;
            case Statement::Kind::next_bit: builder().next_bit(); return;
            case Statement::Kind::repeat: repeat(statement, scope); return;
            default: throw InputError{"declare this outside routines and functions"};
        }
    }

    void repeat(const Statement& loop, Scope& scope) {
        const unsigned count =
            evaluate(loop.expressions[0], scope).count("the count", max_call_count);
        if (count == 0) {
            return;
        }
        const Deeper deeper{*this};
        const unsigned body =
            builder().define({fmt::format("loop of line {}", loop.line)}, Effort::loop, [&] {
                Scope inner = scope;
                for (const Statement& statement : loop.body) {
                    line_ = statement.line;
                    forbid_carrying(statement, scope);
                    execute(statement, inner);
                }
            });
        builder().call(body, count);
    }

    /// A loop's body runs only once here, so a name from outside would silently miss its rounds.
    static void forbid_carrying(const Statement& statement, const Scope& outer) {
        if (statement.kind != Statement::Kind::assignment) {
            return;
        }
        for (std::vector targets{statement.expressions.data()}; !targets.empty();) {
            const Expression& target = *targets.back();
            targets.pop_back();
            if (target.kind == Expression::Kind::name && outer.contains(target.text)) {
                throw InputError{"a loop changes '{}'; make it a register", target.text};
            }
            if (target.kind == Expression::Kind::list) {
                for (const Expression& item : target.operands) {
                    targets.push_back(&item);
                }
            }
        }
    }

    void assign(const Expression& target, const Value& value, Scope& scope) {
        if (const std::optional<Place> place = place_of(target, scope)) {
            variables_.store(*place, value);
        } else if (target.kind == Expression::Kind::name) {
            scope[&scope == &globals_ ? fresh(target.text) : target.text] = value;
        } else if (target.kind != Expression::Kind::list) {
            throw InputError{"only names, items of variables and lists of those can be assigned"};
        } else if (value.kind != Value::Kind::list ||
                   value.parts.size() != target.operands.size()) {
            throw InputError{"the right side must be a list of {} items", target.operands.size()};
        } else {
            for (std::size_t i = 0; i < value.parts.size(); ++i) {
                assign(target.operands[i], value.parts[i], scope);
            }
        }
    }

    std::optional<Place> place_of(const Expression& expression, Scope& scope) {
        if (expression.kind == Expression::Kind::index) {
            const std::optional<Place> list = place_of(expression.operands[0], scope);
            return list ? list->item(evaluate(expression.operands[1], scope)) : list;
        }
        const Place* variable = variables_.find(expression.text);
        if (expression.kind != Expression::Kind::name || scope.contains(expression.text) ||
            variable == nullptr) {
            return std::nullopt;
        }
        builder();
        return *variable;
    }

    Value evaluate(const Expression& expression, Scope& scope) {
        const Deeper deeper{*this};
        if (const std::optional<Place> place = place_of(expression, scope)) {
            return variables_.load(*place);
        }
        if (expression.kind == Expression::Kind::call && expression.text == "walk") {
            walk(expression.operands, scope);
            return Value::list({});
        }

        std::vector<Value> operands;
        for (const Expression& operand : expression.operands) {
            operands.push_back(evaluate(operand, scope));
        }
        switch (expression.kind) {
            case Expression::Kind::number: return literal(expression.text);
            case Expression::Kind::name: return look_up(expression.text, scope);
            case Expression::Kind::list: return Value::list(std::move(operands));
            case Expression::Kind::index: return item(operands[0], operands[1]);
            case Expression::Kind::call: return call(expression.text, operands);
            case Expression::Kind::negation: return algebra_.binary('-', {}, operands[0]);
            case Expression::Kind::binary: break;
        }
        return algebra_.binary(expression.text[0], operands[0], operands[1]);
    }

    Value literal(const std::string& digits) {
        const bool hexadecimal = lower_case(digits).starts_with("0x");
        mpz_class number;
        if (number.set_str(digits.substr(hexadecimal ? 2 : 0), hexadecimal ? 16 : 10) != 0) {
            throw InputError{"'{}' is not a number", digits};
        }
        return algebra_.binary('+', Value::of(number), {});  // That checks its size.
    }

    [[nodiscard]] Value look_up(const std::string& name, const Scope& scope) const {
        for (const Scope* names : {&scope, &globals_}) {
            if (const auto found = names->find(name); found != names->end()) {
                return found->second;
            }
        }
        throw InputError{"'{}' has no value here", name};
    }

    static Value item(const Value& list, const Value& index) {
        if (list.kind != Value::Kind::list || list.parts.empty()) {
            throw InputError{"only a list has items"};
        }
        return list.parts[index.count("the index", static_cast<unsigned>(list.parts.size()) - 1)];
    }

    Value call(const std::string& name, const std::vector<Value>& arguments) {
        const auto expect = [&](std::size_t count) {
            if (arguments.size() != count) {
                throw InputError{"'{}' takes {} arguments, not {}", name, count, arguments.size()};
            }
        };
        if (const auto function = functions_.find(name); function != functions_.end()) {
            const std::vector<Expression>& parameters = function->second->expressions;
            expect(parameters.size());
            Scope scope;
            for (std::size_t i = 0; i < parameters.size(); ++i) {
                if (parameters[i].kind != Expression::Kind::name) {
                    throw InputError{"the parameters of '{}' must be names", name};
                }
                scope[parameters[i].text] = arguments[i];
            }
            return execute_body(function->second->body, std::move(scope));
        }
        if (const auto routine = routines_.find(name); routine != routines_.end()) {
            expect(0);
            builder().call(routine->second);
            return Value::list({});
        }
        if (name == "select") {
            expect(2);
            builder();
            return algebra_.select(arguments[0], arguments[1]);
        }
        if (name == "conjugate" || name == "real" || name == "imaginary") {
            expect(1);
            return part_of(name, arguments[0]);
        }
        throw InputError{"there is no function or earlier routine '{}'", name};
    }

    Value part_of(const std::string& name, const Value& value) {
        if (value.kind != Value::Kind::complex) {
            throw InputError{"'{}' takes a complex value", name};
        }
        if (name == "conjugate") {
            return Value::complex(value.parts[0], algebra_.binary('-', {}, value.parts[1]));
        }
        return value.parts[name == "real" ? 0 : 1];
    }

    void walk(const std::vector<Expression>& arguments, Scope& scope) {
        if (arguments.size() != 5) {
            throw InputError{"a walk is walk(isogenies, carried, multiply, isogeny, map)"};
        }
        const unsigned isogenies =
            evaluate(arguments[0], scope)
                .count("the number of isogenies", IsogenyWalk::max_isogenies);
        const unsigned carried = evaluate(arguments[1], scope).count("'carried'", queue_size);
        const auto function = [&](std::size_t i) -> PointFunction {
            const std::string& name = arguments[i].text;
            return {name, [this, name](const Value& point) { return call(name, {point}); }};
        };
        // Walks with the same functions share their routines.
        const std::array names{arguments[2].text, arguments[3].text, arguments[4].text};
        walks_.try_emplace(names, builder(), variables_, function(2), function(3), function(4))
            .first->second.emit(isogenies, carried);
    }

    RoutineBuilder& builder() {
        if (!builder_.is_open()) {
            throw InputError{"outside a routine, only numbers can be computed"};
        }
        return builder_;
    }

    /// Stops formulas that recur, or that expand without end.
    struct Deeper {
        explicit Deeper(Compiler& compiler) : depth{++compiler.depth_} {
            if (depth > max_depth) {
                throw InputError{"functions and expressions nest more than {} deep", max_depth};
            }
            if (++compiler.evaluations_ > max_evaluations) {
                throw InputError{"the formulas expand to more than {} terms", max_evaluations};
            }
        }
        Deeper(const Deeper&) = delete;
        Deeper& operator=(const Deeper&) = delete;
        ~Deeper() { --depth; }

        unsigned& depth;
    };

    const Definitions& definitions_;
    Program program_;
    Dataflow dataflow_;
    Algebra algebra_{dataflow_};
    Variables variables_{program_, dataflow_, algebra_};
    RoutineBuilder builder_{program_, dataflow_};

    Scope globals_;
    std::vector<std::string> parameters_;
    std::map<std::string, const Statement*> functions_;
    std::map<std::string, unsigned> routines_;
    std::map<std::array<std::string, 3>, IsogenyWalk> walks_;

    unsigned line_ = 0;
    unsigned depth_ = 0;
    unsigned evaluations_ = 0;
};

}  // namespace

Program compile(const Formulas& formulas, const Definitions& definitions, const Machine& machine) {
    Compiler compiler{definitions, machine};
    try {
        return compiler.run(formulas.statements);
    } catch (const InputError& error) {
        const std::string line = compiler.line() == 0 ? "" : fmt::format(":{}", compiler.line());
        throw InputError{"{}{}: {}", formulas.origin, line, error.what()};
    }
}

}  // namespace pqvp::microcode
// NOLINTEND(misc-no-recursion)
