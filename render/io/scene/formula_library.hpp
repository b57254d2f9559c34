// The typed formulas that ship with the program.
#pragma once

#include "render/scene/scene.hpp"

namespace hadal {

struct LibraryFormula {
    std::string name;  // never that of a built-in family
    Scene scene;       // at its home view, in its own Look
    bool operator==(const LibraryFormula&) const = default;
};

const std::vector<LibraryFormula>& formula_library();

// The one with this text, in the same plane; or null.
const LibraryFormula* find_in_library(const Formula& formula);

// The view of the formula's whole set: the library's if it is found there, and otherwise home_view's.
View library_home(const Formula& formula);

}  // namespace hadal
