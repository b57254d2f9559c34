#pragma once

#include <random>
#include <string>

#include "render/math/wide.hpp"

namespace hadal {

// Seeded values for property tests: every run sees the same ones.
class Dice {
public:
    explicit Dice(uint64_t seed = 2024) : engine_(seed) {}

    int whole(int least, int most) { return std::uniform_int_distribution(least, most)(engine_); }
    double real(double least, double most) { return std::uniform_real_distribution(least, most)(engine_); }
    bool flag() { return whole(0, 1) == 1; }

    // Of either sign.
    template <class Real = double>
    Wide<Real> wide(int least_exponent, int most_exponent) {
        const auto mantissa = static_cast<Real>(real(1, 2));
        const int exponent = whole(least_exponent, most_exponent);
        return Wide<Real>(flag() ? mantissa : -mantissa, exponent);
    }

    std::string digits(int count) {
        std::string text;
        for (int i = 0; i < count; ++i) text += static_cast<char>('0' + whole(0, 9));
        return text;
    }

    // Such as "-1.234", under 2 in size.
    std::string coordinate(int places) {
        std::string text = flag() ? "-" : "";
        text += flag() ? "1." : "0.";
        return text + digits(places);
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace hadal
