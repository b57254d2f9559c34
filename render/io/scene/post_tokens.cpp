#include "render/io/scene/post_tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "render/io/lines.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

using Respelling = std::pair<std::string_view, std::string_view>;

constexpr size_t max_post_tokens = 100'000;

constexpr auto respellings = std::to_array<Respelling>({
    {"\u2212", "-"},  {"\u2010", "-"},   {"\u2011", "-"}, {"\u2012", "-"},   {"\u2013", "-"},     {"\u2014", "-"},
    {"\uff0d", "-"},  {"\uff0b", "+"},   {"\uff1a", ":"}, {"\uff0c", ","},   {"\uff1d", "="},     {"\u2248", "="},
    {"\u00d7", "x"},  {"\u00b7", "*"},   {"\u22c5", "*"}, {"\u2026", "..."}, {"\U0001d456", "i"}, {"\u2019", "'"},
    {"\u2002", " "},  {"\u2003", " "},   {"\u2007", " "}, {"\u2009", " "},   {"\u202f", " "},     {"\u3000", " "},
    {"\u200b", ""},   {"\u200e", ""},    {"\u200f", ""},  {"\u2060", ""},    {"\u00ad", ""},      {"\u201c", " "},
    {"\u201d", " "},  {"\\times", "x"},  {"\\cdot", "*"}, {"\\,", " "},      {"&nbsp;", " "},     {"&minus;", "-"},
    {"&times;", "x"}, {"<sup>", "^"},    {"[sup]", "^"},  {"10**", "10^"},   {"2**", "2^"},       {"\uff0e", "."},
    {"(-)", "-"},     {"+/-", "\u00b1"}, {"\t", " "},
});

constexpr auto superscripts = std::to_array<Respelling>({
    {"⁰", "0"},
    {"¹", "1"},
    {"²", "2"},
    {"³", "3"},
    {"⁴", "4"},
    {"⁵", "5"},
    {"⁶", "6"},
    {"⁷", "7"},
    {"⁸", "8"},
    {"⁹", "9"},
    {"⁻", "-"},
    {"⁺", "+"},
});

constexpr auto markup_tags = std::to_array<std::string_view>(
    {"b", "i", "u", "p", "br", "tt", "em", "sup", "pre", "url", "font", "size", "code", "color", "quote", "strong"});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

std::string in_plain_ascii(std::string_view original) {
    std::string text = lower_case(tidied(original));
    for (const auto& [from, to] : respellings) text = replaced(text, from, to);
    for (int digit = 0; digit < 10; ++digit) {  // the full-width ones, from U+FF10
        text = replaced(text, std::string("\xef\xbc") + static_cast<char>(0x90 + digit), std::to_string(digit));
    }
    // Each raised character becomes "^c\0", and then each run of them keeps only its first caret.
    for (const auto& [from, to] : superscripts) text = replaced(text, from, std::string("^") + std::string(to) + '\0');
    text = replaced(text, std::string_view("\0^", 2), "");
    std::erase(text, '\0');
    return text;
}

class PostScanner {
public:
    PostScanner(std::string_view text, Links links) : text_(in_plain_ascii(text)), links_(links) {}

    std::vector<PostToken> scan() {
        std::vector<PostToken> tokens;
        while (at_ < text_.size()) {
            if (skip_markup()) continue;
            if (tokens.size() == max_post_tokens) {
                throw InputError(fmt::format("over {} words and numbers, too many for a place", max_post_tokens));
            }
            tokens.push_back(token());
        }
        return tokens;
    }

private:
    [[nodiscard]] char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    [[nodiscard]] bool sees(std::string_view choices, size_t ahead = 0) const {
        return choices.find(peek(ahead)) != std::string_view::npos;
    }
    [[nodiscard]] bool sees_text(std::string_view text, size_t ahead = 0) const {
        return std::string_view(text_).substr(std::min(at_ + ahead, text_.size())).starts_with(text);
    }
    [[nodiscard]] bool sees_number(size_t ahead) const {
        return is_digit(peek(ahead)) || (peek(ahead) == '.' && is_digit(peek(ahead + 1)));
    }
    // These return the offset after a run that starts at offset `ahead`.
    [[nodiscard]] size_t past(std::string_view choices, size_t ahead) const {
        while (sees(choices, ahead)) ++ahead;
        return ahead;
    }
    [[nodiscard]] size_t past_digits(size_t ahead) const { return past("0123456789", ahead); }
    [[nodiscard]] size_t past_letters(size_t ahead) const { return past("abcdefghijklmnopqrstuvwxyz", ahead); }

