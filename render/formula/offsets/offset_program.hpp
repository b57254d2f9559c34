// A formula's perturbed form, derived from its graph: the instructions for a sample's offsets, and what they need of
// the reference orbit.
#pragma once

#include <deque>
#include <span>

#include "render/formula/offsets/normal_form.hpp"
#include "render/formula/offsets/offset_interpreter.hpp"
#include "render/formula/offsets/offset_rules.hpp"

namespace hadal {

// The derivatives of a value along an input's real and imaginary axes.
struct PartialNodes {
    NodeId along_x = 0;
    NodeId along_y = 0;
};

struct OffsetCode {
    std::vector<Instruction> instructions;
    OffsetLayout layout;
};

struct OffsetProgram {
    // Throws InputError if the formula is too large. A holomorphic step `needs_crosses` in a cycle with others that are
    // not.
    OffsetProgram(const Graph& formula, bool julia, StartKind start_kind, bool needs_crosses = false);

    // True if it fits the TypedShape of few variables.
    [[nodiscard]] bool is_small() const;

    NormalForm form;  // with all the nodes that the members below name
    ReferenceValues values;
    // For each variable: those of its next value by each variable and last by the point, and of its start by the point.
    std::vector<std::vector<PartialNodes>> jacobian;
    std::vector<PartialNodes> start_slopes;
    std::vector<bool> measures_norm;  // for each criterion
    OffsetCode plain;
    std::optional<OffsetCode> tangent;  // with the same offsets and the same table, if it fits the same shape
};

// The programs of steps that are taken in turn, as one code. A typed formula has one step.
struct OffsetCycle {
    // The first step's start is the formula's.
    OffsetCycle(std::span<const Graph> steps, bool julia, StartKind start_kind);

    std::deque<OffsetProgram> phases;
    OffsetCode plain;  // with one routine for phases that are alike
    std::optional<OffsetCode> tangent;
};

}  // namespace hadal
