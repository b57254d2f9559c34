#include "render/deep/orbit_path.hpp"

#include <deque>

#include "render/deep/finder/point_orbit.hpp"

namespace hadal {

namespace {

// `step` moves z on, and says whether the orbit goes on.
template <class StepOn>
OrbitPath follow_path(Vec2 z, uint64_t limit, BuildControl& control, const StepOn& step) {
    OrbitPath path{{z}, {}};
    std::deque<Vec2> tail;
    for (; path.steps < limit && !path.escaped; ++path.steps) {
        control.check();
        path.escaped = !step(z);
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

// As the samples of a formula that has no deep zoom are.
OrbitPath trace_in_doubles(const Formula& formula, Vec2 point, uint64_t limit, BuildControl& control,
                           const ViewInputs& view) {
    const std::vector<Vec2> constants = formula.typed->program().constants(formula.typed->parameters(), view);
    const HostMachine machine = formula.typed->program().machine(constants);
    const Vec2 c = formula.julia ? plain(*formula.julia) : point;
    Registers<double> registers;
    machine.begin(registers, c, formula.julia ? &point : nullptr);
    machine.prepare(registers, c);
    return follow_path(registers[0], limit, control, [&](Vec2& z) {
        const bool goes_on = machine.step(registers);
        z = registers[0];
        return goes_on;
    });
}

}  // namespace

OrbitPath trace_orbit(const Formula& formula, const Point& point, WideDouble spacing, uint64_t limit,
                      BuildControl& control, const ViewInputs& view) {
    if (is_interpreted(formula) && formula.typed->why_not_deep())
        return trace_in_doubles(formula, plain(point), limit, control, view);
    const OrbitGraph graph(formula, view, OrbitGraph::Z::as_written);
    const int bits = 64 + graph.bits_to_resolve(spacing);
    BigComplex big_point(bits);
    assign_point(big_point, point);
    PointOrbit orbit(graph, big_point, {bits});
    return follow_path(orbit.plain_z(), limit, control, [&](Vec2& z) {
        const bool goes_on = orbit.goes_on();
        orbit.advance();
        z = orbit.plain_z();
        return goes_on;
    });
}

}  // namespace hadal
