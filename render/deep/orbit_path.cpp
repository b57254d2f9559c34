#include "render/deep/orbit_path.hpp"

#include <algorithm>
#include <deque>

#include "render/deep/cycle_stepper.hpp"
#include "render/formula/program.hpp"

namespace hadal {

namespace {

// `step` moves z on, and says whether the orbit goes on.
template <class StepOn>
OrbitPath follow_path(Vec2 z, bool escaped, uint64_t limit, BuildControl& control, const StepOn& step) {
    OrbitPath path{{z}, {}, 0, escaped};
    std::deque<Vec2> tail;
    for (; path.steps < limit && !path.escaped; ++path.steps) {
        control.check();
        path.escaped = !step(z, path.steps);
        if (!is_finite(z)) continue;
        if (path.head.size() < OrbitPath::kept) {
            path.head.push_back(z);
        } else {
            tail.push_back(z);
            if (tail.size() > OrbitPath::kept) tail.pop_front();
        }
    }
    path.tail.assign(tail.begin(), tail.end());
    return path;
}

OrbitPath trace_interpreted(const Formula& formula, Vec2 point, uint64_t limit, BuildControl& control,
                            const ViewInputs& view) {
    const std::vector<Vec2> constants = formula.typed->program().constants(formula.typed->parameters(), view);
    const HostMachine machine = formula.typed->program().machine(constants);
    const Vec2 c = formula.julia ? plain(*formula.julia) : point;
    Registers<double> registers;
    machine.begin(registers, c, formula.julia ? &point : nullptr);
    machine.prepare(registers, c);
    return follow_path(registers[0], false, limit, control, [&](Vec2& z, uint64_t /*steps*/) {
        const bool goes_on = machine.step(registers);
        z = registers[0];
        return goes_on;
    });
}

}  // namespace

OrbitPath trace_orbit(const Formula& formula, const Point& point, WideDouble spacing, uint64_t limit,
                      BuildControl& control, const ViewInputs& view) {
    if (is_interpreted(formula)) return trace_interpreted(formula, plain(point), limit, control, view);
    constexpr double escape_radius = 256;
    const Point start = formula.julia ? point : Point{};
    const Point c = formula.julia.value_or(point);
    const OrbitSpec spec{formula, start, c, 0, !formula.julia, {}, {}, limit};
    // Near 0 a step raises the distance between neighbours to its power, and in a Julia set no c holds them apart.
    const int squeeze = formula.julia ? std::ranges::max(formula.steps, {}, &Step::power).power : 1;
    const int bits = 64 + squeeze * std::max(0, -spacing.exponent);

    CycleStepper stepper(spec);
    return follow_path(plain(start), length(plain(start)) > escape_radius, limit, control,
                       [&](Vec2& z, uint64_t steps) {
                           z = joined(stepper.step(steps % formula.steps.size(), bits)).plain();
                           return !(length(z) > escape_radius);
                       });
}

}  // namespace hadal
