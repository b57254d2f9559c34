#include "render/deep/quadratic_table.hpp"

#include "render/math/float_pair.hpp"

namespace hadal {
namespace {

template <class Real>
Jump<Real> jump_of(const Series& series, WideComplex<double> z) {
    Jump<Real> jump{narrowed<Real>(z.mantissa),
                    narrowed<Real>(series.beta.mantissa),
                    narrowed<Real>(series.slope.mantissa),
                    {},
                    z.exponent,
                    series.beta.exponent,
                    series.slope.exponent,
                    series.inverse_radius.exponent};
    series.write(&jump.coefficients[0]);
    return jump;
}

}  // namespace

QuadraticTable::QuadraticTable(const Orbit& orbit, const BuildControl& control)
    : orbit_(orbit),
      control_(control),
      tree_(quadratic_tree(orbit, orbit.last(), control)),
      series_(series_of(tree_, orbit, control)) {}

std::vector<PeriodCandidate> QuadraticTable::periods() const {
    std::vector<PeriodCandidate> periods;
    for (auto i = static_cast<uint32_t>(tree_.segments.size() - 1); i != OrbitSegment::none;
         i = tree_.segments[i].left) {
        const OrbitSegment& segment = tree_.segments[i];
        const uint32_t steps = orbit_.steps_to(segment.length);
        periods.push_back({series_[i], joined(orbit_.wide(segment.length)), steps, segment.node,
                           static_cast<double>(steps) / segment.length});
    }
    return periods;
}

template <class Real>
void QuadraticTable::write(const QuadraticArrays<Real>& arrays, uint32_t first_node, uint32_t first_point) const {
    const auto put = [&](uint32_t node, const JumpNode& value, const Series& series, uint32_t orbit_index) {
        arrays.nodes[first_node + node] = value;
        arrays.jumps[first_node + node] = jump_of<Real>(series, joined(orbit_.wide(orbit_index)));
        arrays.orbit_indices[first_node + node] = first_point + orbit_index;
    };
    for_each_index(0, tree_.segments.size(), control_, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const OrbitSegment& segment = tree_.segments[i];
            const JumpNode node{series_[i].max_u_exponent(), series_[i].max_c_exponent(),
                                orbit_.steps_to(segment.first + segment.length) - orbit_.steps_to(segment.first),
                                first_node + segment.node + segment.size};
            put(segment.node, node, series_[i], segment.first);
        }
    });
    put(node_count() - 1, {}, {}, point_count() - 1);
    for_each_index(0, point_count(), control_, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) arrays.points[first_point + i] = {narrowed<Real>(orbit_.plain(i))};
    });
}

template void QuadraticTable::write(const QuadraticArrays<float>&, uint32_t, uint32_t) const;
template void QuadraticTable::write(const QuadraticArrays<double>&, uint32_t, uint32_t) const;
template void QuadraticTable::write(const QuadraticArrays<FloatPair>&, uint32_t, uint32_t) const;

}  // namespace hadal
