#pragma once

#include "render/deep/bend.hpp"
#include "render/deep/derived/derived_orbit.hpp"

namespace hadal {

// The Bend of some steps of a cycle. Their Jacobian is z -> slope z, or slope conj(z) if they mirror.
struct CycleBend {
    Bend bend;
    WideValue slope{{1, 0}, 0};
    bool mirrors = false;
    WideDouble beta;         // the sum of 1 / |slope| after each step
    WideDouble point_error;  // as a Series' c_error

    // The w of a later map, with its rate and coefficients, is mirrored too.
    void bend_by(WideValue rate, std::array<Vec2, jump_order - 1> coefficients) {
        rate = rate * slope;
        for (Vec2& each : coefficients) each.y = mirrors ? -each.y : each.y;
        rate.mantissa.y = mirrors ? -rate.mantissa.y : rate.mantissa.y;
        bend = followed_by(bend, rate, coefficients);
    }

    void turn_by(WideValue later_slope, bool later_mirrors) {
        slope.mantissa.y = later_mirrors ? -slope.mantissa.y : slope.mantissa.y;
        slope = settled(slope * later_slope);
        mirrors = mirrors != later_mirrors;
    }

    // Adds the point, so many times, in the units of the map so far.
    void add_point(WideDouble times) {
        if (slope.mantissa == Vec2{}) return;  // no jump crosses such a step
        beta = beta + times / modulus(slope);
        point_error = point_error + bend.inverse_radius * times / modulus(slope) * 2.0;
    }

    void append_step(const DerivedOrbit& orbit, size_t row) {
        const auto& [power, rate] = orbit.powers[row];
        const auto& [along_x, along_y] = orbit.slopes[2 * row];
        bend_by(rate, power_coefficients(power));
        turn_by(along_x, along_x.mantissa.x * along_y.mantissa.y < along_x.mantissa.y * along_y.mantissa.x);
        add_point(WideDouble(1));
    }

    void append(const CycleBend& later) {
        add_point(later.beta);
        point_error = point_error + later.point_error;
        bend_by({{later.bend.inverse_radius.mantissa, 0}, later.bend.inverse_radius.exponent}, later.bend.coefficients);
        turn_by(later.slope, later.mirrors);
    }

    // `by_point` is the Jacobian's part.
    [[nodiscard]] JumpBend<double> for_stage(const WidePartials<double>& by_point) const {
        static_assert(JumpBend<double>::terms == jump_order - 1);
        const auto undone = [&](WideValue image) {
            image = slope.mantissa == Vec2{} ? WideValue{} : settled(image * reciprocal(slope));
            image.mantissa.y = mirrors ? -image.mantissa.y : image.mantissa.y;
            return image;
        };
        JumpBend<double> result{{undone(by_point.along_x), undone(by_point.along_y)}, {}, bend.inverse_radius.exponent};
        bend.write(&result.coefficients[0]);
        return result;
    }
};

}  // namespace hadal
