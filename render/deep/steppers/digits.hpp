// Numbers in fixed point, as digits of a few dozen bits with the most significant first.
#pragma once

#include <span>
#include <vector>

#include "render/math/big_float.hpp"

namespace hadal {

// Digit i counts 2^-(first_places + i bits). The first has the sign and the whole part.
struct DigitFormat {
    int bits;
    int first_places;

    [[nodiscard]] constexpr int digits_for(int places) const { return 1 + (places - first_places + bits - 1) / bits; }

    // Rounds down, so that no digit but the first is negative.
    [[nodiscard]] std::vector<int64_t> split(const BigFloat& value, int count) const;
    // The digits may have any sign, and overlap.
    void join(std::span<const int64_t> digits, BigFloat& value) const;

    // Likewise. Leading digits that cancel do so exactly. `first` stands in for the first.
    template <class Digit>
    [[nodiscard]] WideDouble leading_value(Digit first, const Digit* digits, int count) const {
        __extension__ using Long = __int128;
        const Long enough = Long{1} << 60U;
        auto value = static_cast<Long>(static_cast<int64_t>(first));
        int i = 1;
        for (; i < count && value < enough && value > -enough; ++i)
            value = value * (Long{1} << bits) + static_cast<int64_t>(digits[i]);
        return WideDouble(static_cast<double>(value), -first_places - bits * (i - 1));
    }
    // The same as a double, for which the later digits need no look.
    template <class Digit>
    [[nodiscard]] double plain_value(Digit first, const Digit* digits, int count) const {
        return leading_value(first, digits, min(count, digits_for(1100))).plain();
    }
};

}  // namespace hadal
