// The statements that only a colouring has.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/formula/parse.hpp"
#include "render/formula/parsers/typed_statements.hpp"

namespace hadal {
namespace typed_language {
namespace {

// In the order of ColouringInput.
constexpr std::array<std::string_view, colouring_inputs> input_names{
    "z", "prev", "log_modulus", "c", "n", "age", "weight", "count", "smooth", "limit", "period", "inside", "degree"};
// The first are in the order of ValueKind.
constexpr std::array<std::string_view, 6> colouring_keywords{"value", "turns", "entry", "gather", "colour", "color"};
constexpr size_t value_kinds = 3;

class ColouringReader final : StatementReader {
public:
    explicit ColouringReader(std::string_view text) : StatementReader(text, colouring_keywords, own_variables()) {}

    ColouringGraph run() {
        read_text([&] {
            const NodeId zero = graph_.number("0");
            std::fill(values_.begin() + value, values_.end(), zero);
            values_[value] = graph_.add(Op::divide, zero, zero);
            each_declaration("start", [&] { read_assignment(); });
            read_statements();
        });
        if (!has_value_) throw FormulaError("the colouring needs a value, such as 'value |z|/1000'", 0, 0);
        std::vector<ColouringGraph::Gathered> gathered = read_by_value();
        return {std::move(graph_), std::move(gathered), values_[value], traits_};
    }

private:
    // A variable too, so that an `if` chooses between values.
    static constexpr size_t value = colouring_inputs;

    static Variables own_variables() {
        Variables variables{{"value", value}};
        for (size_t index = 0; index < input_names.size(); ++index) variables.emplace(input_names[index], index);
        return variables;
    }

    NodeId read_name(const Token& name) override {
        const auto variable = variables_.find(name.text);
        return variable != variables_.end() ? values_[variable->second] : parameter(name);
    }

    void read_statement(bool within_if) override {
        const Token& first = in_.peek();
        if (first.is("param") || first.is("start")) return skip_declaration(within_if);
        if (first.is("until")) refuse(first, "only the formula ends an orbit; use 'if' to gather less of it");
        if (first.kind == Kind::name && in_.peek(1).is("=")) return read_assignment();
        const auto keyword =
            static_cast<size_t>(std::ranges::find(colouring_keywords, first.text) - colouring_keywords.begin());
        if (keyword == colouring_keywords.size())
            refuse(first, "a statement of a colouring begins with a name and '=', or with a word such as 'value'");
        in_.take();
        if (keyword < value_kinds) return read_value(static_cast<ValueKind>(keyword));
        if (within_if) refuse(first, fmt::format("'{}' cannot stand within an 'if'", first.text));
        return first.is("gather") ? read_gather() : read_samples();
    }

    void read_assignment() {
        const Token& name = read_target();
        const size_t index = variables_.at(name.text);
        if (index < value)
            refuse(name, fmt::format("'{}' comes from the orbit, and cannot be given a value", name.text));
        values_[index] = in_.expression();
    }

    void read_value(ValueKind kind) {
        const Token& word = in_.last();
        if (is_gathering_) refuse(word, fmt::format("'{}' belongs after the 'end' of 'gather'", word.text));
        if (std::exchange(has_value_, true) && kind != traits_.kind)
            refuse(word, "a colouring uses only one of 'value', 'turns' and 'entry'");
        traits_.kind = kind;
        in_.take("=");
        values_[value] = in_.expression();
    }

    void read_samples() {
        const Token& word = in_.last();
        if (std::exchange(has_samples_, true)) refuse(word, fmt::format("'{}' is given twice", word.text));
        if (!in_.take("outside") && !in_.take("inside") && !in_.take("both"))
            refuse(word, fmt::format("'{}' must be followed by 'outside', 'inside' or 'both'", word.text));
        traits_.colours_outside = !in_.last().is("inside");
        traits_.colours_inside = !in_.last().is("outside");
    }

    uint32_t read_steps() {
        if (in_.take("all")) return whole_orbit;
        if (!in_.take("last") || in_.peek().kind != Kind::number)
            refuse(in_.last(), "write 'gather last 20', with any number of steps, or 'gather all'");
        const Token& number = in_.take();
        const double steps = Decimal::parse(number.text).to_double();
        if (steps < 1 || steps > max_last_steps || steps != std::floor(steps))
            refuse(number, fmt::format("the number of last steps is a whole number from 1 to {}", max_last_steps));
        return static_cast<uint32_t>(steps);
    }

    // Within the block and after it, each variable begins as a leaf.
    void read_gather() {
        const Token& word = in_.last();
        if (traits_.steps != 0) refuse(word, "a colouring has only one 'gather'");
        if (has_value_) refuse(word, "'gather' belongs before the value");
        traits_.steps = read_steps();
        if (!at_separator()) in_.refuse_next();
        for (size_t index = value + 1; index < values_.size(); ++index) {
            const NodeId leaf = graph_.variable(index);
            gathered_.push_back({leaf, std::exchange(values_[index], leaf)});
        }
        is_gathering_ = true;
        read_block(false);
        is_gathering_ = false;
        if (in_.peek().is("else")) refuse(in_.peek(), "this 'else' has no 'if'");
        if (!in_.take("end")) refuse(word, "this 'gather' has no 'end'");
        for (size_t i = 0; i < gathered_.size(); ++i)
            gathered_[i].next = std::exchange(values_[value + 1 + i], gathered_[i].leaf);
    }

    [[nodiscard]] std::vector<ColouringGraph::Gathered> read_by_value() const {
        std::vector<ColouringGraph::Gathered> kept;
        std::vector<NodeId> roots{values_[value]};
        for (size_t known = 0; std::exchange(known, roots.size()) != roots.size();) {
            const std::vector<bool> read = graph_.read_by(roots);
            kept.clear();
            std::ranges::copy_if(gathered_, std::back_inserter(kept),
                                 [&](const auto& each) { return read[each.leaf]; });
            if (kept.size() > max_gathered_variables) {
                throw FormulaError(fmt::format("at most {} variables may keep a value from one step to the next",
                                               max_gathered_variables),
                                   0, 0);
            }
            roots.resize(1);
            for (const auto& each : kept) roots.push_back(each.next);
        }
        return kept;
    }

    std::vector<ColouringGraph::Gathered> gathered_;
    ColouringTraits traits_;
    bool is_gathering_ = false;
    bool has_value_ = false;
    bool has_samples_ = false;
};

}  // namespace
}  // namespace typed_language

ColouringGraph parse_colouring(std::string_view text) { return typed_language::ColouringReader(text).run(); }

}  // namespace hadal
