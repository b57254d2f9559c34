#include "render/deep/bend.hpp"

namespace hadal {

std::array<Vec2, jump_order - 1> power_coefficients(int power) {
    std::array<Vec2, jump_order - 1> coefficients{};
    double binomial = 1;
    for (int i = 0; i < jump_order - 1; ++i)
        coefficients[i] = {binomial *= 2.0 * (power - 1 - i) / ((i + 2) * (power - 1)), 0};
    return coefficients;
}

// With a for the first's terms and b for the other's, both in the joint t, this is h (1 + b1 h + b2 h^2 + b3 h^3) for
// h = t (1 + a1 t + a2 t^2 + a3 t^3). Each map's share of the joint inverse_radius has a modulus of at most 1.
Bend followed_by(const Bend& first, WideComplex<double> rate, const std::array<Vec2, jump_order - 1>& coefficients) {
    static_assert(jump_order == 4);
    const WideDouble inverse_radius = first.inverse_radius + modulus(rate);
    if (inverse_radius.mantissa == 0) return {};
    const WideDouble unit = WideDouble(1) / inverse_radius;
    const double own = (first.inverse_radius * unit).plain();
    const Vec2 other = (rate * unit).plain();
    const Vec2 other_squared = unfused_product(other, other);
    const Vec2 a1 = first.coefficients[0] * own;
    const Vec2 a2 = first.coefficients[1] * (own * own);
    const Vec2 a3 = first.coefficients[2] * (own * own * own);
    const Vec2 b1 = unfused_product(coefficients[0], other);
    const Vec2 b2 = unfused_product(coefficients[1], other_squared);
    const Vec2 b3 = unfused_product(coefficients[2], unfused_product(other_squared, other));
    return {inverse_radius,
            {a1 + b1, a2 + b2 + unfused_product(a1, b1) * 2.0,
             a3 + b3 + unfused_product(b1, a2 * 2.0 + unfused_product(a1, a1)) + unfused_product(a1, b2) * 3.0}};
}

}  // namespace hadal
