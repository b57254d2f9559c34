// Reads the expressions of Hadal's own formula language by recursive descent. See also typed_statements.hpp.
#pragma once

#include "render/formula/graph.hpp"
#include "render/formula/parsers/typed_lexer.hpp"

namespace hadal::typed_language {

// What the names that the language does not fix stand for.
class Names {
public:
    virtual ~Names() = default;
    // Whether the formula assigns or declares this name.
    [[nodiscard]] virtual bool is_declared(const std::string& name) const = 0;
    virtual NodeId read(const Token& name) = 0;
};

// Whether this is a function's name, or pi, e or i.
bool is_built_in(std::string_view name);

class ExpressionReader {
public:
    ExpressionReader(std::vector<Token> tokens, Graph& graph, Names& names)
        : tokens_(std::move(tokens)), graph_(graph), names_(names) {}

    NodeId expression();

    [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
    [[nodiscard]] const Token& peek(size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    // The token before `peek()`, if there is one.
    [[nodiscard]] const Token& last() const { return tokens_[std::max<size_t>(at_, 1) - 1]; }
    void seek(size_t index) { at_ = index; }
    const Token& take();
    bool take(std::string_view plain);
    // Says why the next token cannot follow a whole expression.
    [[noreturn]] void refuse_next() const;

    // Calls `read` one level of nesting further in. Every recursion passes through here.
    template <class Read>
    auto nested(const Read& read) {
        if (++depth_ > max_formula_nesting) refuse_nesting();
        auto result = read();
        --depth_;
        return result;
    }

private:
    [[noreturn]] void refuse_nesting() const;
    [[noreturn]] void refuse_missing_value() const;
    [[nodiscard]] bool at_double_bar() const;
    [[nodiscard]] bool at_factor() const;
    [[nodiscard]] bool is_run_of_letters(const Token& token) const;

    NodeId conjunction();
    NodeId negation();
    NodeId comparison();
    NodeId sum();
    NodeId product();
    NodeId signed_power();
    NodeId power();
    NodeId raised(NodeId base);
    NodeId primary();
    NodeId enclosed(std::string_view closer);
    NodeId argument();
    NodeId named(const Token& name);

    std::vector<Token> tokens_;
    size_t at_ = 0;
    int depth_ = 0;
    bool in_bars_ = false;  // whether the innermost bracket is a modulus, which the next bar after a value closes
    Graph& graph_;
    Names& names_;
};

}  // namespace hadal::typed_language
