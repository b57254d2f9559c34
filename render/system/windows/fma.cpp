// MinGW's fma and fmaf round several times, which ruins the exact products that pairs of floats are built on. These
// take their place.
#include <immintrin.h>

#include "render/system/windows/software_fma.hpp"

namespace {

[[gnu::target("fma")]] double hardware_fma(double a, double b, double c) {
    return _mm_cvtsd_f64(_mm_fmadd_sd(_mm_set_sd(a), _mm_set_sd(b), _mm_set_sd(c)));
}

[[gnu::target("fma")]] float hardware_fma(float a, float b, float c) {
    return _mm_cvtss_f32(_mm_fmadd_ss(_mm_set_ss(a), _mm_set_ss(b), _mm_set_ss(c)));
}

template <class Real>
Real best_fma(Real a, Real b, Real c) {
    return __builtin_cpu_supports("fma") != 0 ? hardware_fma(a, b, c) : hadal::software_fma(a, b, c);
}

}  // namespace

extern "C" double fma(double a, double b, double c) { return best_fma(a, b, c); }
extern "C" float fmaf(float a, float b, float c) { return best_fma(a, b, c); }
