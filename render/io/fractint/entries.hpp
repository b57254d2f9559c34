// Fractint's files are lists of entries of the form `Name(symmetry) { body }`. See docs/fractint.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/formula/typed_formula.hpp"

namespace hadal {

// Ctrl+Z is left in the middle where DOS files were joined.
constexpr std::string_view entry_blanks = " \t\n\f\x1a";

struct FractintEntry {
    std::string name;
    std::string body;       // without comments, which may be in any encoding
    int line = 0;           // of the file, on which the body begins
    bool is_closed = true;  // false if its '}' is missing
};

// In the file's order. Comment blocks and the text between entries are left out.
std::vector<FractintEntry> fractint_entries(std::string_view file_text);

// Throws InputError, with the entry's name and the line of its file.
TypedFormula formula_of(const FractintEntry& entry);

}  // namespace hadal
