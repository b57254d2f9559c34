// Operations on float and double that give the same bits on the host and on the device.
// Contraction is off in every build, so a product is fused only where the source calls mul_add.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

// Marks a function for host and device. It is always inlined, so each instruction set gets a copy of its own.
#ifdef __CUDACC__
#define HADAL_HD __host__ __device__ __forceinline__
#else
#define HADAL_HD [[gnu::always_inline]] inline
#endif

namespace hadal {

template <class To, class From>
HADAL_HD To bits_as(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

template <class T>
HADAL_HD T min(T a, T b) {
    return b < a ? b : a;
}

template <class T>
HADAL_HD T max(T a, T b) {
    return a < b ? b : a;
}

// Unlike && and ||, these never become a branch.
HADAL_HD bool both(bool a, bool b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }
HADAL_HD bool either(bool a, bool b) { return (static_cast<int>(a) | static_cast<int>(b)) != 0; }

// SIMD vectors have their own.
template <class T>
HADAL_HD T select(bool condition, T then, T otherwise) {
    return condition ? then : otherwise;
}

HADAL_HD float mul_add(float a, float b, float c) { return fmaf(a, b, c); }
HADAL_HD double mul_add(double a, double b, double c) { return fma(a, b, c); }
HADAL_HD float abs(float a) { return fabsf(a); }
HADAL_HD double abs(double a) { return fabs(a); }

// The whole number nearest to an `a` that is not negative.
HADAL_HD uint32_t rounded(float a) { return (static_cast<uint32_t>(2 * a) + 1) / 2; }

// floor(log2 |a|); one below the least normal exponent for zero and subnormals.
HADAL_HD int exponent_of(float a) { return static_cast<int>((bits_as<uint32_t>(a) >> 23U) & 0xffU) - 127; }
HADAL_HD int exponent_of(double a) { return static_cast<int>((bits_as<uint64_t>(a) >> 52U) & 0x7ffU) - 1023; }

template <class Real>
struct RealTraits;

template <>
struct RealTraits<float> {
    static constexpr int digits = 24;
    static constexpr int max_exponent = 127;
    // 2^e for e <= max_exponent; zero below the normal range.
    HADAL_HD static float power_of_two(int e) {
        return bits_as<float>(static_cast<uint32_t>(max(e, -127) + 127) << 23U);
    }
};

template <>
struct RealTraits<double> {
    static constexpr int digits = 53;
    static constexpr int max_exponent = 1023;
    HADAL_HD static double power_of_two(int e) {
        return bits_as<double>(static_cast<uint64_t>(max(e, -1023) + 1023) << 52U);
    }
};

// a * 2^e for e <= max_exponent; zero where 2^e is below the normal range.
HADAL_HD float scaled(float a, int e) { return a * RealTraits<float>::power_of_two(e); }
HADAL_HD double scaled(double a, int e) { return a * RealTraits<double>::power_of_two(e); }

}  // namespace hadal
