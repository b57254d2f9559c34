// The front ends: text to a graph. See docs/formulas.md. They throw FormulaError.
#pragma once

#include "render/formula/colouring/colouring_graph.hpp"
#include "render/formula/graph.hpp"

namespace hadal {

// Hadal's own language.
Graph parse_typed(std::string_view text);

// A colouring in that language; see docs/colourings.md.
ColouringGraph parse_colouring(std::string_view text);

// What stands between the braces of an entry in one of Fractint's .frm files. Of fn1 to fn4, those that are
// not among `functions` have their usual meaning.
Graph parse_fractint(std::string_view body, const std::vector<FunctionChoice>& functions = {});
// What the formula would do in Fractint and its graph does not, as for SceneFile::left_out.
std::vector<std::string> left_out_of_fractint(std::string_view body);

}  // namespace hadal
