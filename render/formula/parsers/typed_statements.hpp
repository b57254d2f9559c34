// The statements that formulas and colourings share. Each variable stands for the node that was last assigned to it, so
// the text comes out in single-assignment form, and the branches of an `if` are joined by selections.
#pragma once

#include <functional>
#include <set>

#include "render/formula/parsers/typed_expression.hpp"

namespace hadal::typed_language {

// Declarations hold wherever they stand, so the text is read once for each kind of them, and once for the rest.
class StatementReader : Names {
protected:
    using Values = std::vector<NodeId>;               // by variable
    using Variables = std::map<std::string, size_t>;  // with their indices, from 0 on

    StatementReader(std::string_view text, Keywords own_keywords, Variables own_variables);

    // Reads a statement that is no `if`, up to its end.
    virtual void read_statement(bool within_if) = 0;
    // What a name stands for here.
    virtual NodeId read_name(const Token& name) = 0;

    // Finds the variables and reads the parameters, and then calls `read_rest`. Every mistake becomes a FormulaError.
    void read_text(const std::function<void()>& read_rest);
    // Calls `read_rest` after each such keyword.
    void each_declaration(std::string_view keyword, const std::function<void()>& read_rest);
    void skip_declaration(bool within_if);
    // All the text's.
    void read_statements();
    // Up to an `else`, an `end` or the end of the text.
    void read_block(bool within_if);
    // Reads "NAME =".
    const Token& read_target();

    [[nodiscard]] bool is_declared(const std::string& name) const override;
    [[nodiscard]] bool at_separator() const;
    // It is shown as it was first spelt.
    NodeId parameter(const Token& name, const ComplexDecimal& usual = {Decimal::parse("1")});

    Graph graph_;
    ExpressionReader in_;
    Variables variables_;
    Values values_;

private:
    NodeId read(const Token& name) override;
    void declare_variables();
    void read_parameter();
    // From after an `if` to its `end`. Returns what the variables are then.
    Values read_branches();

    std::string_view text_;
    bool has_parameters_ = false;       // they have been read
    std::set<std::string> parameters_;  // those with a `param`
    std::map<std::string, std::string_view> spellings_;
};

}  // namespace hadal::typed_language
