#include "render/plan/typed/needs_offsets.hpp"

#include <algorithm>
#include <utility>

#include "render/formula/program.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/plan/typed/view_inputs.hpp"

namespace hadal {

// Passing a critical point narrows the spacing, and so may the formula's own scale. So this follows the picture's
// middle and its corners until they have spread, and looks at how close they come on the way.
bool needs_offsets(const Patch& patch) {
    constexpr int most_steps = 512;
    constexpr int last_steps = 8;  // in which an orbit that converges comes close to the others at no loss
    const TypedFormula& typed = *patch.formula.typed;
    const double spacing = sample_spacing(patch.view, patch.picture).plain();
    if (spacing > 0x1p-10) return false;
    if (!resolves_samples(patch, RealTraits<double>::digits)) return !typed.why_not_deep();

    const std::vector<Vec2> constants = typed.program().constants(typed.parameters(), view_inputs(patch));
    const HostMachine machine = typed.program().machine(constants);
    const double reach = radius_in_samples(patch.view, patch.picture);
    const std::array<Vec2, 5> directions{{{}, {0.8, 0.6}, {-0.6, 0.8}, {-0.8, -0.6}, {0.6, -0.8}}};
    std::array<Registers<double>, directions.size()> orbits;
    for (size_t i = 0; i < orbits.size(); ++i) {
        const Vec2 point = plain(patch.view.center) + directions[i] * (reach * spacing);
        const Vec2 c = patch.formula.julia ? plain(*patch.formula.julia) : point;
        machine.begin(orbits[i], c, patch.formula.julia ? &point : nullptr);
        machine.prepare(orbits[i], c);
    }
    double last_spread = taxicab(orbits[1][0] - orbits[0][0]);
    for (int n = 0, close_steps = 0; n < most_steps; ++n) {
        double spread = 0;
        for (Registers<double>& orbit : orbits) {
            if (!machine.step(orbit)) return false;
            spread = std::max(spread, taxicab(orbit[0] - orbits[0][0]));
        }
        const double size = taxicab(orbits[0][0]);
        if (spread > 0x1p-4 * std::max(size, 1.0)) return false;
        const bool is_narrow = spacing < 0x1p-20 && spread < 0x1p-43 * reach * size;
        const bool has_collapsed = spread < 0x1p-12 * std::exchange(last_spread, spread) && spread < 0x1p-22 * size;
        if ((close_steps != 0 || is_narrow || has_collapsed) && ++close_steps > last_steps)
            return !typed.why_not_deep();
    }
    return false;
}

}  // namespace hadal
