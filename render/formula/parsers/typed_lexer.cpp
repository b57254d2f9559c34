#include "render/formula/parsers/typed_lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/formula/graph.hpp"
#include "render/system/lower_case.hpp"

namespace hadal::typed_language {
namespace {

struct Spelling {
    std::string_view typed;
    std::string_view plain;
    Kind kind = Kind::sign;
};

constexpr std::array<Spelling, 21> spellings{{
    {"**", "^"},
    {"<=", "<="},
    {">=", ">="},
    {"==", "=="},
    {"!=", "!="},
    {"&&", "and"},
    {"!", "not"},
    {"\r", "\n"},
    {"\u2212", "-"},
    {"\u2013", "-"},
    {"\u00d7", "*"},
    {"\u00b7", "*"},
    {"\u22c5", "*"},
    {"\u2217", "*"},
    {"\u00f7", "/"},
    {"\u2264", "<="},
    {"\u2265", ">="},
    {"\u2260", "!="},
    {"\u03c0", "pi", Kind::name},
    {"\u221a", "sqrt", Kind::name},
    {"\u207b", "-", Kind::superscript},
}};
constexpr std::array<std::string_view, 10> raised_digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\u00a0", "\u2009", "\u200b", "\u202f", "\ufeff"};
constexpr std::array<std::string_view, 10> keywords{"if",    "then",  "else", "end", "start",
                                                    "until", "param", "and",  "or",  "not"};
// Other languages' words, which would pass for parameters, and what to write instead.
constexpr std::array<Spelling, 4> foreign_words{
    {{"elseif", "else if"}, {"elif", "else if"}, {"endif", "end"}, {"while", "until not"}}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return letter == '_' || (lower_case(letter) >= 'a' && lower_case(letter) <= 'z'); }

class Lexer {
public:
    Lexer(std::string_view text, Keywords own_keywords) : text_(text), own_keywords_(own_keywords) {}

    std::vector<Token> run() {
        while (at_ < text_.size()) {
            if (std::ranges::any_of(spaces, [&](std::string_view space) { return take(space); })) continue;
            if (take("#")) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
                continue;
            }
            first_ = at_;
            keep(next());
        }
        tokens_.push_back({Kind::finish, "", at_, at_});
        return std::move(tokens_);
    }

private:
    [[nodiscard]] char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    [[nodiscard]] std::string taken() const { return std::string(text_.substr(first_, at_ - first_)); }
    [[nodiscard]] Token token(Kind kind, std::string_view plain) const {
        return {kind, std::string(plain), first_, at_};
    }
    [[noreturn]] void refuse_taken(const std::string& reason) const { throw FormulaError(reason, first_, at_); }

    bool take(std::string_view typed) {
        const bool found = text_.substr(at_).starts_with(typed);
        if (found) at_ += typed.size();
        return found;
    }

    size_t take_digits() {
        const size_t from = at_;
        while (is_digit(peek())) ++at_;
        return at_ - from;
    }

    void keep(Token token) {
        open_parentheses_ += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
        if (token.is("\n") && (open_parentheses_ > 0 || tokens_.empty() || awaits_more(tokens_.back()))) return;
        if (token.kind == Kind::superscript && !tokens_.empty() && tokens_.back().kind == Kind::superscript) {
            tokens_.back().text += token.text;
            tokens_.back().end = token.end;
        } else {
            tokens_.push_back(std::move(token));
        }
    }

    static bool awaits_more(const Token& last) {
        return last.is("and") || last.is("or") ||
               (last.kind == Kind::sign && !last.is(")") && !last.is("|") && !last.is(";"));
    }

    Token next() {
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
        if (is_letter(peek())) return word();
        for (const Spelling& spelling : spellings) {
            if (take(spelling.typed)) return token(spelling.kind, spelling.plain);
        }
        for (size_t digit = 0; digit < raised_digits.size(); ++digit) {
            if (take(raised_digits[digit])) return token(Kind::superscript, std::to_string(digit));
        }
        // In UTF-8, a Greek letter sorts between these. Each is a name of its own, so that λz is a product.
        if (const std::string_view two = text_.substr(at_, 2); two >= "Α" && two <= "ω" && (peek(1) & 0xc0) == 0x80) {
            at_ += 2;
            take_digits();
            return token(Kind::name, taken());
        }
        const char first = text_[at_++];
        if (std::string_view("+-*/^()|<>=;\n").find(first) != std::string_view::npos) return token(Kind::sign, taken());
        if (first == ',') refuse_taken("a comma has no meaning here: decimals take a point, and functions one value");
        if (first > ' ' && first <= '~') refuse_taken(fmt::format("'{}' has no meaning in a formula", first));
        while ((peek() & 0xc0) == 0x80) ++at_;
        refuse_taken("this character has no meaning in a formula");
    }

    Token number() {
        take_digits();
        if (take(".")) take_digits();
        std::string plain = taken();
        const size_t mantissa_end = at_;
        if (take("e") || take("E")) {
            const bool negative = !take("+") && (take("-") || take("\u2212"));
            const size_t digits = take_digits();
            if (digits > max_exponent_digits)
                refuse_taken(fmt::format("a number's exponent has at most {} digits", max_exponent_digits));
            if (digits == 0) {
                at_ = mantissa_end;  // as in 2e or 2exp(z)
            } else {
                plain.append(negative ? "e-" : "e").append(text_.substr(at_ - digits, digits));
            }
        }
        return token(Kind::number, plain);
    }

    Token word() {
        while (is_letter(peek()) || is_digit(peek())) ++at_;
        const std::string plain = lower_case(taken());
        for (const Spelling& foreign : foreign_words) {
            if (plain == foreign.typed) refuse_taken(fmt::format("write '{}' for '{}'", foreign.plain, plain));
        }
        const bool is_keyword = std::ranges::count(keywords, plain) + std::ranges::count(own_keywords_, plain) != 0;
        return token(is_keyword ? Kind::keyword : Kind::name, plain);
    }

    std::string_view text_;
    Keywords own_keywords_;
    size_t first_ = 0;  // of the token in hand
    size_t at_ = 0;
    int open_parentheses_ = 0;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, Keywords own_keywords) { return Lexer(text, own_keywords).run(); }

void refuse(const Token& token, const std::string& reason) { throw FormulaError(reason, token.first, token.end); }

}  // namespace hadal::typed_language
