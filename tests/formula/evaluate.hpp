// What a graph means, in std::complex.
#pragma once

#include <complex>
#include <numbers>

#include "render/formula/graph.hpp"

namespace hadal::test {

using Value = std::complex<double>;

inline Value apply(Op op, Value a, Value b, Value c) {
    switch (op) {
        case Op::negate: return -a;
        case Op::square: return a * a;
        case Op::sqrt: return std::sqrt(a);
        case Op::exp: return std::exp(a);
        case Op::log: return std::log(a);
        case Op::sin: return std::sin(a);
        case Op::cos: return std::cos(a);
        case Op::conj: return std::conj(a);
        case Op::re: return a.real();
        case Op::im: return a.imag();
        case Op::norm: return std::norm(a);
        case Op::modulus: return std::abs(a);
        case Op::fold: return {std::abs(a.real()), std::abs(a.imag())};
        case Op::fold_real: return {std::abs(a.real()), a.imag()};
        case Op::flip: return {a.imag(), a.real()};
        case Op::floor: return {std::floor(a.real()), std::floor(a.imag())};
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::power: return a == 0.0 ? 0.0 : std::exp(b * std::log(a));
        case Op::less: return a.real() < b.real() ? 1 : 0;
        case Op::less_equal: return a.real() <= b.real() ? 1 : 0;
        case Op::select: return a.real() != 0 ? b : c;
        default: throw std::logic_error("a leaf has no operands");
    }
}

// The value of every node, given the variables as the step begins. The parameters have their usual values.
inline std::vector<Value> evaluate(const Graph& graph, const std::vector<Value>& variables, Value c) {
    const auto plain = [](const ComplexDecimal& value) { return Value(value.re.to_double(), value.im.to_double()); };
    std::vector<Value> values;
    for (const auto& [op, operands] : graph.nodes()) {
        const auto operand = [&](int i) { return i < operand_count(op) ? values.at(operands[i]) : Value(); };
        switch (op) {
            case Op::constant: values.push_back(plain(graph.constants().at(operands[0]))); break;
            case Op::parameter: values.push_back(plain(graph.parameters().at(operands[0]).value)); break;
            case Op::variable: values.push_back(variables.at(operands[0])); break;
            case Op::c: values.push_back(c); break;
            case Op::pi: values.emplace_back(std::numbers::pi); break;
            default: values.push_back(test::apply(op, operand(0), operand(1), operand(2)));
        }
    }
    return values;
}

// z after each step, up to and with the one that ends the orbit. If the graph has no start, z begins at `z`.
inline std::vector<Value> orbit_of(const Graph& graph, Value c, size_t limit, Value z = 0) {
    std::vector<Value> variables(graph.variables.size());
    variables[0] = z;
    for (size_t index = 0; index < variables.size(); ++index) {
        if (const auto start = graph.variables[index].start) variables[index] = evaluate(graph, variables, c)[*start];
    }
    std::vector<Value> orbit;
    for (bool goes_on = true; goes_on && orbit.size() < limit;) {
        const std::vector<Value> values = evaluate(graph, variables, c);
        for (size_t index = 0; index < variables.size(); ++index)
            variables[index] = values[graph.variables[index].next];
        orbit.push_back(variables[0]);
        goes_on = values[graph.goes_on].real() != 0;
    }
    return orbit;
}

}  // namespace hadal::test
