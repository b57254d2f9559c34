// The stage for views of a minibrot of z^d + c, before Perturbed.
//
// At a higher power the orbit comes back less near to 0, so a period is not quite z^d + c in other units. The next
// terms of its series are kept too. docs/deep-zoom-maths.md derives the units.
#pragma once

#include "render/iterate/derived/perturbed.hpp"
#include "render/iterate/minibrot.hpp"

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

    [[nodiscard]] HADAL_HD Complex<Real> block(Complex<Real> z, Complex<Real> c) const {
        Tangents<Real, 1> unused;
        return block(z, c, unused, Real{});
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

// It always carries the derivative, which Perturbed needs as its spacing. A sample goes on from the orbit's first row.
template <class Real>
struct PowerMinibrot : PeriodCounter<Real, PeriodRule<Real>, true> {
    HADAL_HD typename Perturbed<Real, CycleShape>::State hand_over(typename PowerMinibrot::Lane& lane) const {
        this->take_last_periods(lane);
        typename Perturbed<Real, CycleShape>::State state;
        state.offsets[0] = SizedValue<Real>(this->as_offset(lane.z));
        state.spacings[0] = SizedValue<Real>(this->as_offset(lane.dz.along[0] * this->turn));
        return state;
    }
};

}  // namespace hadal
