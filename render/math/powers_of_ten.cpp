#include "render/math/powers_of_ten.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace hadal {
namespace {

struct Scientific {
    double mantissa = 0;  // 1 <= |mantissa| < 10 after rounding, or zero
    int exponent = 0;
};

Scientific scientific(WideDouble value, int digits) {
    if (value.mantissa == 0) return {};
    const double log = log10_of(value);
    const double unit = std::pow(10.0, digits - 1);
    const double mantissa = std::round(std::pow(10.0, log - std::floor(log)) * unit) / unit;
    const bool carried = mantissa >= 10;
    return {std::copysign(carried ? 1 : mantissa, value.mantissa),
            static_cast<int>(std::floor(log)) + (carried ? 1 : 0)};
}

}  // namespace

std::string superscript(int number) {
    constexpr std::array<std::string_view, 10> digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (const char c : std::to_string(number)) text += c == '-' ? "⁻" : digits.at(static_cast<size_t>(c - '0'));
    return text;
}

std::string power_of_ten(WideDouble value) {
    const auto [mantissa, exponent] = scientific(value, 2);
    return fmt::format("{:.1f}×10{}", mantissa, superscript(exponent));
}

std::string zoom_text(WideDouble zoom) {
    const auto [mantissa, exponent] = scientific(zoom, 3);
    return exponent < 4 ? fmt::format("{:g}", mantissa * std::pow(10.0, exponent)) : power_of_ten(zoom);
}

std::string editable(WideDouble value, int digits) {
    const auto [mantissa, exponent] = scientific(value, digits);
    if (exponent >= -4 && exponent < digits) return fmt::format("{:.{}g}", value.plain(), digits);
    return fmt::format("{}e{}", mantissa, exponent);
}

}  // namespace hadal
