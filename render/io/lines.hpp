// Text files as people save and paste them, cut into lines and words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/io/text.hpp"

namespace hadal {

constexpr size_t max_lines = 1'000'000;  // that are not blank

std::string replaced(std::string_view text, std::string_view from, std::string_view to);
// Undoes what editors, web pages and chats add to a text, and keeps its line numbers. A code fence becomes a # line.
std::string tidied(std::string_view text);
// DOS programs left anything after an end mark, or zeros after the text.
std::string_view without_dos_padding(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view edge = " \t");
// The parts between any of the `separators`, without empty ones. Throws InputError if there are over a million.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

struct Line {
    int number = 0;
    std::string text;  // trimmed, and not empty

    // Calls `action`, and puts the line's number before the message of an InputError from it.
    template <class Action>
    auto read(const Action& action) const {
        return with_context("line " + std::to_string(number), action);
    }
};

// Leaves out blank lines and code fences. Throws InputError if there are too many.
std::vector<Line> lines_of(std::string_view text);

}  // namespace hadal
