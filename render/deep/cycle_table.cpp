#include "render/deep/cycle_table.hpp"

#include "render/math/float_pair.hpp"

namespace hadal {
namespace {

using Map = CycleTable::Map;

Map stepped(const Map& x, const Linearized& step) {
    return {step.slope * x.slope, step.slope * x.drift + wide_identity(), step.gain * x.gain,
            x.u_weight + x.gain * step.weight, x.c_weight + largest_gain(x.drift) * step.weight};
}

Map composed(const Map& x, const Map& y) {
    return {y.slope * x.slope, y.slope * x.drift + y.drift, y.gain * x.gain, x.u_weight + x.gain * y.u_weight,
            x.c_weight + largest_gain(x.drift) * y.u_weight + y.c_weight};
}

// The largest exponent of a number whose modulus times `weight` stays under a half.
int most_exponent(WideDouble weight) { return weight.mantissa == 0 ? -zero_exponent : -weight.exponent - 3; }

template <class Real>
Wide<Real> narrowed(WideDouble a) {
    return Wide<Real>(Real(a.mantissa), a.exponent);
}

template <class Real>
Matrix<Wide<Real>> narrowed(const WideMat2& m) {
    return {narrowed<Real>(m.xx), narrowed<Real>(m.xy), narrowed<Real>(m.yx), narrowed<Real>(m.yy)};
}

}  // namespace

CycleTable::CycleTable(const Orbit& orbit, const Formula& formula, size_t phase, const BuildControl& control)
    : orbit_(orbit), control_(control), phase_(phase), phases_(formula.steps.size()), tree_(orbit, control) {
    const auto step_at = [&](size_t i) {
        return linearized(formula.steps[(phase + i) % formula.steps.size()], orbit.wide(i));
    };
    const auto leaf = [&](const Leg& leg) {
        Map map;
        for (size_t i = leg.first + 1; i < leg.first + leg.steps; ++i) map = stepped(map, step_at(i));
        return map;
    };
    const auto join = [&](const Map& x, const Map& y, const Leg& right) {
        return composed(stepped(x, step_at(right.first)), y);
    };
    maps_ = tree_.fold<Map>(control, leaf, join);
}

template <class Real>
void CycleTable::write(const CycleArrays<Real>& arrays, uint32_t first_gate, uint32_t first_point) const {
    CyclePoint<Real>* points = arrays.points + first_point;
    for_each_index(0, point_count(), control_, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const WideVec2 z = orbit_.wide(i);
            points[i] = {{narrowed<Real>(z.x), narrowed<Real>(z.y)},
                         CyclePoint<Real>::no_gate,
                         static_cast<uint32_t>((phase_ + i) % phases_)};
        }
    });
    points[orbit_.last()].gate = CyclePoint<Real>::orbit_end;
    // A later leg that begins at the same point is longer.
    for (size_t i = 0; i < tree_.legs.size(); ++i) {
        control_.check();
        const Leg& leg = tree_.legs[i];
        const Map& map = maps_[i];
        const uint32_t gate = first_gate + leg.gate;
        arrays.gates[gate] = {most_exponent(map.u_weight), most_exponent(map.c_weight), leg.steps, gate + leg.size};
        arrays.jumps[gate] = {narrowed<Real>(map.slope), narrowed<Real>(map.drift)};
        points[leg.first].gate = gate;
    }
}

template void CycleTable::write(const CycleArrays<float>&, uint32_t, uint32_t) const;
template void CycleTable::write(const CycleArrays<double>&, uint32_t, uint32_t) const;
template void CycleTable::write(const CycleArrays<FloatPair>&, uint32_t, uint32_t) const;

}  // namespace hadal
