#include "render/formula/parsers/typed_statements.hpp"

#include <fmt/format.h>

#include <utility>

namespace hadal::typed_language {
namespace {

constexpr const char* usual_is_a_number = "a parameter's usual value is a number, such as 0.5+0.2i";

std::string_view within_limit(std::string_view text) {
    if (text.size() <= max_formula_bytes) return text;
    throw FormulaError(fmt::format("a formula has at most {} bytes", max_formula_bytes), max_formula_bytes,
                       text.size());
}

}  // namespace

StatementReader::StatementReader(std::string_view text, Keywords own_keywords, Variables own_variables)
    : in_(tokens_of(within_limit(text), own_keywords), graph_, *this),
      variables_(std::move(own_variables)),
      text_(text) {}

void StatementReader::read_text(const std::function<void()>& read_rest) {
    try {
        declare_variables();
        each_declaration("param", [&] { read_parameter(); });
        has_parameters_ = true;
        read_rest();
    } catch (const FormulaError&) {
        throw;
    } catch (const InputError& limit) {
        refuse(in_.last(), limit.what());
    }
}

bool StatementReader::is_declared(const std::string& name) const {
    return variables_.contains(name) || parameters_.contains(name);
}

NodeId StatementReader::read(const Token& name) {
    if (!has_parameters_) refuse(name, usual_is_a_number);
    return read_name(name);
}

bool StatementReader::at_separator() const {
    return in_.peek().kind == Kind::finish || in_.peek().is("\n") || in_.peek().is(";");
}

NodeId StatementReader::parameter(const Token& name, const ComplexDecimal& usual) {
    const auto entry = spellings_.try_emplace(name.text, text_.substr(name.first, name.end - name.first)).first;
    return graph_.parameter(entry->second, usual);
}

void StatementReader::declare_variables() {
    const std::vector<Token>& tokens = in_.tokens();
    for (size_t index = 0; index + 1 < tokens.size(); ++index) {
        const Token& name = tokens[index];
        if (name.kind != Kind::name || !tokens[index + 1].is("=")) continue;
        if (index != 0 && tokens[index - 1].is("param")) continue;
        if (!is_built_in(name.text)) variables_.try_emplace(name.text, variables_.size());
    }
    graph_.variables.resize(variables_.size());
    for (size_t index = 0; index < variables_.size(); ++index) values_.push_back(graph_.variable(index));
}

void StatementReader::each_declaration(std::string_view keyword, const std::function<void()>& read_rest) {
    const std::vector<Token>& tokens = in_.tokens();
    for (size_t index = 0; index < tokens.size(); ++index) {
        if (!tokens[index].is(keyword)) continue;
        in_.seek(index + 1);
        read_rest();
        if (!at_separator()) in_.refuse_next();
    }
}

const Token& StatementReader::read_target() {
    if (in_.peek().kind != Kind::name || !in_.peek(1).is("="))
        refuse(in_.last(), fmt::format("'{}' must be followed by a name, '=' and a value", in_.last().text));
    const Token& name = in_.take();
    if (is_built_in(name.text)) refuse(name, fmt::format("'{}' is built in, and cannot be given a value", name.text));
    in_.take();
    return name;
}

void StatementReader::read_parameter() {
    const Token& name = read_target();
    if (variables_.contains(name.text))
        refuse(name, fmt::format("'{}' is a variable, so it cannot be a parameter", name.text));
    if (!parameters_.insert(name.text).second) refuse(name, fmt::format("'{}' is declared twice", name.text));
    const size_t first = in_.peek().first;
    const ComplexDecimal* usual = graph_.value_of(in_.expression());
    if (usual == nullptr) throw FormulaError(usual_is_a_number, first, in_.last().end);
    parameter(name, *usual);
}

void StatementReader::skip_declaration(bool within_if) {
    if (within_if) refuse(in_.peek(), fmt::format("'{}' cannot stand within an 'if'", in_.peek().text));
    while (!at_separator()) in_.take();
}

void StatementReader::read_statements() {
    in_.seek(0);
    read_block(false);
    if (in_.peek().kind != Kind::finish) refuse(in_.peek(), fmt::format("this '{}' has no 'if'", in_.peek().text));
}

void StatementReader::read_block(bool within_if) {
    const auto at_block_end = [&] {
        return in_.peek().kind == Kind::finish || in_.peek().is("else") || in_.peek().is("end");
    };
    while (!at_block_end()) {
        if (in_.take("\n") || in_.take(";")) continue;
        if (in_.take("if")) {
            values_ = in_.nested([&] { return read_branches(); });
        } else {
            read_statement(within_if);
        }
        if (!at_separator() && !at_block_end()) in_.refuse_next();
    }
}

StatementReader::Values StatementReader::read_branches() {
    const Token& opener = in_.last();
    const Values before = values_;
    std::vector<std::pair<NodeId, Values>> branches;
    bool has_else = false;
    do {
        const NodeId condition = in_.expression();
        if (!in_.take("then") && !at_separator()) in_.refuse_next();
        read_block(true);
        branches.emplace_back(condition, std::exchange(values_, before));
        has_else = in_.take("else");
    } while (has_else && in_.take("if"));
    if (has_else) read_block(true);
    if (in_.peek().is("else")) refuse(in_.peek(), "this 'if' has had its 'else'");
    if (!in_.take("end")) refuse(opener, "this 'if' has no 'end'");

    Values joined = values_;
    for (; !branches.empty(); branches.pop_back()) {
        const auto& [condition, chosen] = branches.back();
        for (size_t index = 0; index < joined.size(); ++index)
            joined[index] = graph_.add(Op::select, condition, chosen[index], joined[index]);
    }
    return joined;
}

}  // namespace hadal::typed_language
