// Fractint's formula language, by recursive descent. See docs/fractint.md.
//
// The statements are run as they are read, on nodes in place of numbers: each name stands for the node that was last
// assigned to it, and at `endif` a name that the branches leave different becomes a selection.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "render/formula/parse.hpp"
#include "render/formula/parsers/fractint_cuts.hpp"
#include "render/formula/parsers/fractint_functions.hpp"
#include "render/formula/parsers/fractint_lexer.hpp"
#include "render/formula/parsers/fractint_view.hpp"
#include "render/formula/passes/lowering.hpp"
#include "render/math/quote.hpp"

namespace hadal {
namespace {

class FractintParser {
public:
    FractintParser(std::string_view body, const std::vector<FunctionChoice>& chosen) : tokens_(fractint_tokens(body)) {
        for (const std::string_view name : {"fn1", "fn2", "fn3", "fn4"}) {
            if (!mentions(name)) continue;
            const auto choice = std::ranges::find(chosen, name, &FunctionChoice::name);
            functions_.push_back(choice != chosen.end()
                                     ? *choice
                                     : FunctionChoice{std::string(name), std::string(fractint_function(name)->name)});
        }
    }

    Graph parse() {
        not_yet_set_ = assigned_names();
        for (const std::string_view name : parameter_names) {
            if (mentions(name)) graph_.parameter(name, {});
        }
        if (mentions("rand")) draw_random(random_state_of_pixel(graph_));
        if (mentions(":")) {
            statements();
            if (!take(":")) refuse_stray();
        }
        const std::vector<std::string_view> carried = begin_loop();
        if (mentions("rand")) draw_random(value(random_state));
        statements();
        if (next().kind != Kind::end) refuse_stray();
        if (!scopes_[0].contains(last_value)) refuse("a formula needs a step and a test, after the ':'", next());

        for (size_t index = 0; index < carried.size(); ++index) graph_.variables[index].next = value(carried[index]);
        graph_.goes_on = value(last_value);
        const size_t divisions = divisions_in_loop();
        graph_.drop_unused_variables();
        drops_division_ = divisions_in_loop() < divisions;
        graph_.functions = functions_;
        for (const ViewName& each : fractint_view_names()) {
            if (mentions(each.name) && graph_.reads(each.input)) graph_.view_names.push_back(each.name);
        }
        if (mentions("rand") && graph_.reads(ViewInput::pixel_origin)) graph_.view_names.emplace_back("rand");
        return std::move(graph_);
    }

    // After `parse`.
    [[nodiscard]] std::vector<std::string> left_out() const {
        std::vector<std::string> items;
        if (!read_unset_.empty())
            items.push_back(fmt::format("what {} keeps from the pixel before", in_quotes(read_unset_)));
        if (drops_division_) items.emplace_back("the end of an orbit by an overflow that does not reach z");
        return items;
    }

private:
    using Kind = FractintToken::Kind;
    using Values = std::map<std::string_view, NodeId>;

    static constexpr std::array<std::string_view, 5> parameter_names{"p1", "p2", "p3", "p4", "p5"};
    // The value of the statement or condition that ran last is kept like a variable's, since branches may differ in it.
    static constexpr std::string_view last_value = "last value";
    static constexpr std::string_view random_state = "random state";

    // Tokens.

