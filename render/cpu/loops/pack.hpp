#pragma once

#include <hwy/highway.h>

#include "render/math/real.hpp"

namespace hadal::HADAL_ISA {

namespace hn = hwy::HWY_NAMESPACE;

// Some SIMD vectors as one number type. A step is a chain of dependent operations; four chains fill the FMA units.
template <class Real, uint32_t Vectors = 4>
struct Pack {
    using Tag = hn::ScalableTag<Real>;
    using Vector = hn::Vec<Tag>;
    static constexpr uint32_t vectors = Vectors;
    static constexpr uint32_t vector_lanes = sizeof(Vector) / sizeof(Real);
    static constexpr uint32_t lanes = vectors * vector_lanes;

    Vector part[vectors];  // NOLINT(*-avoid-c-arrays): see loops.cpp

    Pack() = default;
    HADAL_HD explicit Pack(Real value) {
        for (Vector& vector : part) vector = hn::Set(Tag(), value);
    }

    template <class Operation, class... Packs>
    HADAL_HD static Pack each(const Operation& operation, const Packs&... packs) {
        Pack result;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < vectors; ++i) result.part[i] = operation(packs.part[i]...);
        return result;
    }

    HADAL_HD static Pack load(const Real* values) {
        Pack result;
        for (uint32_t i = 0; i < vectors; ++i) result.part[i] = hn::LoadU(Tag(), values + i * vector_lanes);
        return result;
    }
    HADAL_HD void store(Real* values) const {
        for (uint32_t i = 0; i < vectors; ++i) hn::StoreU(part[i], Tag(), values + i * vector_lanes);
    }

    // A bit for each lane of one vector.
    HADAL_HD static uint64_t bits_of(hn::Mask<Tag> mask) {
        uint64_t bits = 0;
        hn::StoreMaskBits(Tag(), mask, static_cast<uint8_t*>(static_cast<void*>(&bits)));
        return bits;
    }

    HADAL_HD friend Pack operator+(Pack a, Pack b) {
        return each([](auto x, auto y) { return x + y; }, a, b);
    }
    HADAL_HD friend Pack operator-(Pack a, Pack b) {
        return each([](auto x, auto y) { return x - y; }, a, b);
    }
    HADAL_HD friend Pack operator*(Pack a, Pack b) {
        return each([](auto x, auto y) { return x * y; }, a, b);
    }
    // Written on the raw vector, so that the compiler folds the sign into an FMA that follows.
    HADAL_HD friend Pack operator-(Pack a) {
        return each([](auto x) { return Vector{-x.raw}; }, a);
    }
    HADAL_HD friend Pack abs(Pack a) {
        return each([](auto x) { return hn::Abs(x); }, a);
    }
    HADAL_HD friend Pack min(Pack a, Pack b) {
        return each([](auto x, auto y) { return hn::Min(x, y); }, a, b);
    }
    HADAL_HD friend Pack max(Pack a, Pack b) {
        return each([](auto x, auto y) { return hn::Max(x, y); }, a, b);
    }
    HADAL_HD friend Pack times_sign(Pack a, Pack b) {
        return each([](auto x, auto y) { return hn::Xor(x, hn::And(y, hn::SignBit(Tag()))); }, a, b);
    }
    HADAL_HD friend Pack mul_add(Pack a, Pack b, Pack c) {
        return each([](auto x, auto y, auto z) { return hn::MulAdd(x, y, z); }, a, b, c);
    }
};

}  // namespace hadal::HADAL_ISA
