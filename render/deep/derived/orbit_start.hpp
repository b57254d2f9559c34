// How an orbit of a formula in normal form begins, in high precision: for references and for the finder.
#pragma once

#include <span>

#include "render/deep/derived/big_evaluator.hpp"
#include "render/deep/orbit.hpp"
#include "render/formula/offsets/normal_form.hpp"
#include "render/formula/program.hpp"

namespace hadal {

// For a formula that reads nothing of the view but the iteration limit.
ViewInputs limit_alone(uint64_t limit);

// The values of the formula's own parameters, then the seed, and the start that `machine` gives the samples at `point`.
std::vector<ComplexDecimal> normal_form_parameters(const std::vector<Parameter>& own, const std::optional<Point>& seed,
                                                   const HostMachine& machine, Vec2 point);

// Sets the leaves but the variables, and computes the nodes that read no variable. `values` has this many bits, and
// computes the form's newton_move. With a `control` it may throw Cancelled.
void begin_orbit(BigEvaluator& values, int bits, const NormalForm& form, std::span<const ComplexDecimal> parameters,
                 std::span<const Vec2> view, const BigComplex& point, const BuildControl* control = nullptr);

}  // namespace hadal
