#include "render/formula/parsers/typed_expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/formula/functions.hpp"

namespace hadal::typed_language {
namespace {

const Function* function_named(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> aliases{{{"ln", "log"},
                                                                                    {"real", "re"},
                                                                                    {"imag", "im"},
                                                                                    {"abs", "fold"},
                                                                                    {"cabs", "modulus"},
                                                                                    {"arcsin", "asin"},
                                                                                    {"arccos", "acos"},
                                                                                    {"arctan", "atan"}}};
    for (const auto& [alias, meaning] : aliases) {
        if (name == alias) name = meaning;
    }
    const auto found = std::ranges::find(functions(), name, &Function::name);
    return found == functions().end() ? nullptr : &*found;
}

// With `plus`, makes one exact constant of "2+3i".
NodeId times(Graph& graph, NodeId a, NodeId b) {
    const ComplexDecimal* left = graph.value_of(a);
    const ComplexDecimal* right = graph.value_of(b);
    if (left != nullptr && right != nullptr) {
        const ComplexDecimal i{Decimal(), Decimal::parse("1")};
        if (*left == i) std::swap(left, right);
        if (*right == i) return graph.constant({Decimal() - left->im, left->re});
    }
    return graph.add(Op::multiply, a, b);
}

NodeId plus(Graph& graph, Op op, NodeId a, NodeId b) {
    if (graph.value_of(a) != nullptr && graph.value_of(b) != nullptr) {
        const NodeId addend = op == Op::add ? b : graph.add(Op::negate, b);
        const ComplexDecimal& left = *graph.value_of(a);
        const ComplexDecimal& right = *graph.value_of(addend);
        if (left.im == Decimal() && right.re == Decimal()) return graph.constant({left.re, right.im});
        if (left.re == Decimal() && right.im == Decimal()) return graph.constant({right.re, left.im});
    }
    return graph.add(op, a, b);
}

NodeId to_the(Graph& graph, NodeId base, NodeId exponent) {
    const Node node = graph.nodes()[base];
    const bool is_e = node.op == Op::exp && node.operands[0] == graph.number("1");
    return is_e ? graph.add(Op::exp, exponent) : raise_to(graph, base, exponent);
}

bool is_comparison(const Token& token) {
    return token.is("<") || token.is("<=") || token.is(">") || token.is(">=") || token.is("==") || token.is("!=");
}

NodeId compared(Graph& graph, const Token& sign, NodeId a, NodeId b) {
    if (sign.text[0] == '>') std::swap(a, b);
    if (!sign.is("==") && !sign.is("!=")) return graph.add(sign.text.size() == 1 ? Op::less : Op::less_equal, a, b);
    const NodeId real_parts = equal(graph, a, b);
    const NodeId im_a = graph.add(Op::im, a);
    const NodeId both_parts = logical_and(graph, real_parts, equal(graph, im_a, graph.add(Op::im, b)));
    return sign.is("==") ? both_parts : logical_not(graph, both_parts);
}

}  // namespace

bool is_built_in(std::string_view name) {
    return name == "pi" || name == "e" || name == "i" || function_named(name) != nullptr;
}

const Token& ExpressionReader::take() {
    const Token& token = peek();
    if (token.kind != Kind::finish) ++at_;
    return token;
}

bool ExpressionReader::take(std::string_view plain) {
    const bool found = peek().is(plain);
    if (found) ++at_;
    return found;
}

void ExpressionReader::refuse_nesting() const {
    refuse(last(), fmt::format("a formula nests at most {} levels deep", max_formula_nesting));
}

void ExpressionReader::refuse_next() const {
    if (peek().kind == Kind::number) refuse(peek(), "an operator is missing before this number");
    if (peek().kind == Kind::superscript) refuse(peek(), "this power has nothing to raise");
    if (peek().is(")")) refuse(peek(), "this ')' has no '('");
    if (peek().is("=")) refuse(peek(), "only a name can be given a value; to compare, write '=='");
    refuse(peek(), fmt::format("'{}' cannot stand here", peek().text));
}

void ExpressionReader::refuse_missing_value() const {
    if (peek().kind == Kind::superscript) refuse_next();
    if (peek().kind == Kind::finish || peek().is("\n") || peek().is(";"))
        refuse(last(), fmt::format("a value is missing after '{}'", last().text));
    refuse(peek(), fmt::format("a value is missing before '{}'", peek().text));
}

bool ExpressionReader::at_double_bar() const {
    return !in_bars_ && peek().is("|") && peek(1).is("|") && peek().end == peek(1).first;
}

// Whether what follows a value multiplies it. A number does not: "z 2" is more likely a slip than 2z.
bool ExpressionReader::at_factor() const {
    return peek().kind == Kind::name || peek().is("(") || (peek().is("|") && !in_bars_ && !at_double_bar());
}

// Such as "cz" or "iz".
bool ExpressionReader::is_run_of_letters(const Token& token) const {
    return token.kind == Kind::name && token.text.size() > 1 &&
           token.text.find_first_not_of("zci") == std::string::npos && !names_.is_declared(token.text);
}

NodeId ExpressionReader::expression() {
    NodeId value = conjunction();
    while (peek().is("or") || at_double_bar()) {
        at_ += peek().is("or") ? 1 : 2;
        value = logical_or(graph_, value, conjunction());
    }
    return value;
}

NodeId ExpressionReader::conjunction() {
    NodeId value = negation();
    while (take("and")) value = logical_and(graph_, value, negation());
    return value;
}

NodeId ExpressionReader::negation() {
    return take("not") ? logical_not(graph_, nested([&] { return negation(); })) : comparison();
}

// a < b < c is a < b and b < c.
NodeId ExpressionReader::comparison() {
    NodeId left = sum();
    std::optional<NodeId> all;
    while (is_comparison(peek())) {
        const Token& sign = take();
        const NodeId right = sum();
        const NodeId holds = compared(graph_, sign, std::exchange(left, right), right);
        all = all ? logical_and(graph_, *all, holds) : holds;
    }
    return all.value_or(left);
}

NodeId ExpressionReader::sum() {
    NodeId value = product();
    while (peek().kind == Kind::sign && (peek().is("+") || peek().is("-"))) {
        const Op op = take().is("+") ? Op::add : Op::subtract;
        value = plus(graph_, op, value, product());
    }
    return value;
}

NodeId ExpressionReader::product() {
    NodeId value = signed_power();
    for (;;) {
        if (const size_t first = peek().first; take("/")) {
            value = graph_.add(Op::divide, value, signed_power());
            if (at_factor()) throw FormulaError("a/bc is ambiguous: write a/(b*c) or a/b*c", first, peek().end);
        } else if (take("*") || at_factor()) {
            value = times(graph_, value, signed_power());
        } else {
            return value;
        }
    }
}

NodeId ExpressionReader::signed_power() {
    if (peek().kind != Kind::sign || !(take("-") || take("+"))) return power();
    const bool negative = last().is("-");
    const NodeId value = nested([&] { return signed_power(); });
    if (!negative) return value;
    // A negated constant is a constant. Any other value is taken from 0, so a real one gets no imaginary part of -0.
    return graph_.value_of(value) != nullptr ? graph_.add(Op::negate, value)
                                             : graph_.add(Op::subtract, graph_.number("0"), value);
}

NodeId ExpressionReader::power() {
    if (!is_run_of_letters(peek())) return raised(primary());
    const Token& run = take();
    const auto letter = [&](size_t index) {
        return named({Kind::name, run.text.substr(index, 1), run.first + index, run.first + index + 1});
    };
    NodeId value = letter(0);
    for (size_t index = 1; index + 1 < run.text.size(); ++index) value = times(graph_, value, letter(index));
    return times(graph_, value, raised(letter(run.text.size() - 1)));
}

NodeId ExpressionReader::raised(NodeId base) {
    if (peek().kind == Kind::superscript) {
        const Token& exponent = take();
        if (exponent.is("-") || exponent.text.find('-', 1) != std::string::npos)
            refuse(exponent, "a raised power must be a whole number");
        base = to_the(graph_, base, graph_.number(exponent.text));
    }
    return take("^") ? to_the(graph_, base, nested([&] { return signed_power(); })) : base;
}

NodeId ExpressionReader::primary() {
    if (peek().kind == Kind::number) return graph_.number(take().text);
    if (take("(")) return enclosed(")");
    if (take("|")) return graph_.add(Op::modulus, enclosed("|"));
    if (peek().kind != Kind::name) refuse_missing_value();

    const Token& name = take();
    if (const Function* function = function_named(name.text)) {
        if (peek().is("^") || peek().kind == Kind::superscript)
            refuse(peek(), fmt::format("write the power after the function's value, as in {}(z)^2", name.text));
        return function->build(graph_, take("(") ? enclosed(")") : nested([&] { return argument(); }));
    }
    if (!is_built_in(name.text) && !names_.is_declared(name.text)) {
        const std::string_view stem = std::string_view(name.text).substr(0, name.text.size() - 1);
        if (name.text.ends_with('z') && function_named(stem) != nullptr) refuse(name, fmt::format("write {}(z)", stem));
        const auto letters = std::ranges::count_if(name.text, [](char each) { return each >= 'a' && each <= 'z'; });
        if (letters > 1 && peek().is("("))
            refuse(name, fmt::format("there is no function '{0}'; for a product, write {0}*(", name.text));
    }
    return named(name);
}

NodeId ExpressionReader::enclosed(std::string_view closer) {
    const Token& opener = last();
    const bool was_in_bars = std::exchange(in_bars_, closer == "|");
    const NodeId value = nested([&] { return expression(); });
    in_bars_ = was_in_bars;
    if (take(closer)) return value;
    if (peek().kind == Kind::number || peek().kind == Kind::superscript) refuse_next();
    refuse(opener, fmt::format("this '{}' is never closed", opener.text));
}

// Of a function with no parentheses: "sin 2z cos z" is sin(2z) cos(z).
NodeId ExpressionReader::argument() {
    const size_t first = last().first;
    NodeId value = signed_power();
    while (peek().kind == Kind::name && function_named(peek().text) == nullptr) value = times(graph_, value, power());
    if (at_factor() && peek().kind != Kind::name)
        throw FormulaError("this is ambiguous: put the function's value in parentheses", first, peek().end);
    return value;
}

NodeId ExpressionReader::named(const Token& name) {
    if (name.is("i")) return graph_.number("0", "1");
    if (name.is("e")) return graph_.add(Op::exp, graph_.number("1"));
    return name.is("pi") ? graph_.add(Op::pi) : names_.read(name);
}

}  // namespace hadal::typed_language
