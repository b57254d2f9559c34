#include "render/deep/finder/critical_probe.hpp"

#include <algorithm>

namespace hadal {
namespace {

constexpr int most_probe_rounds = 16;
constexpr int secant_log2 = -4;  // of Newton's move, so that both points lie on one ray from w
constexpr int beside_log2 = -32;
constexpr double least_power = 1.05;
constexpr double most_power = 65;

std::vector<NodeId> probed_nodes(const OrbitGraph& graph) {
    return nodes_of(std::array{graph.bends, AllPartials{graph.jacobian[0][0]}});
}

void scale_by_two(BigComplex& z, int exponent) {
    mpfr_mul_2si(z.x.get(), z.x.get(), exponent, MPFR_RNDN);
    mpfr_mul_2si(z.y.get(), z.y.get(), exponent, MPFR_RNDN);
}

}  // namespace

CriticalProbe::CriticalProbe(PointOrbit& orbit)
    : orbit_(orbit),
      graph_(orbit.graph()),
      values_(graph_.form.graph, probed_nodes(graph_), orbit.bits()),
      critical_point_(orbit.bits()),
      beside_(orbit.bits()),
      move_(orbit.bits()),
      multiplicity_(orbit.bits()),
      bend_(orbit.bits()),
      approach_(orbit.bits()) {
    orbit.copy_leaves(values_);
    values_.compute_fixed();
}

void CriticalProbe::evaluate(const BigComplex& z) {
    values_[graph_.variables[0]].assign(z);
    values_.compute_varying();
    bend_.along_x.assign(values_[graph_.bends[0].along_x]);
    graph_.is_holomorphic ? bend_.keep_angles() : bend_.along_y.assign(values_[graph_.bends[0].along_y]);
}

bool CriticalProbe::newton_move(const BigComplex& z, BigComplex& move) {
    evaluate(z);
    move.assign(values_[graph_.jacobian[0][0].along_x]);
    return BigEvaluator::rounded(move).mantissa == Vec2{} || bend_.solve(move);
}

// From move_, which is Newton's at `z`.
bool CriticalProbe::find_multiplicity(const BigComplex& z) {
    beside_.assign(move_);
    scale_by_two(beside_, secant_log2);
    beside_.scale_and_add(-1, 0);
    beside_.add(z);
    if (!newton_move(beside_, multiplicity_)) return false;
    multiplicity_.subtract(move_);
    multiplicity_.invert();
    multiplicity_.multiply(move_);
    multiplicity_.scale_and_add(-1, 0);
    scale_by_two(multiplicity_, secant_log2);
    const double power = 1 + clamped(BigEvaluator::rounded(multiplicity_)).x;
    if (!(power > least_power && power < most_power)) return false;
    power_ = power;
    return true;
}

// Far from w the multiplicity means nothing, so it is used only once two rounds agree on it. What is left of the error
// is about the square of z - w, which is all that Newton's method on the point needs.
bool CriticalProbe::find_critical_point() {
    critical_point_.assign(orbit_.z());
    int first_exponent = 0;
    for (int round = 0; round < most_probe_rounds; ++round) {
        if (!newton_move(critical_point_, move_)) return false;
        const int exponent = BigEvaluator::rounded(move_).exponent;
        if (round == 0) first_exponent = std::min(exponent, 0);
        if (exponent == zero_exponent || exponent < first_exponent - 20) {
            critical_point_.subtract(move_);
            return true;
        }
        const double before = power_;
        const bool agrees = find_multiplicity(critical_point_) && round > 0 && std::abs(power_ / before - 1) < 0.02;
        if (agrees) move_.multiply(multiplicity_);
        critical_point_.subtract(move_);
        if (agrees && exponent < -10) return true;
    }
    return false;
}

bool CriticalProbe::aim() {
    orbit_.copy_leaves(values_);
    evaluate(orbit_.z());
    orbit_.chain(graph_.bends, values_, approach_);
    if (!bend_.solve(approach_.along_x) || !bend_.solve(approach_.along_y) || !find_critical_point()) return false;
    move_.assign(critical_point_);
    move_.subtract(orbit_.z());
    return approach_.solve(move_);
}

void CriticalProbe::evaluate_beside(Vec2 direction) {
    beside_.x.assign(WideDouble(direction.x, beside_log2));
    beside_.y.assign(WideDouble(direction.y, beside_log2));
    beside_.add(critical_point_);
    evaluate(beside_);
}

std::optional<LocalForm> CriticalProbe::local_form() {
    const PartialNodes slopes = graph_.jacobian[0][0];
    LocalForm form;
    constexpr int directions = 7;
    for (int i = 0; i < directions && !graph_.is_holomorphic; ++i) {
        const double angle = 0.1 + 0.9 * i;
        evaluate_beside({std::cos(angle), std::sin(angle)});
        const Mat2 slope = map_of(values_.rounded(slopes.along_x), values_.rounded(slopes.along_y)).mantissa;
        const int handedness = determinant(slope) < 0 ? -1 : 1;
        form.handedness = i == 0 || handedness == form.handedness ? handedness : 0;
    }

    evaluate_beside({1, 0x1p-30});  // off the axis, where there may be a fold
    const WideValue slope = values_.rounded(slopes.along_x);
    BigComplex z(orbit_.bits());
    z.assign(beside_);
    if (!newton_move(z, move_) || !find_multiplicity(z)) return std::nullopt;
    form.power = std::round(power_ * 1e6) / 1e6;
    form.coefficient = (slope * (wide_exp2(-beside_log2 * (form.power - 1)) * (1 / form.power))).normalized();
    return form;
}

WideValue CriticalProbe::slope_change() {
    orbit_.copy_leaves(values_);
    evaluate(orbit_.z());
    orbit_.chain(graph_.bends, values_, bend_);
    const WideValue slope = values_.rounded(graph_.jacobian[0][0].along_x);
    const auto [m, exponent] = bend_.rounded();
    const Vec2 change = Mat2{m.xx, m.yx, m.xy, m.yy} * slope.mantissa * (1 / norm(slope.mantissa));
    return WideValue{change, exponent - slope.exponent}.normalized();
}

}  // namespace hadal
