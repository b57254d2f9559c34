// A formula as data: one graph says what a step is, and every way to compute it is derived from that. It has no
// branches, since `if` becomes a selection, and no text, so nothing that a user typed can reach a compiler.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "render/formula/op.hpp"
#include "render/formula/view_inputs.hpp"
#include "render/math/decimal.hpp"
#include "render/system/error.hpp"

namespace hadal {

constexpr size_t max_formula_bytes = 65'536;
constexpr int max_formula_nesting = 200;
constexpr size_t max_formula_nodes = 20'000;
constexpr size_t max_parameters = 32;
constexpr size_t max_variables = 8;        // that keep a value from one step to the next, z included
constexpr size_t max_exponent_digits = 4;  // exact sums spell out every digit that an exponent stands for

// A mistake in a formula's text. The message is the reason alone.
class FormulaError : public InputError {
public:
    FormulaError(const std::string& reason, size_t first_byte, size_t end_byte)
        : InputError(reason), first(first_byte), end(end_byte) {}

    size_t first;
    size_t end;  // the same as `first` if the mistake has no place of its own
};

// Exact at every depth.
struct ComplexDecimal {
    Decimal re;
    Decimal im{};
    bool operator==(const ComplexDecimal&) const = default;
};

// A node's operands come before it.
using NodeId = uint32_t;

struct Node {
    Op op = Op::constant;
    std::array<NodeId, 3> operands{};  // for a leaf, the first is its index
    auto operator<=>(const Node&) const = default;
};

struct Parameter {
    std::string name;
    ComplexDecimal value;
    bool operator==(const Parameter&) const = default;
};

// What one of Fractint's fn1 to fn4 stands for.
struct FunctionChoice {
    std::string name;
    std::string function;
    bool operator==(const FunctionChoice&) const = default;
};

// Letter case does not matter. Throws InputError, naming those that `owner`, such as "the formula", has.
void set_parameter_in(std::vector<Parameter>& parameters, std::string_view owner, std::string_view name,
                      const ComplexDecimal& value);

struct Variable {
    // It reads no variable, but for z in the start of another.
    std::optional<NodeId> start;  // none for z: a critical point. None for the others: 0.
    NodeId next = 0;
};

class Graph {
public:
    // Equal nodes are one node. These throw InputError past a limit.
    NodeId add(Op op, NodeId a = 0, NodeId b = 0, NodeId c = 0);
    NodeId constant(const ComplexDecimal& value);
    NodeId number(std::string_view re, std::string_view im = "0") {
        return constant({Decimal::parse(re), Decimal::parse(im)});
    }
    // The first call for a name gives its usual value.
    NodeId parameter(std::string_view name, const ComplexDecimal& usual);
    NodeId variable(size_t index) { return add(Op::variable, static_cast<NodeId>(index)); }

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] const std::vector<ComplexDecimal>& constants() const { return constants_; }
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
    // Null unless the node is a constant.
    [[nodiscard]] const ComplexDecimal* value_of(NodeId node) const;
    // For each node, whether one of the roots reads it.
    [[nodiscard]] std::vector<bool> read_by(const std::vector<NodeId>& roots) const;
    [[nodiscard]] bool reads(ViewInput input) const {
        return known_.contains({Op::view, {static_cast<NodeId>(input)}});
    }

    // The first is z. A front end may declare any number; `drop_unused_variables` keeps those that a step reads.
    std::vector<Variable> variables;
    // Computed within a step, like the variables' next values: the orbit goes on while this is true.
    NodeId goes_on = 0;

    // Those that the text uses, in the order of their names.
    std::vector<FunctionChoice> functions;
    // The text's names for what it reads of the picture or of chance, such as "whitesq".
    std::vector<std::string_view> view_names;

    // A front end calls this when the nodes are complete. Throws InputError if over max_variables are left.
    void drop_unused_variables();
    // Passes add several nodes for each of the formula's own, which its limit does not count.
    void allow_derived_nodes() { most_nodes_ = SIZE_MAX; }

private:
    size_t most_nodes_ = max_formula_nodes;
    std::vector<Node> nodes_;
    std::map<Node, NodeId> known_;
    std::vector<ComplexDecimal> constants_;
    std::vector<Parameter> parameters_;
};

}  // namespace hadal
