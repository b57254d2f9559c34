#include "render/formula/parsers/fractint_functions.hpp"

#include <algorithm>

namespace hadal {
namespace {

// 0 at 0. A selection reads only the real part, hence two.
NodeId fractint_log(Graph& graph, NodeId a) {
    const NodeId log = graph.add(Op::log, a);
    return graph.add(Op::select, a, log, graph.add(Op::select, graph.add(Op::flip, a), log, graph.number("0")));
}

// log(a + sqrt(a^2 - 1)), which left of the imaginary axis is minus the principal value.
NodeId fractint_acosh(Graph& graph, NodeId a) {
    const NodeId root = graph.add(Op::sqrt, graph.add(Op::subtract, graph.add(Op::square, a), graph.number("1")));
    return graph.add(Op::log, graph.add(Op::add, a, root));
}

// -i acosh a.
NodeId fractint_acos(Graph& graph, NodeId a) {
    return graph.add(Op::conj, graph.add(Op::flip, fractint_acosh(graph, a)));
}

// On a branch cut, the sign of a part that is 0 picks the side. Adding 1 would lose it, and subtracting keeps it.
NodeId fractint_asinh(Graph& graph, NodeId a) {
    const NodeId root = graph.add(Op::sqrt, graph.add(Op::subtract, graph.add(Op::square, a), graph.number("-1")));
    return graph.add(Op::log, graph.add(Op::add, a, root));
}

// -i asinh(i a).
NodeId fractint_asin(Graph& graph, NodeId a) {
    const NodeId turned = graph.add(Op::flip, graph.add(Op::conj, a));
    return graph.add(Op::conj, graph.add(Op::flip, fractint_asinh(graph, turned)));
}

constexpr std::array<Function, 11> fractint_own_functions{{
    {"log", fractint_log},
    {"acosh", fractint_acosh},
    {"acos", fractint_acos},
    {"asinh", fractint_asinh},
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