    std::string take(size_t count) {
        std::string taken = text_.substr(at_, count);
        at_ += taken.size();
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    // Of BBCode or HTML, such as "[b]" or "</code>"; 0 if there is none.
    [[nodiscard]] size_t tag_length() const {
        constexpr size_t longest = 300;
        if (!sees("[<")) return 0;
        const size_t name = sees("/", 1) ? 2 : 1;
        const size_t after = past_letters(name);
        const std::string_view rest = std::string_view(text_).substr(at_, longest);
        const size_t close = rest.find(sees("[") ? ']' : '>');
        if (close == std::string_view::npos) return 0;
        return std::ranges::count(markup_tags, rest.substr(name, after - name)) != 0 ? close + 1 : 0;
    }

    bool skip_markup() {
        size_t count = tag_length();
        if (sees_text("http://") || sees_text("https://") || sees_text("www.")) {
            while (peek(count) != '\0' && !sees(links_ == Links::read ? " \n?#" : " \n", count)) ++count;
        } else if (sees("\n*_`\"'$\\>~")) {
            count = 1;
        } else if (sees_text("--") || sees_text("..")) {
            count = past(text_.substr(at_, 1), 0);
            if (sees("-") && sees_number(count)) text_.replace(at_ + (count -= 2), 2, "- ");  // a dash, or a minus?
            take(count);
            return true;
        } else if (count == 0) {
            count = past(" ", 0);
        }
        take(count);
        return count != 0;
    }

    PostToken token() {
        PostToken token{.kind = PostToken::number, .line = line_};
        if (const size_t length = figure_length()) return {PostToken::word, take(length), token.line};
        if (take_number_start(token)) {
            take_mantissa(token.text);
            take_elision(token);
            take_power(token.text);
            take_unit(token);
        } else if (sees("e") && is_digit(peek(sees(".+", 1) ? 2 : 1))) {  // "e214" and "e.214" are 1e214
            take(sees(".+", 1) ? 2 : 1);
            token.text = "1e" + take(past_digits(0));
        } else if (is_letter(peek())) {
            size_t length = 0;
            while (is_letter(peek(length)) || sees_number(length)) ++length;
            return {PostToken::word, take(length), token.line};
        } else {
            return {PostToken::mark, take(1), token.line};
        }
        return token;
    }

    // Of what has digits but is no number: "12:30", "2019-03-04", "2.15.4", "1920 x 1080", the "^2" of z^2. 0 if there
    // is none.
    [[nodiscard]] size_t figure_length() const {
        if (sees("^") && is_digit(peek(1))) return past_digits(1);
        const size_t first = past_digits(0);
        if (first == 0 || first > 4) return 0;
        if (const size_t cross = past(" ", first); sees("x", cross) && first >= 3) {
            const size_t start = past(" ", cross + 1);
            const size_t after = past_digits(start);
            if (after - start >= 3 && !sees(".^", after)) return after;
        }
        const size_t second = past_digits(first + 1);
        if (!sees(":-/.", first) || second == first + 1 || second > first + 3) return 0;
        if (sees(":", first)) return past("0123456789:", 0);
        return peek(second) == peek(first) && is_digit(peek(second + 1)) ? past_digits(second + 1) : 0;
    }

    // Takes what comes before the digits, as in "- 0.1", "+ i*0.1" and "x200". False if no number starts here.
    bool take_number_start(PostToken& token) {
        size_t digits = sees("+-") ? past(" \n", 1) : 0;
        const bool loose = digits > 1;
        if (sees("ij", digits) && (digits != 0 || sees("*", 1) || sees_text("0.", 1))) {
            digits = past(" *", digits + 1);
            token.unit = "i";
        } else if (sees("x") && sees("123456789", 1)) {
            digits = 1;
            token.unit = "x";
        }
        if (!sees_number(digits)) return false;
        token.text = sees("-") ? "-" : "";
        token.loose_sign = loose && sees("-");
        take(digits);
        return true;
    }

    // How many groups of three digits, each after a `separator`, start at offset `ahead`.
    [[nodiscard]] size_t groups_at(size_t ahead, char separator) const {
        size_t count = 0;
        for (; peek(ahead) == separator && past_digits(ahead + 1) == ahead + 4; ahead += 4) ++count;
        return count;
    }

    void take_mantissa(std::string& text) {
        const std::string whole = take(past_digits(0));
        text += whole;
        if (!whole.empty() && whole.size() <= 3 && whole[0] != '0' && sees(",. '_")) {
            // One group after a comma or a point may be a fraction.
            const size_t groups = groups_at(0, peek());
            if (groups > 1 || !sees(",.") || (sees(",") && sees(".", 4) && sees_number(4))) {
                for (size_t i = 0; i < groups; ++i) text += take(4).substr(1);
            }
        }
        const size_t after = past_digits(1);
        if (after == 1 || !sees(".,")) return;
        // A comma parts two numbers in "0,0.5", "1,0,200" and "(0,1)".
        const bool goes_on = sees(".,", after) && is_digit(peek(after + 1)) && (sees(".", after) || after <= 2);
        const bool bracketed = at_ > text.size() && text_[at_ - text.size() - 1] == '(' && sees(")", after);
        if (sees(",") && (goes_on || bracketed)) return;
        const bool in_threes = sees(".") && after == 4;
        text += take(after);
        if (in_threes) take_fraction_groups(text);
    }

    // Of ".743,643,887,04". One group alone is the next number of a list.
    void take_fraction_groups(std::string& text) {
        size_t after = 4 * groups_at(0, ',');
        if (sees(",", after) && is_digit(peek(after + 1)) && past_digits(after + 1) < after + 4)
            after = past_digits(after + 1);
        if (after > 4 && !(sees(".", after) && sees_number(after))) text += replaced(take(after), ",", "");
    }

    void take_elision(PostToken& token) {
        token.elided = sees_text("...");
        if (token.elided) take(past(".", 0));
    }

    // Takes what ends at offset `ahead` and an exponent after it, if there is one, with any brackets round that.
    bool take_exponent(size_t ahead, std::string_view lead, std::string& text) {
        const bool bracketed = sees("({", ahead);
        const size_t sign = ahead + (bracketed ? 1 : 0);
        const size_t digits = sign + (sees("+-", sign) ? 1 : 0);
        size_t after = past_digits(digits);
        if (after == digits) return false;
        if (sees(".", after) && sees_number(after)) after = past_digits(after + 1);
        take(sign);
        text.append(lead).append(take(after - sign));
        if (bracketed && sees(")}")) take(1);
        return true;
    }

    void take_power(std::string& text) {
        const size_t sign = past(" ", 0);
        if (sees("e", sign) && take_exponent(sign > 0 ? past(" ", sign + 1) : 1, "e", text)) return;
        if (sees("^", sign) && take_exponent(past(" ", sign + 1), "^", text)) return;
        if (!sees("x*", sign)) return;
        const size_t base = past(" ", sign + 1);
        const size_t caret = past(" ", past_digits(base));
        if (sees_text("1e", base)) {
            take_exponent(base + 2, "e", text);
        } else if (sees("^", caret) && caret > base) {
            take_exponent(past(" ", caret + 1), "x" + text_.substr(at_ + base, past_digits(base) - base) + "^", text);
        }
    }

    void take_unit(PostToken& token) {
        constexpr auto spaced_units =
            std::to_array<std::string_view>({"i",  "j",         "x",        "times",   "k",       "m",      "b",
                                             "bn", "hundred",   "thousand", "googol",  "percent", "gb",     "mb",
                                             "px", "doublings", "octaves",  "decades", "digits",  "orders", "powers"});
        const size_t start = past(" *", 0);
        const size_t after = past_letters(start);
        if (sees("%")) token.unit = take(1);
        if (after == start) return;
        const std::string unit = text_.substr(at_ + start, after - start);
        if (start > 0) {
            // The letter may be the next label, as in "y = 0.1 x = 0.3", or the pronoun.
            const size_t next = past(" ", after);
            const bool is_label = sees(":='", next) || sees_number(sees("+-", next) ? next + 1 : next);
            if (is_label || (std::ranges::count(spaced_units, unit) == 0 && !unit.ends_with("illion"))) return;
        }
        take(after);
        token.unit = unit == "j" ? "i" : unit == "times" ? "x" : unit;
    }

    std::string text_;
    Links links_;
    size_t at_ = 0;
    int line_ = 1;
};

}  // namespace

size_t PostToken::places() const {
    const size_t point = text.find_first_of(".,");
    return point == std::string::npos ? 0 : std::min(text.find_first_of("ex^", point), text.size()) - point - 1;
}

std::vector<PostToken> tokens_of_post(std::string_view text, Links links) { return PostScanner(text, links).scan(); }

}  // namespace hadal
