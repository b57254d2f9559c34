// A formula's perturbed form, derived from its graph: the instructions for a sample's offsets, and what they need of
// the reference orbit.
#pragma once

#include "render/formula/offsets/normal_form.hpp"
#include "render/formula/offsets/offset_interpreter.hpp"
#include "render/formula/offsets/offset_rules.hpp"

namespace hadal {

// The derivatives of a value along an input's real and imaginary axes.
struct PartialNodes {
    NodeId along_x = 0;
    NodeId along_y = 0;
};

struct OffsetProgram {
    // Throws InputError if the formula is too large.
    OffsetProgram(const Graph& formula, bool julia, StartKind start_kind);

    NormalForm form;  // with all the nodes that the members below name
    ReferenceValues values;
    // For each variable: those of its next value by each variable and last by the point, and of its start by the point.
    std::vector<std::vector<PartialNodes>> jacobian;
    std::vector<PartialNodes> start_slopes;
    std::vector<Instruction> code;
    OffsetLayout layout;
    int registers = 0;  // that the code uses
};

}  // namespace hadal
