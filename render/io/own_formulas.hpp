// The formulas that the user has saved: a folder with one scene file a formula.
#pragma once

#include <filesystem>

#include "render/io/scene/formula_library.hpp"

namespace hadal {

struct OwnFormula : LibraryFormula {
    std::filesystem::path file;
    bool operator==(const OwnFormula&) const = default;
};

struct OwnFormulas {
    std::vector<OwnFormula> formulas;  // by file name; none has the name of another, of the library's or of a family
    std::vector<std::string> faults;   // for each file that could not be read, its path and the cause
};

inline std::filesystem::path formula_folder(const std::filesystem::path& user_data) { return user_data / "formulas"; }

// A folder that does not exist holds none. No file is changed.
OwnFormulas read_own_formulas(const std::filesystem::path& folder);

// Keeps the scene's typed formula, with its parameters, seed and Look, at its home view. Writes a new file, whole or
// not at all, and never in place of another. A name that is taken gets a number. Throws std::runtime_error with the
// cause.
OwnFormula save_own_formula(const std::filesystem::path& folder, const std::string& name, Scene scene);

}  // namespace hadal
