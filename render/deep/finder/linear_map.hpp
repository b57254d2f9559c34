// Derivatives of maps of the plane, which need not keep angles: real 2x2 matrices, wide or in high precision.
#pragma once

#include <initializer_list>

#include "render/math/big_complex.hpp"
#include "render/math/offset_functions.hpp"
#include "render/scene/view.hpp"

namespace hadal {

// mantissa * 2^exponent.
struct WideMap {
    Mat2 mantissa = identity_matrix;
    int exponent = 0;
};

// From the images of 1 and of i.
WideMap map_of(WideValue along_x, WideValue along_y);
WideMap operator*(const WideMap& a, const WideMap& b);
inline WideValue operator*(const WideMap& map, WideValue v) {
    return WideValue{map.mantissa * v.mantissa, map.exponent + v.exponent}.normalized();
}
inline WideDouble largest_gain(const WideMap& map) { return WideDouble(largest_gain(map.mantissa), map.exponent); }
inline WideValue times_i(WideValue v) { return {{-v.mantissa.y, v.mantissa.x}, v.exponent}; }

// A map as `scale` times one that keeps areas.
struct ScaledShape {
    WideDouble scale;
    Mat2 shape;
    bool mirrors = false;
};

// The stretch with which a view that is not rotated shows the image of a circle as a circle. `shape` keeps areas.
Stretch stretch_of(const Mat2& shape);
// The same stretch of the plane, for a view that is turned by `degrees`.
Stretch turned_back(Stretch stretch, double degrees);

class BigMap {
public:
    explicit BigMap(int bits) : along_x(bits), along_y(bits), scratch_(bits), determinant_(bits) {}

    // Sets along_y as for a product with along_x.
    void keep_angles();
    // Replaces `v` by the vector whose image it is. False if there is none.
    bool solve(BigComplex& v);
    [[nodiscard]] WideMap rounded() const;
    // If there is no inverse, the shape is not finite.
    ScaledShape inverted();

    BigComplex along_x;  // the image of 1
    BigComplex along_y;  // that of i

private:
    void find_determinant();

    BigFloat scratch_;
    BigFloat determinant_;
};

}  // namespace hadal
