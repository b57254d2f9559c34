#include "render/deep/finder/linear_map.hpp"

#include <algorithm>
#include <numbers>

#include "render/deep/derived/big_evaluator.hpp"

namespace hadal {
namespace {

void set_cross_product(BigFloat& result, const BigComplex& a, const BigComplex& b) {
    mpfr_fmms(result.get(), a.x.get(), b.y.get(), a.y.get(), b.x.get(), MPFR_RNDN);
}

}  // namespace

WideMap map_of(WideValue along_x, WideValue along_y) {
    const int top = std::max(along_x.exponent, along_y.exponent);
    const Vec2 left = along_x.at(top);
    const Vec2 right = along_y.at(top);
    return {{left.x, right.x, left.y, right.y}, top};
}

WideMap operator*(const WideMap& a, const WideMap& b) {
    const auto& [xx, xy, yx, yy] = b.mantissa;
    return map_of(a * WideValue{{xx, yx}, b.exponent}, a * WideValue{{xy, yy}, b.exponent});
}

// The matrix is a turn plus a mirroring. It lengthens most where the two agree, into the mean of their directions.
Stretch stretch_of(const Mat2& shape) {
    const double factor = largest_gain(shape);
    if (factor < 1.001 || !std::isfinite(factor)) return {};
    const double turn = std::atan2(shape.yx - shape.xy, shape.xx + shape.yy);
    const double mirroring = std::atan2(shape.yx + shape.xy, shape.xx - shape.yy);
    return turned_back({std::min(factor, max_stretch), (turn + mirroring) * 90 / std::numbers::pi}, 0);
}

Stretch turned_back(Stretch stretch, double degrees) {
    if (stretch.factor != 1) stretch.angle = std::fmod(stretch.angle - std::fmod(degrees, 180) + 360, 180);
    return stretch;
}

void BigMap::keep_angles() {
    mpfr_neg(along_y.x.get(), along_x.y.get(), MPFR_RNDN);
    mpfr_set(along_y.y.get(), along_x.x.get(), MPFR_RNDN);
}

void BigMap::find_determinant() { set_cross_product(determinant_, along_x, along_y); }

// Cramer's rule.
bool BigMap::solve(BigComplex& v) {
    find_determinant();
    set_cross_product(scratch_, v, along_y);
    set_cross_product(v.y, along_x, v);
    mpfr_div(v.x.get(), scratch_.get(), determinant_.get(), MPFR_RNDN);
    mpfr_div(v.y.get(), v.y.get(), determinant_.get(), MPFR_RNDN);
    return is_finite(BigEvaluator::rounded(v).mantissa);
}

WideMap BigMap::rounded() const { return map_of(BigEvaluator::rounded(along_x), BigEvaluator::rounded(along_y)); }

// The determinant cancels by the square of the stretch, so it is taken in high precision.
ScaledShape BigMap::inverted() {
    find_determinant();
    const WideDouble area = determinant_.wide();
    const WideDouble scale = wide_exp2(-log2_of(area) / 2);
    const auto [m, exponent] = rounded();
    const double gain = std::copysign(scaled(scale, exponent).plain(), area.mantissa);
    return {scale, Mat2{m.yy, -m.xy, -m.yx, m.xx} * gain, area.mantissa < 0};
}

}  // namespace hadal
