// The statements that only a formula has, and its defaults.
#include <fmt/format.h>

#include <utility>

#include "render/formula/functions.hpp"
#include "render/formula/parse.hpp"
#include "render/formula/parsers/typed_statements.hpp"

namespace hadal {
namespace typed_language {
namespace {

class FormulaReader final : StatementReader {
public:
    explicit FormulaReader(std::string_view text) : StatementReader(text, {}, {{"z", z}, {"prev", prev}}) {}

    Graph run() {
        read_text([&] {
            each_declaration("start", [&] { read_start(); });
            has_begun_ = true;
            read_statements();
            values_[prev] = graph_.variable(z);
            each_declaration("until", [&] { read_test(); });
        });
        try {
            finish();
        } catch (const InputError& error) {
            throw FormulaError(error.what(), 0, 0);
        }
        return std::move(graph_);
    }

private:
    static constexpr size_t z = 0;
    static constexpr size_t prev = 1;

    NodeId read_name(const Token& name) override {
        const auto variable = variables_.find(name.text);
        if (variable == variables_.end())
            return name.is("c") && !is_declared("c") ? graph_.add(Op::c) : parameter(name);
        if (has_begun_) return values_[variable->second];
        if (const std::optional<NodeId> start = graph_.variables[variable->second].start) return *start;
        if (name.is("c")) return graph_.add(Op::c);
        if (!name.is("z")) refuse(name, fmt::format("'{}' has no start before this one", name.text));
        return graph_.variable(z);
    }

    void read_start() {
        const Token& name = read_target();
        const size_t index = variables_.at(name.text);
        if (graph_.variables[index].start) refuse(name, fmt::format("'{}' has two starts", name.text));
        const size_t first = in_.peek().first;
        const NodeId start = in_.expression();
        if (index == z && graph_.read_by({start})[values_[z]])
            throw FormulaError("the start of z cannot depend on z", first, in_.last().end);
        graph_.variables[index].start = start;
    }

    void read_test() {
        const NodeId ends = in_.expression();
        ends_ = ends_ ? logical_or(graph_, *ends_, ends) : ends;
    }

    void read_statement(bool within_if) override {
        const Token& first = in_.peek();
        if (first.is("param") || first.is("start") || first.is("until")) return skip_declaration(within_if);

        size_t index = z;
        if (in_.peek().kind == Kind::name && in_.peek(1).is("=")) {
            const Token& name = read_target();
            index = variables_.at(name.text);
            if (index == prev) refuse(name, "'prev' is always the previous z; only its start can be given");
        }
        values_[index] = in_.expression();
        assigns_z_ = assigns_z_ || index == z;
        if (const Token& next = in_.peek(1); in_.peek().is("\n") && (next.is("+") || next.is("-")))
            refuse(next, "to go on from the line before, end that line with this sign; otherwise begin with 'z ='");
    }

    // Whether c stands anywhere for the point, rather than for a value that the formula gave it.
    bool reads_the_point() {
        const NodeId point = graph_.add(Op::c);
        std::vector<NodeId> roots;
        for (size_t index = 0; index < values_.size(); ++index) {
            roots.push_back(values_[index]);
            if (const std::optional<NodeId> start = graph_.variables[index].start) roots.push_back(*start);
        }
        if (ends_) roots.push_back(*ends_);
        const std::vector<bool> read = graph_.read_by(roots);
        const auto c = variables_.find("c");
        return read[point] ||
               (c != variables_.end() && !graph_.variables[c->second].start && read[graph_.variable(c->second)]);
    }

    NodeId usual_test(bool ends_on_convergence) {
        const NodeId size = graph_.add(Op::norm, values_[z]);
        const NodeId bounded = graph_.add(Op::less_equal, size, graph_.number("65536"));
        if (!ends_on_convergence) return bounded;
        const NodeId stride = graph_.add(Op::norm, graph_.add(Op::subtract, values_[z], graph_.variable(z)));
        return logical_and(graph_, bounded, graph_.add(Op::less, graph_.number("1e-10"), stride));
    }

    void finish() {
        if (!assigns_z_) throw InputError("the formula needs a step for z, such as z^2 + c");
        for (size_t index = 0; index < values_.size(); ++index) graph_.variables[index].next = values_[index];
        const bool point_is_z = !reads_the_point();
        const auto begin_at_the_point = [&](size_t index) {
            if (!graph_.variables[index].start) graph_.variables[index].start = graph_.add(Op::c);
        };
        if (const auto c = variables_.find("c"); c != variables_.end()) begin_at_the_point(c->second);
        if (point_is_z) begin_at_the_point(z);
        graph_.goes_on = ends_ ? logical_not(graph_, *ends_) : usual_test(point_is_z);
        graph_.drop_unused_variables();
    }

    bool has_begun_ = false;  // the starts have been read
    std::optional<NodeId> ends_;
    bool assigns_z_ = false;
};

}  // namespace
}  // namespace typed_language

Graph parse_typed(std::string_view text) { return typed_language::FormulaReader(text).run(); }

}  // namespace hadal