    [[nodiscard]] const FractintToken& next(size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    [[nodiscard]] const FractintToken& previous() const { return tokens_[at_ - 1]; }
    [[nodiscard]] bool next_is(std::initializer_list<std::string_view> choices) const {
        return std::ranges::count(choices, next().text) != 0;
    }
    [[nodiscard]] bool mentions(std::string_view text) const {
        return std::ranges::count(tokens_, text, &FractintToken::text) != 0;
    }
    [[nodiscard]] bool statement_ends() const { return next().kind == Kind::end || next_is({",", "\n", ":"}); }

    bool take(std::string_view text) {
        if (next().text != text) return false;
        ++at_;
        return true;
    }

    [[noreturn]] static void refuse(const std::string& reason, const FractintToken& token) {
        throw FormulaError(reason, token.first, token.end);
    }

    [[noreturn]] void refuse_next(std::string_view wanted) const {
        const std::string found = next().kind == Kind::end
                                      ? "the formula's end"
                                      : (next_is({"\n"}) ? "the line's end" : in_quotes(next().text));
        refuse(fmt::format("expected {}, not {}", wanted, found), next());
    }

    [[noreturn]] void refuse_stray() const {
        refuse(next_is({":"}) ? "a formula has only one ':'" : in_quotes(next().text) + " has no 'if' before it",
               next());
    }

    void descend() {
        if (++depth_ > max_formula_nesting)
            refuse(fmt::format("a formula is nested at most {} deep", max_formula_nesting), previous());
    }

    // Names.

    static bool is_predefined(std::string_view name) {
        constexpr std::array<std::string_view, 5> others{"pixel", "pi", "e", "ismand", "rand"};
        return std::ranges::count(others, name) + std::ranges::count(parameter_names, name) +
                   std::ranges::count(fractint_view_names(), name, &ViewName::name) !=
               0;
    }

    // From the next token on.
    [[nodiscard]] std::set<std::string_view> assigned_names() const {
        std::set<std::string_view> names;
        for (size_t at = at_; at + 1 < tokens_.size(); ++at) {
            if (tokens_[at + 1].text == "=") names.insert(tokens_[at].text);
        }
        return names;
    }

    // Fractint offers these four functions only for fn1 to fn4, so its formulas use their names for variables.
    static bool is_variable(const FractintToken& token) {
        const auto is_among = [&](std::initializer_list<std::string_view> names) {
            return std::ranges::count(names, token.text) != 0;
        };
        if (token.kind != Kind::name || is_among({"if", "elseif", "else", "endif", "srand"})) return false;
        return fractint_function(token.text) == nullptr || is_among({"ident", "zero", "one", "recip"});
    }

    void set(std::string_view name, NodeId node) { scopes_.back()[name] = node; }

    NodeId value(std::string_view name) {
        for (size_t scope = scopes_.size(); scope-- > 0;) {
            if (const auto found = scopes_[scope].find(name); found != scopes_[scope].end()) return found->second;
        }
        for (const ViewName& each : fractint_view_names()) {
            if (each.name == name) return each.build(graph_);
        }
        if (std::ranges::count(parameter_names, name) != 0) return graph_.parameter(name, {});
        if (name == "pixel") return graph_.add(Op::c);
        if (name == "pi") return graph_.add(Op::pi);
        if (name == "e") return graph_.add(Op::exp, graph_.number("1"));
        return graph_.number(name == "ismand" ? "1" : "0");
    }

    // In Fractint, a variable that is read before it is set has its value from the pixel before.
    NodeId read(std::string_view name) {
        if (read_unset_.empty() && not_yet_set_.contains(name) && !is_predefined(name)) read_unset_ = name;
        return value(name);
    }

    // `rand` changes once a step, and with each `srand`.
    NodeId draw_random(NodeId state) {
        set(random_state, next_random_state(graph_, state));
        set("rand", random_value(graph_, value(random_state)));
        return value("rand");
    }

    // Makes a variable of each name that the loop may change, and returns those names, z first. The others go on
    // standing for their starts, so that `n = 3: z = z^n` has a constant exponent.
    std::vector<std::string_view> begin_loop() {
        std::set<std::string_view> assigned = assigned_names();
        assigned.insert({"lastsqr", random_state});
        std::vector<std::string_view> carried{"z"};
        for (const std::string_view name : assigned) {
            if (name != "z") carried.push_back(name);
        }
        for (const std::string_view name : carried) {
            graph_.variables.push_back({.start = value(name)});
            set(name, graph_.variable(graph_.variables.size() - 1));
        }
        scopes_[0].erase(last_value);
        return carried;
    }

    // Those that a variable's next value or the test needs, and whose divisor changes from step to step.
    [[nodiscard]] size_t divisions_in_loop() const {
        std::vector<NodeId> roots{graph_.goes_on};
        for (const Variable& variable : graph_.variables) roots.push_back(variable.next);
        const std::vector<bool> is_read = graph_.read_by(roots);
        const std::vector<bool> varies = varying_nodes(graph_);
        size_t count = 0;
        for (NodeId id = 0; id < is_read.size(); ++id) {
            const auto& [op, operands] = graph_.nodes()[id];
            if (is_read[id] && op == Op::divide && varies[operands[1]]) ++count;
        }
        return count;
    }

    // Statements.

    // Up to the end of the formula, of its start or of a branch.
    void statements() {
        for (;;) {
            while (take(",") || take("\n")) continue;
            if (next().kind == Kind::end || next_is({":", "elseif", "else", "endif"})) return;
            if (next_is({"+"}))
                refuse("a statement cannot begin with '+'; a '\\' at a line's end continues it", next());
            if (take("if")) {
                conditional(previous());
            } else {
                set(last_value, expression());
            }
            if (!statement_ends()) refuse_next(previous().text == "endif" ? "a comma or a new line" : "an operator");
        }
    }

    // What follows `if` or `elseif`, with its `endif`.
    void conditional(const FractintToken& opening) {
        descend();
        if (!take("(")) refuse_next("a condition in parentheses");
        const NodeId condition = parenthesized();
        if (!statement_ends()) refuse_next("a comma or a new line after the condition");
        set(last_value, condition);

        scopes_.emplace_back();
        statements();
        const Values if_true = std::exchange(scopes_.back(), {});
        if (take("elseif")) {
            conditional(opening);
        } else {
            if (take("else")) statements();
            if (next_is({"else", "elseif"})) refuse_next("'endif' after an 'else'");
            if (!take("endif")) refuse("this 'if' has no 'endif'", opening);
        }
        const Values if_false = std::move(scopes_.back());
        scopes_.pop_back();
        join(condition, if_true, if_false);
        --depth_;
    }

    void join(NodeId condition, const Values& if_true, const Values& if_false) {
        if (const ComplexDecimal* known = graph_.value_of(condition)) {
            for (const auto& [name, node] : known->re != Decimal() ? if_true : if_false) set(name, node);
            return;
        }
        for (const auto& [name, node] : if_true) {
            const auto other = if_false.find(name);
            set(name, graph_.add(Op::select, condition, node, other != if_false.end() ? other->second : value(name)));
        }
        for (const auto& [name, node] : if_false) {
            if (!if_true.contains(name)) set(name, graph_.add(Op::select, condition, value(name), node));
        }
    }

    // Expressions, from the loosest binding to the tightest.

    NodeId expression() {
        std::vector<std::string_view> targets;
        for (; next(1).text == "="; at_ += 2) {
            if (!is_variable(next())) refuse("only a variable can be given a value", next());
            targets.emplace_back(next().text);
        }
        const NodeId result = logical();
        if (next_is({"="})) refuse("an assignment within an expression needs parentheses; '==' compares", next());
        for (const std::string_view name : targets) {
            set(name, result);
            not_yet_set_.erase(name);
        }
        return result;
    }

    // && and || bind alike, and both of their sides are always run.
    NodeId logical() {
        NodeId result = comparison();
        for (;;) {
            if (take("&&")) {
                result = logical_and(graph_, result, comparison());
            } else if (!in_bars_ && next_is({"|"}) && next(1).text == "|") {
                at_ += 2;
                result = logical_or(graph_, result, comparison());
            } else {
                return result;
            }
        }
    }

    NodeId comparison() {
        NodeId left = sum();
        while (next_is({"<", "<=", ">", ">=", "==", "!="})) {
            const std::string_view sign = tokens_[at_++].text;
            NodeId right = sum();
            if (sign[0] == '>') std::swap(left, right);
            if (sign == "==" || sign == "!=") {
                left = equal(graph_, left, right);
                if (sign == "!=") left = logical_not(graph_, left);
            } else {
                left = graph_.add(sign.ends_with('=') ? Op::less_equal : Op::less, left, right);
            }
        }
        return left;
    }

    NodeId sum() {
        NodeId result = product();
        while (take("+") || take("-")) {
            const Op op = previous().text == "+" ? Op::add : Op::subtract;
            result = graph_.add(op, result, product());
        }
        return result;
    }

    NodeId product() {
        NodeId result = power();
        while (take("*") || take("/")) {
            const Op op = previous().text == "*" ? Op::multiply : Op::divide;
            result = graph_.add(op, result, power());
        }
        return result;
    }

    // A sign binds as tightly as ^, and both run from the left: -a^b^c is ((-a)^b)^c.
    NodeId power() {
        NodeId result = signed_operand();
        while (take("^")) result = fractint_power(graph_, result, signed_operand());
        return result;
    }

    NodeId signed_operand() {
        bool is_negative = false;
        while (take("+") || take("-")) is_negative = is_negative != (previous().text == "-");
        const NodeId result = operand();
        return is_negative ? graph_.add(Op::negate, result) : result;
    }

    NodeId operand() {
        if (take("(")) return parenthesized();
        if (take("|")) return graph_.add(Op::norm, enclosed("|"));
        const FractintToken& token = next();
        if (token.kind == Kind::symbol || token.kind == Kind::end || next_is({"if", "elseif", "else", "endif"}))
            refuse_next("a value");
        ++at_;
        if (token.kind == Kind::number) return graph_.number(token.text);
        if (is_variable(token) && !next_is({"("})) return read(token.text);

        const auto choice = std::ranges::find(functions_, token.text, &FunctionChoice::name);
        const Function* function = fractint_function(choice != functions_.end() ? choice->function : token.text);
        if (function == nullptr && token.text != "srand")
            refuse(in_quotes(token.text) + " is not a function; a product needs a '*'", token);
        if (!take("(")) refuse(in_quotes(token.text) + " is a function, and needs a value in parentheses", token);
        const NodeId argument = parenthesized();
        if (function == nullptr) return draw_random(random_state_of_seed(graph_, argument));
        if (function->name == "sqr") set("lastsqr", graph_.add(Op::norm, argument));
        return function->build(graph_, argument);
    }

    // What follows a '(', with its ')'.
    NodeId parenthesized() {
        const size_t from = at_;
        if (const std::optional<Decimal> re = signed_number(); re && take(",")) {
            if (const std::optional<Decimal> im = signed_number(); im && take(")")) return graph_.constant({*re, *im});
        }
        at_ = from;
        return enclosed(")");
    }

    std::optional<Decimal> signed_number() {
        const std::string sign = take("-") || take("+") ? previous().text : "";
        if (next().kind != Kind::number) return std::nullopt;
        return Decimal::parse(sign + tokens_[at_++].text);
    }

    NodeId enclosed(std::string_view closing) {
        descend();
        const bool was_in_bars = std::exchange(in_bars_, closing == "|");
        const NodeId result = expression();
        if (!in_bars_ && next_is({","}))
            refuse("expected ')': only two plain numbers make a pair, as in (1,-2)", next());
        if (!take(closing)) refuse_next(in_quotes(closing));
        in_bars_ = was_in_bars;
        --depth_;
        return result;
    }

    std::vector<FractintToken> tokens_;
    std::vector<FunctionChoice> functions_;
    size_t at_ = 0;
    int depth_ = 0;
    bool in_bars_ = false;  // where a '|' after a value closes |...|, and does not begin ||
    std::set<std::string_view> not_yet_set_;
    std::string_view read_unset_;
    bool drops_division_ = false;
    Graph graph_;
    // The values so far, and then what each open branch has assigned.
    std::vector<Values> scopes_ = std::vector<Values>(1);
};

}  // namespace

Graph parse_fractint(std::string_view body, const std::vector<FunctionChoice>& functions) {
    try {
        return FractintParser(body, functions).parse();
    } catch (const FormulaError&) {
        throw;
    } catch (const InputError& past_a_limit) {
        throw FormulaError(past_a_limit.what(), 0, 0);
    }
}

std::vector<std::string> left_out_of_fractint(std::string_view body) {
    FractintParser parser(body, {});
    parser.parse();
    return parser.left_out();
}

}  // namespace hadal
