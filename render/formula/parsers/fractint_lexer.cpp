#include "render/formula/parsers/fractint_lexer.hpp"

#include <fmt/format.h>

#include "render/formula/graph.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

// Blanks count for nothing, even within a name or a number, so tokens are cut from the text that is left without
// them, comments and continued lines' ends.
class FractintLexer {
public:
    explicit FractintLexer(std::string_view body) : body_(body) {
        bool in_comment = false;
        bool is_continued = false;
        for (size_t at = 0; at < body.size(); ++at) {
            const char c = body[at];
            if (c == '\n' || (c == '\r' && !body.substr(at).starts_with("\r\n"))) {
                if (!is_continued) keep('\n', at);
                in_comment = is_continued = false;
            } else if (in_comment || c == ';') {
                in_comment = true;
            } else if (c == '\\') {
                is_continued = true;
            } else if (c != ' ' && c != '\t' && c != '\r') {
                keep(lower_case(c), at);
                is_continued = false;
            }
        }
    }

    FractintToken next() {
        using enum FractintToken::Kind;
        if (at_ == text_.size()) return {end, "", body_.size(), body_.size()};
        const size_t from = at_;
        FractintToken::Kind kind = symbol;
        if (take(letters)) {
            kind = name;
            take_name(from);
        } else if (take_all(digits) > 0 || text_[at_] == '.') {
            kind = number;
            take_number(from);
        } else if (take("<>=")) {
            take("=");
        } else if (take("!")) {
            if (!take("=")) refuse("'!' is only known in '!='", from);
        } else if (take("&")) {
            if (!take("&")) refuse("'&' is only known in '&&'", from);
        } else if (!take("+-*/^()|,:\n")) {
            refuse_character();
        }
        return {kind, text_.substr(from, at_ - from), places_[from], places_[at_ - 1] + 1};
    }

private:
    static constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
    static constexpr std::string_view digits = "0123456789";

    void keep(char c, size_t place) {
        text_ += c;
        places_.push_back(place);
    }

    bool take(std::string_view choices) {
        if (at_ == text_.size() || choices.find(text_[at_]) == std::string_view::npos) return false;
        ++at_;
        return true;
    }

    size_t take_all(std::string_view choices) {
        size_t count = 0;
        while (take(choices)) ++count;
        return count;
    }

    // "else z = 1" would otherwise set a variable named elsez.
    void take_name(size_t from) {
        while (take(letters) || take(digits)) continue;
        const std::string_view word = std::string_view(text_).substr(from, at_ - from);
        for (const std::string_view keyword : {"if", "else", "endif"}) {
            const size_t after = from + keyword.size();
            if (!word.starts_with(keyword) || after == at_ || word == "elseif") continue;
            if (places_[after] != places_[after - 1] + 1) at_ = after;
        }
    }

    void take_number(size_t from) {
        const bool has_whole_part = at_ > from;
        if (take(".") && take_all(digits) == 0 && !has_whole_part) refuse("a point needs a digit beside it", from);
        if (take("e")) {
            take("+-");
            const size_t count = take_all(digits);
            if (count == 0 || count > max_exponent_digits)
                refuse(fmt::format("a number's exponent has 1 to {} digits", max_exponent_digits), from);
        }
        if (take(".")) refuse("a number has one point at most, before its exponent", from);
    }

    [[noreturn]] void refuse_character() {
        const size_t from = at_++;
        if (text_[from] > ' ' && text_[from] <= '~')
            refuse(fmt::format("'{}' has no meaning in a Fractint formula", text_[from]), from);
        while (at_ < text_.size() && (text_[at_] & 0xc0) == 0x80) ++at_;  // the rest of a UTF-8 character
        refuse("outside its comments, a Fractint formula has only printable ASCII characters", from);
    }

    [[noreturn]] void refuse(const std::string& reason, size_t from) const {
        throw FormulaError(reason, places_[from], places_[at_ - 1] + 1);
    }

    std::string_view body_;
    std::string text_;
    std::vector<size_t> places_;  // of each of its characters in the body
    size_t at_ = 0;
};

}  // namespace

std::vector<FractintToken> fractint_tokens(std::string_view body) {
    if (body.size() > max_formula_bytes)
        throw FormulaError(fmt::format("a formula has at most {} bytes", max_formula_bytes), 0, 0);
    FractintLexer lexer(body);
    std::vector<FractintToken> tokens{lexer.next()};
    while (tokens.back().kind != FractintToken::Kind::end) tokens.push_back(lexer.next());
    return tokens;
}

}  // namespace hadal
