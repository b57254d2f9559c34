#include "render/scene/formula.hpp"

#include <algorithm>

namespace hadal {

void set_typed(Formula& formula, TypedFormula typed) {
    formula.steps = {step_of(families.front(), typed.plain_power().value_or(min_power))};
    formula.typed = std::move(typed);
}

// An orbit that goes on while some measure stays below a constant ends by rising. Of any other test nothing is assumed.
bool may_converge(const Formula& formula) {
    if (!is_interpreted(formula)) return false;
    const Graph& graph = formula.typed->graph();
    const auto is_zero = [&](NodeId id) {
        return graph.value_of(id) != nullptr && *graph.value_of(id) == ComplexDecimal{};
    };
    Node test = graph.nodes()[graph.goes_on];
    const bool negated =
        test.op == Op::select && is_zero(test.operands[1]) && graph.value_of(test.operands[2]) != nullptr;
    if (negated) test = graph.nodes()[test.operands[0]];
    const bool compares = test.op == Op::less || test.op == Op::less_equal;
    return !compares || graph.value_of(test.operands[negated ? 0 : 1]) == nullptr;
}

Formula without_seed(const Formula& formula) { return {formula.steps, std::nullopt, formula.typed}; }

const Family* family_of(const Step& step) {
    const auto* found = std::ranges::find_if(families, [&](const Family& f) { return step_of(f, step.power) == step; });
    return found == families.end() ? nullptr : found;
}

const Family* sole_family(const std::vector<Step>& steps) {
    return steps.size() == 1 ? family_of(steps.front()) : nullptr;
}

bool is_quadratic(const Formula& formula) {
    return !is_interpreted(formula) &&
           std::ranges::all_of(formula.steps, [](const Step& step) { return step == Step{}; });
}

bool is_multibrot(const Formula& formula) {
    const Step& first = formula.steps.front();
    return !is_interpreted(formula) && !formula.julia && first.before == Fold{} && first.after == Fold{} &&
           std::ranges::all_of(formula.steps, [&](const Step& step) { return step == first; });
}

bool is_conformal(const std::vector<Step>& steps) {
    return std::ranges::all_of(steps, [](const Step& step) { return step.before == Fold{} && step.after == Fold{}; });
}

bool is_dynamical_plane(const Formula& formula) {
    return formula.julia || (is_interpreted(formula) && !formula.typed->steps_read(Op::c));
}

double degree(const Formula& formula) {
    double sum = 0;
    for (const Step& step : formula.steps) sum += std::log2(step.power);
    return std::exp2(sum / static_cast<double>(formula.steps.size()));
}

}  // namespace hadal
