// What the deep stages need of a Pack of doubles: masks, exponents, and loads from a place for each lane. Exponents,
// counts and indices are held as doubles too, which is exact, and spares AVX2 the 64-bit integers that it lacks.
#pragma once

#include "render/cpu/loops/pack.hpp"
#include "render/iterate/derivative.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal::HADAL_ISA {
using Doubles = Pack<double, 2>;
}  // namespace hadal::HADAL_ISA

namespace hadal {

template <>
struct RealTraits<HADAL_ISA::Doubles> : RealTraits<double> {};
template <>
struct ExponentOf<HADAL_ISA::Doubles> {
    using Type = HADAL_ISA::Doubles;
};
template <>
struct Narrow<HADAL_ISA::Doubles> {
    using Type = HADAL_ISA::Doubles;
};

}  // namespace hadal

namespace hadal::HADAL_ISA {

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
struct Mask {
    hn::Mask<Doubles::Tag> first;
    hn::Mask<Doubles::Tag> second;

    [[nodiscard]] HADAL_HD uint32_t bits() const {
        return static_cast<uint32_t>(Doubles::bits_of(first) | Doubles::bits_of(second) << Doubles::vector_lanes);
    }
    [[nodiscard]] HADAL_HD bool any() const { return !hn::AllFalse(Doubles::Tag(), hn::Or(first, second)); }

    HADAL_HD friend Mask operator&(Mask a, Mask b) { return {hn::And(a.first, b.first), hn::And(a.second, b.second)}; }
    HADAL_HD friend Mask operator|(Mask a, Mask b) { return {hn::Or(a.first, b.first), hn::Or(a.second, b.second)}; }
    HADAL_HD friend Mask operator~(Mask a) { return {hn::Not(a.first), hn::Not(a.second)}; }
};

HADAL_HD Mask operator<(Doubles a, Doubles b) { return {a.part[0] < b.part[0], a.part[1] < b.part[1]}; }
HADAL_HD Mask operator==(Doubles a, Doubles b) { return {a.part[0] == b.part[0], a.part[1] == b.part[1]}; }

HADAL_HD Doubles select(Mask mask, Doubles then, Doubles otherwise) {
    then.part[0] = hn::IfThenElse(mask.first, then.part[0], otherwise.part[0]);
    then.part[1] = hn::IfThenElse(mask.second, then.part[1], otherwise.part[1]);
    return then;
}
HADAL_HD Complex<Doubles> select(Mask mask, Complex<Doubles> then, Complex<Doubles> otherwise) {
    return {select(mask, then.x, otherwise.x), select(mask, then.y, otherwise.y)};
}
HADAL_HD WideComplex<Doubles> select(Mask mask, const WideComplex<Doubles>& a, const WideComplex<Doubles>& b) {
    return {select(mask, a.mantissa, b.mantissa), select(mask, a.exponent, b.exponent)};
}

using Words = hn::RebindToUnsigned<Doubles::Tag>;

// A whole number below 2^52, added to this, lies in the low bits.
constexpr double whole_bias = 0x1p52;

// Takes the bits of each lane to a whole number, from which `offset` is then subtracted.
template <class Operation>
HADAL_HD Doubles whole_from_bits(Doubles a, double offset, const Operation& operation) {
    const Doubles::Tag tag;
    const auto biased = [&](auto x) {
        return hn::Or(hn::BitCast(tag, operation(hn::BitCast(Words(), x))), hn::Set(tag, whole_bias));
    };
    return Doubles::each(biased, a) - Doubles(whole_bias + offset);
}

HADAL_HD Doubles exponent_of(Doubles a) {
    return whole_from_bits(abs(a), 1023, [](auto bits) { return hn::ShiftRight<52>(bits); });
}

HADAL_HD Doubles scaled(Doubles a, Doubles exponent) {
    const auto power = [](auto x) { return hn::BitCast(Doubles::Tag(), hn::ShiftLeft<52>(hn::BitCast(Words(), x))); };
    return a * Doubles::each(power, max(exponent, Doubles(-1023)) + Doubles(whole_bias + 1023));
}

// Of lanes whose bits are two integers of 32: the one in that half.
template <class Integer, int Half>
HADAL_HD Doubles integer_in(Doubles pair) {
    constexpr uint64_t sign = std::is_signed_v<Integer> ? 1U << 31U : 0;
    return whole_from_bits(pair, sign, [](auto bits) {
        const auto own = Half == 0 ? hn::And(bits, hn::Set(Words(), UINT32_MAX)) : hn::ShiftRight<32>(bits);
        return hn::Xor(own, hn::Set(Words(), sign));
    });
}

// The reverse, for two that are signed.
HADAL_HD Doubles integer_pair(Doubles first, Doubles second) {
    const auto join = [](auto low, auto high) {
        const auto low_bits = hn::And(hn::BitCast(Words(), low), hn::Set(Words(), UINT32_MAX));
        return hn::BitCast(Doubles::Tag(), hn::Or(low_bits, hn::ShiftLeft<32>(hn::BitCast(Words(), high))));
    };
    return Doubles::each(join, first + Doubles(1.5 * whole_bias), second + Doubles(1.5 * whole_bias));
}

// An address for each lane.
struct Places {
    const char* of_lane[Doubles::lanes];

