#include "render/deep/orbit_path.hpp"

#include <algorithm>
#include <deque>

#include "render/deep/finder/point_orbit.hpp"

namespace hadal {

namespace {

constexpr size_t most_remembered = size_t{1} << 19U;  // points; a quarter of that is the longest period that is found

// The period with which `points` end, or 0. It goes by the returns of the point nearest to 0, relative to that point's
// size, since a deep minibrot's cycle differs from those of lower periods only there.
uint64_t final_period(const std::deque<Vec2>& points) {
    constexpr double settled = 1e-9;
    constexpr double alike = 1e-5;
    const size_t longest = points.size() / 4;
    size_t nearest = points.size() - 1 - longest;
    for (size_t i = nearest; i < points.size(); ++i) {
        if (length(points[i]) <= length(points[nearest])) nearest = i;
    }
    const auto returns = [&](size_t steps, double tolerance) {
        return length(points[nearest - steps] - points[nearest]) <= tolerance * length(points[nearest]);
    };
    const auto ends_twice_alike = [&](size_t steps) {
        for (size_t i = points.size() - steps; i < points.size(); ++i) {
            if (length(points[i] - points[i - steps]) > alike * (1 + length(points[i]))) return false;
        }
        return true;
    };
    size_t steps = 1;
    while (steps <= longest && !(returns(steps, settled) && ends_twice_alike(steps))) ++steps;
    if (steps > longest) return 0;
    // An orbit that spirals in comes closer to itself after a whole turn, which takes several periods.
    size_t period = 1;
    while (steps % period != 0 || !returns(period, alike)) ++period;
    return period;
}

// `step` moves z on, and says whether the orbit goes on.
template <class StepOn>
OrbitPath follow_path(Vec2 z, uint64_t limit, BuildControl& control, const StepOn& step) {
    OrbitPath path{{z}, {}};
    std::deque<Vec2> last{z};
    size_t past_head = 0;
    for (; path.steps < limit && !path.escaped; ++path.steps) {
        control.check();
        path.escaped = !step(z);
        if (!is_finite(z)) continue;
        last.push_back(z);
        if (last.size() > most_remembered) last.pop_front();
        if (path.head.size() < OrbitPath::kept) {
            path.head.push_back(z);
        } else {
            ++past_head;
        }
    }
    path.tail.assign(last.end() - static_cast<ptrdiff_t>(std::min(past_head, OrbitPath::kept)), last.end());
    if (!path.escaped) path.period = final_period(last);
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
