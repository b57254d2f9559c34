// One period of a minibrot of z^d + c, in that minibrot's units, with the next terms of its series.
//
// They count at higher powers, whose orbits come back less near to 0, and far down inside any minibrot.
// docs/deep-zoom-maths.md derives the units.
#pragma once

#include "render/iterate/jumps.hpp"

namespace hadal {

// With s = z^power + c and v = s - centre, a step gives s + bends[0] v^2 + bends[1] v^3 + ...
template <class Real>
struct PeriodRule {
    template <class T>
    using State = DerivativeState<T>;

    static constexpr int blocks_per_test = 1;
    static constexpr int tangents = 1;
    static constexpr Real bound = 4;

    int power = 3;
    Complex<Real> centre;                   // the reference's c
    Complex<Real> bends[jump_order - 1]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code

    [[nodiscard]] HADAL_HD static constexpr uint32_t block_steps() { return 4; }
    [[nodiscard]] HADAL_HD static constexpr uint32_t after(uint32_t /*phase*/) { return 0; }
    [[nodiscard]] HADAL_HD static constexpr bool leaps_from(float /*norm*/, uint32_t /*phase*/) { return false; }
    [[nodiscard]] HADAL_HD static Complex<Real> along_y(const Tangents<Real, 1>& dz) { return times_i(dz.along[0]); }

    // At power 2, the cycles of the two main bulbs have |v| < 4. The bends move those bulbs' edges by far less than
    // this.
    [[nodiscard]] HADAL_HD Real bulb_margin() const {
        return scaled(taxicab(bends[0]) + 4 * taxicab(bends[1]), 9) + scaled(Real{1}, 4 - RealTraits<Real>::digits);
    }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> step(Complex<T> z, Complex<T> c, uint32_t /*phase*/, Tangents<T, 1>& dz,
                                           T dc) const {
        const Complex<T> lower = power == 2 ? z : raised(z, power - 1);
        const Complex<T> s = mul_add(lower, z, c);
        // Past the bound the series does not hold, and must not bring a sample back.
        const auto held = [](T a) { return min(max(a, T(-2 * bound)), T(2 * bound)); };
        const Complex<T> v{held(s.x) - T(centre.x), held(s.y) - T(centre.y)};
        Complex<T> sum = bend<T>(jump_order - 2, 1);
        Complex<T> slope = bend<T>(jump_order - 2, jump_order);
        for (int i = jump_order - 3; i >= 0; --i) {
            sum = mul_add(sum, v, bend<T>(i, 1));
            slope = mul_add(slope, v, bend<T>(i, i + 2));
        }
        const Complex<T> ds = mul_add(lower * T(static_cast<Real>(power)), dz.along[0], {dc, T(0)});
        dz.along[0] = mul_add(slope * v, ds, ds);
        return mul_add(sum * v, v, s);
    }

    [[nodiscard]] HADAL_HD Complex<Real> step(Complex<Real> z, Complex<Real> c, uint32_t phase) const {
        Tangents<Real, 1> unused;
        return step(z, c, phase, unused, Real{});
    }
    [[nodiscard]] HADAL_HD Complex<Real> derivative(Complex<Real> z, Complex<Real> c) const {
        Tangents<Real, 1> dz{{{1, 0}}};
        static_cast<void>(step(z, c, 0, dz, Real{}));
        return dz.along[0];
    }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> block(Complex<T> z, Complex<T> c) const {
        Tangents<T, 1> unused;
        return block(z, c, unused, T(0));
    }
    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> block(Complex<T> z, Complex<T> c, Tangents<T, 1>& dz, T dc) const {
        for (uint32_t i = 0; i < block_steps(); ++i) z = step(z, c, 0, dz, dc);
        return z;
    }

private:
    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> bend(int i, int times) const {
        return {T(bends[i].x * static_cast<Real>(times)), T(bends[i].y * static_cast<Real>(times))};
    }
};

}  // namespace hadal
