// The words and signs of Hadal's own formula language.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hadal::typed_language {

enum class Kind : uint8_t { number, superscript, name, keyword, sign, finish };

struct Token {
    Kind kind;
    std::string text;  // in its one plain spelling: "-" for a Unicode minus, "sin" for "Sin", "2" for "²"
    size_t first;
    size_t end;

    [[nodiscard]] bool is(std::string_view plain) const { return text == plain; }
};

// Those of one kind of text, beside the keywords that all have.
using Keywords = std::span<const std::string_view>;

// Ends with a Kind::finish. A line end is a "\n", unless its line is plainly unfinished. Throws FormulaError.
std::vector<Token> tokens_of(std::string_view text, Keywords own_keywords);

[[noreturn]] void refuse(const Token& token, const std::string& reason);

}  // namespace hadal::typed_language
