#include "render/io/fractint/entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/lines.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

int line_ends_in(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

std::string without_entry_comments(std::string_view text) {
    std::string kept;
    bool in_comment = false;
    for (const char c : text) {
        if (c == '\n') {
            while (kept.ends_with(' ') || kept.ends_with('\t')) kept.pop_back();
        }
        in_comment = c != '\n' && (in_comment || c == ';');
        if (!in_comment) kept += c;
    }
    return kept;
}

// The last line of the text before a '{'. Its first word is the entry's name.
std::string_view entry_heading(std::string_view before) {
    before = trimmed(before, entry_blanks);
    return trimmed(before.substr(before.rfind('\n') + 1), entry_blanks);
}

}  // namespace

std::vector<FractintEntry> fractint_entries(std::string_view file_text) {
    const std::string text = without_entry_comments(tidied(file_text));
    std::vector<FractintEntry> entries;
    std::string_view rest = text;
    int line = 1;
    const auto skip = [&](size_t bytes) {
        line += line_ends_in(rest.substr(0, bytes));
        rest.remove_prefix(std::min(bytes, rest.size()));
    };
    for (size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::string_view before = rest.substr(0, open);
        const std::string_view heading = entry_heading(before);
        const std::string name(heading.substr(0, heading.find_first_of(" \t([")));
        // A brace that begins a line belongs to a name above it, but not to a sentence.
        const bool begins_line = trimmed(before, " \t").ends_with('\n');
        const std::string_view after_name = trimmed(heading.substr(name.size()));
        const bool is_named = !name.empty() && (!begins_line || after_name.empty() || after_name.starts_with('('));
        skip(open + 1);
        skip(rest.find_first_not_of(entry_blanks));

        // A second '{' begins the next entry.
        const std::string_view body = rest.substr(0, rest.find_first_of("{}"));
        const bool is_closed = rest.substr(body.size()).starts_with('}');
        if (is_named && lower_case(name) != "comment") {
            if (entries.size() == max_lines) throw InputError(fmt::format("it has over {} entries", max_lines));
            entries.push_back({name, is_closed ? std::string(trimmed(body, entry_blanks)) : "", line, is_closed});
        }
        if (is_closed) skip(body.size() + 1);
    }
    return entries;
}

TypedFormula formula_of(const FractintEntry& entry) {
    const std::string context = "formula " + in_quotes(entry.name);
    if (!entry.is_closed) throw InputError(fmt::format("{}, line {}: its '}}' is missing", context, entry.line));
    try {
        return TypedFormula(entry.body, Language::fractint);
    } catch (const FormulaError& error) {
        const int line = entry.line + line_ends_in(std::string_view(entry.body).substr(0, error.first));
        throw InputError(fmt::format("{}, line {}: {}", context, line, error.what()));
    }
}

}  // namespace hadal
