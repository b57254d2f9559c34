#include "render/formula/parsers/fractint_functions.hpp"

#include <algorithm>

#include "render/formula/parsers/fractint_cuts.hpp"

namespace hadal {
namespace {

// 0 at 0. A selection reads only the real part, hence two.
NodeId fractint_log(Graph& graph, NodeId a) {
    const NodeId log = on_fractint_side(graph, Op::log, a);
    return graph.add(Op::select, a, log, graph.add(Op::select, graph.add(Op::flip, a), log, graph.number("0")));
}

NodeId fractint_sqrt(Graph& graph, NodeId a) { return on_fractint_side(graph, Op::sqrt, a); }

NodeId square_less_one(Graph& graph, NodeId a) {
    return graph.add(Op::subtract, graph.add(Op::square, a), graph.number("1"));
}

// log(a + sqrt(a^2 - 1)), which left of the imaginary axis is minus the principal value.
NodeId fractint_acosh(Graph& graph, NodeId a) {
    const NodeId root = fractint_sqrt(graph, square_less_one(graph, a));
    return graph.add(Op::log, graph.add(Op::add, a, root));
}

// -i acosh a.
NodeId fractint_acos(Graph& graph, NodeId a) {
    return graph.add(Op::conj, graph.add(Op::flip, fractint_acosh(graph, a)));
}

// -i log(i a + sqrt(-(a^2 - 1))).
NodeId fractint_asin(Graph& graph, NodeId a) {
    const NodeId root = fractint_sqrt(graph, graph.add(Op::negate, square_less_one(graph, a)));
    const NodeId sum = graph.add(Op::add, graph.add(Op::flip, graph.add(Op::conj, a)), root);
    return graph.add(Op::conj, graph.add(Op::flip, graph.add(Op::log, sum)));
}

constexpr std::array<Function, 11> fractint_own_functions{{
    {"log", fractint_log},
    {"acosh", fractint_acosh},
    {"acos", fractint_acos},
    {"sqrt", fractint_sqrt},
    {"asin", fractint_asin},
    {"sqr", [](Graph& graph, NodeId a) { return graph.add(Op::square, a); }},
    {"cosxx", [](Graph& graph, NodeId a) { return graph.add(Op::conj, graph.add(Op::cos, a)); }},
    {"recip", [](Graph& graph, NodeId a) { return graph.add(Op::divide, graph.number("1"), a); }},
    {"ident", [](Graph&, NodeId a) { return a; }},
    {"zero", [](Graph& graph, NodeId) { return graph.number("0"); }},
    {"one", [](Graph& graph, NodeId) { return graph.number("1"); }},
}};

struct FractintName {
    std::string_view name;
    std::string_view stands_for;
};

constexpr std::array<FractintName, 10> fractint_synonyms{{
    {"abs", "fold"},
    {"cabs", "modulus"},
    {"real", "re"},
    {"imag", "im"},
    {"cotan", "cot"},
    {"cotanh", "coth"},
    {"fn1", "sin"},
    {"fn2", "sqr"},
    {"fn3", "sinh"},
    {"fn4", "cosh"},
}};

// Fractint has no functions of these names, and formulas use them for variables.
constexpr std::array<std::string_view, 8> not_in_fractint{"fold", "modulus", "re", "im", "cot", "coth", "arg", "norm"};

}  // namespace

const Function* fractint_function(std::string_view name) {
    if (std::ranges::count(not_in_fractint, name) != 0) return nullptr;
    for (const FractintName& synonym : fractint_synonyms) {
        if (synonym.name == name) name = synonym.stands_for;
    }
    for (const std::span<const Function> table : {std::span<const Function>(fractint_own_functions), functions()}) {
        if (const auto found = std::ranges::find(table, name, &Function::name); found != table.end()) return &*found;
    }
    return nullptr;
}

}  // namespace hadal