    Places() = default;
    template <class Element>
    HADAL_HD Places(const Element* array, Doubles index) {
        double biased[Doubles::lanes];
        mul_add(index, Doubles(sizeof(Element)), Doubles(whole_bias)).store(biased);
        const char* base = static_cast<const char*>(static_cast<const void*>(array));
#pragma GCC unroll 16
        for (uint32_t i = 0; i < Doubles::lanes; ++i)
            of_lane[i] = base + (bits_as<uint64_t>(biased[i]) - bits_as<uint64_t>(whole_bias));
    }

    // The 16 bytes at this offset from each. Plain loads and shuffles beat gathers on most processors.
    [[nodiscard]] HADAL_HD Complex<Doubles> pairs(size_t offset) const {
        const Doubles::Tag tag;
        Complex<Doubles> result;
#pragma GCC unroll 2
        for (uint32_t v = 0; v < Doubles::vectors; ++v) {
            const auto even = every_other(tag, &of_lane[v * Doubles::vector_lanes], offset);
            const auto odd = every_other(tag, &of_lane[v * Doubles::vector_lanes + 1], offset);
            result.x.part[v] = hn::InterleaveLower(tag, even, odd);
            result.y.part[v] = hn::InterleaveUpper(tag, even, odd);
        }
        return result;
    }

private:
    template <class Tag>
    HADAL_HD static hn::Vec<Tag> every_other(Tag tag, const char* const* places, size_t offset) {
        constexpr size_t count = hn::MaxLanes(Tag());
        if constexpr (count == 2) {
            return hn::LoadU(tag, static_cast<const double*>(static_cast<const void*>(*places + offset)));
        } else {
            const hn::Half<Tag> half;
            return hn::Combine(tag, every_other(half, places + count / 2, offset), every_other(half, places, offset));
        }
    }
};

// Moves numbers between the lanes of samples and vectors. A lane whose bit is not set takes the first that is.
template <class Work>
class Packet {
public:
    HADAL_HD Packet(Work* work, uint32_t occupied) : work_(work), occupied_(occupied) {
        double indices[Doubles::lanes];
        for (uint32_t i = 0; i < Doubles::lanes; ++i) indices[i] = (occupied >> i & 1U) != 0 ? i : Doubles::lanes;
        const Doubles index = Doubles::load(indices);
        mask = index < Doubles(Doubles::lanes);
        places_ = Places(work, select(mask, index, Doubles(__builtin_ctz(occupied))));
    }

    // The 16 bytes from this member of the first lane on.
    [[nodiscard]] HADAL_HD Complex<Doubles> pairs(const void* member) const {
        return places_.pairs(static_cast<const char*>(member) - static_cast<const char*>(static_cast<void*>(work_)));
    }
    // The 8 bytes from one that is not among the first 8.
    [[nodiscard]] HADAL_HD Doubles word_at(const void* member) const {
        return pairs(static_cast<const char*>(member) - 8).y;
    }
    [[nodiscard]] HADAL_HD WideComplex<Doubles> wide(const WideComplex<double>& member) const {
        return {pairs(&member.mantissa), integer_in<int, 0>(word_at(&member.exponent))};
    }

    // Calls action(work, values...) for each occupied lane, and returns the bits of those for which it is true.
    template <class Action, class... Columns>
    HADAL_HD uint32_t scatter(const Action& action, const Columns&... columns) const {
        return scatter_stored(action, Stored(columns)...);
    }

    Mask mask;  // the occupied lanes

private:
    struct Stored {
        alignas(64) double values[Doubles::lanes];
        HADAL_HD explicit Stored(const Doubles& column) { column.store(values); }
    };

    template <class Action, class... Columns>
    HADAL_HD uint32_t scatter_stored(const Action& action, const Columns&... columns) const {
        uint32_t result = 0;
        for (uint32_t rest = occupied_; rest != 0; rest &= rest - 1) {
            const int i = __builtin_ctz(rest);
            result |= uint32_t{action(work_[i], columns.values[i]...)} << i;
        }
        return result;
    }

    Work* work_;
    uint32_t occupied_;
    Places places_;
};

// Of a count below 2^52.
HADAL_HD Doubles whole_from(Doubles bits) {
    return whole_from_bits(bits, 0, [](auto same) { return same; });
}
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
