#pragma once

#include <array>
#include <memory>

#include "render/deep/orbit.hpp"

namespace hadal {

// Iterates z^2 + c in fixed point with AVX-512 IFMA: two products a step, and only the upper half of each.
class QuadraticStepper {
public:
    // An orbit is kept only while both parts are below 2^this.
    static constexpr int escaped_exponent = 2;

    // False for a processor without IFMA, or for numbers so long that GMP's methods are quicker.
    static bool suits(const OrbitSpec& spec);

    explicit QuadraticStepper(const OrbitSpec& spec);

    // Takes one step, keeping at least `bits` after the point, and returns the new Z.
    WideVec2 step(int bits);

    static constexpr int lanes = 8;
    static constexpr int most_digits = 496;  // a column's sum must stay below 2^63

    // Digits of 52 bits, the whole part first. The zeros before and after them let loads hang over either end.
    struct alignas(64) Number {
        std::array<int64_t, lanes + most_digits + lanes> storage{};
        int64_t* digits() { return storage.data() + lanes; }
    };

    // x, y, x + y and x - y are stored with a bias added, since IFMA multiplies unsigned digits.
    struct Numbers {
        Number x, y, sum, difference, c_x, c_y, next_x, next_y;
    };

private:
    std::unique_ptr<Numbers> numbers_ = std::make_unique<Numbers>();
    int most_digits_;
    int digits_;  // in use; the operands' later ones are zero
};

}  // namespace hadal
