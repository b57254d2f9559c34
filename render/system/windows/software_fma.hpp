// a b + c with one rounding, for processors without that instruction.
#pragma once

#include <bit>
#include <cstdint>

namespace hadal {

// The product is exact in the wider type. The sum is rounded to odd there: if it is inexact, to the neighbour whose
// last bit is set. That is never half way between two narrow numbers, so rounding it again is as good as rounding once.
template <class Wider, class Bits, class Real>
Real fma_by_rounding_to_odd(Real a, Real b, Real c) {
    const Wider product = static_cast<Wider>(a) * b;
    const Wider sum = product + c;
    const Wider from_c = sum - product;
    const Wider error = (product - (sum - from_c)) + (c - from_c);  // not a number if the sum is not finite
    auto bits = std::bit_cast<Bits>(sum);
    if ((error < 0 || error > 0) && bits % 2 == 0) bits = (error > 0) == (sum > 0) ? bits + 1 : bits - 1;
    return static_cast<Real>(std::bit_cast<Wider>(bits));
}

inline float software_fma(float a, float b, float c) { return fma_by_rounding_to_odd<double, uint64_t>(a, b, c); }

inline double software_fma(double a, double b, double c) {
    return __extension__ fma_by_rounding_to_odd<__float128, unsigned __int128>(a, b, c);
}

}  // namespace hadal
