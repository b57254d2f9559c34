// Squares a long complex number by a fast Fourier transform in doubles.
//
// The digits of x + iy are the coefficients of one complex polynomial, so one transform and its inverse give both
// parts of the square. That has fewer than `parts` * `length` coefficients, so it is known from its remainders modulo
// X^length - w, for each root w of w^parts = 1. Each remainder is squared by itself. A modulus X^2n - w splits into
// X^n - sqrt(w) and X^n + sqrt(w), down to single numbers, so nothing is ever put in another order.
#pragma once

#include <cstddef>

#include "render/math/plane.hpp"

namespace hadal {

// Arrays are aligned for SIMD vectors.
struct FftSquare {
    int parts = 0;
    int length = 0;  // a power of two, and at least the square of the lanes
    int digit_bits = 0;
    const Vec2* unit_roots = nullptr;  // the powers of the first w
    // For each part: sqrt(w) of the moduli that are longer than a vector, as a heap. The whole modulus is at 1, and
    // the two factors of that at h are at 2h and 2h + 1.
    const Vec2* roots = nullptr;
    // Those of the shorter moduli: for each `lanes` vectors, their heaps side by side as complex vectors.
    const double* lane_roots = nullptr;
    double* remainders = nullptr;  // as complex vectors: the real parts of some numbers, and then the imaginary
    // These have the real parts in one array and the imaginary in another, all with some vectors to spare.
    Complex<double*> columns;  // the square's first coefficients
    Complex<double*> z;        // the digits, up to half of the parts * length, and then zeros
    Complex<const double*> c;
};

// A step is these three in turn. The calls of one may run side by side. Places are multiples of the lanes.
struct FftKernels {
    int lanes;
    void (*square_part)(const FftSquare&, int part);
    // Writes the columns at these places within each `length`. False if rounding may have made one wrong.
    bool (*combine_parts)(const FftSquare&, int first, int end);
    // Writes these digits of z^2 + c, each within about half of the base either way.
    void (*carry)(const FftSquare&, int first, int end);
};

FftKernels avx2_fft();
FftKernels avx512_fft();

}  // namespace hadal
