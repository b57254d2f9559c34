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

// The view of the formula's whole set: the library's if it has this text in the same plane, and otherwise home_view's.
View library_home(const Formula& formula);

}  // namespace hadal
