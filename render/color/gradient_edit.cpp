#include "render/color/gradient_edit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "render/color/gradient.hpp"
#include "render/color/oklab.hpp"
#include "render/scene/scene.hpp"

namespace hadal {
namespace {

// To four places, so that a saved palette reads well.
double tidy(double position) { return position > 0 ? std::round(std::min(position, 1.0) * 1e4) / 1e4 : 0; }

size_t insert(std::vector<Stop>& stops, const Stop& stop) {
    const auto place = std::ranges::upper_bound(stops, stop.position, {}, &Stop::position);
    const auto index = static_cast<size_t>(place - stops.begin());
    stops.insert(place, stop);
    return index;
}

// Gives up chroma until sRGB holds the colour, since clipping would shift its hue and lightness.
Srgb8 from_polar(double lightness, double chroma, double degrees) {
    const double hue = degrees * std::numbers::pi / 180;
    for (;;) {
        const Srgb shade = to_srgb(from_oklab({lightness, chroma * std::cos(hue), chroma * std::sin(hue)}));
        const auto [least, most] = std::minmax({shade.red, shade.green, shade.blue});
        if ((least > 0 && most < 255) || chroma < 0.001) return to_srgb8(shade);
        chroma *= 0.93;
    }
}

// As painters shade, a hue leans to yellow in the light and to violet in the dark; dark yellow would be mud.
double leaning(double hue, double lightness, double lean) {
    constexpr double yellow = 105;
    const double from_yellow = std::remainder(hue - yellow, 360);
    const double away = std::abs(from_yellow) + lean * (0.62 - lightness);
    return yellow + std::copysign(std::clamp(away, 0.0, 185.0), from_yellow);
}

}  // namespace

std::optional<size_t> add_stop(Palette& palette, double position) {
    if (std::ssize(palette.stops) >= max_stops) return std::nullopt;
    position = tidy(position);
    constexpr int samples = 1000;
    const auto nearest = static_cast<size_t>(std::lround(position * samples) % samples);
    return insert(palette.stops, {position, to_srgb8(sample_gradient(palette, samples)[nearest]),
                                  tidy(sample_opacity(palette, samples)[nearest])});
}

size_t move_stop(Palette& palette, size_t index, double position) {
    Stop moved = palette.stops.at(index);
    moved.position = tidy(position);
    if (moved == palette.stops[index]) return index;
    palette.stops.erase(palette.stops.begin() + static_cast<ptrdiff_t>(index));
    return insert(palette.stops, moved);
}

size_t remove_stop(Palette& palette, size_t index) {
    std::vector<Stop>& stops = palette.stops;
    if (stops.size() > 1 && index < stops.size()) stops.erase(stops.begin() + static_cast<ptrdiff_t>(index));
    return std::min(index, stops.size() - 1);
}

void reverse_stops(Palette& palette) {
    std::ranges::reverse(palette.stops);
    for (Stop& stop : palette.stops) stop.position = tidy(1 - stop.position);
}

Palette random_palette(uint32_t seed) {
    struct Rung {
        double position;
        double lightness;
        double chroma;
    };
    constexpr std::array<Rung, 9> rungs{{
        {0, 0.13, 0.04},
        {0.15, 0.26, 0.08},
        {0.3, 0.47, 0.13},
        {0.42, 0.68, 0.15},
        {0.51, 0.86, 0.1},
        {0.58, 0.975, 0.025},
        {0.67, 0.81, 0.13},
        {0.78, 0.58, 0.17},
        {0.89, 0.32, 0.1},
    }};
    constexpr double peak = 0.58;

    std::mt19937 dice(seed);
    const auto between = [&](double least, double most) { return std::uniform_real_distribution(least, most)(dice); };
    const double rising = between(145, 415);  // every hue but yellow, which the light brings anyway
    double falling = rising + between(120, 240);
    if (const double off = std::remainder(falling - 100, 360); std::abs(off) < 45)
        falling += std::copysign(45, off) - off;
    const double lean = between(70, 150);
    const double vivid = between(0.8, 1.25);

    Palette palette{"Random", {}, from_polar(0.08, 0.02, leaning(rising, 0, lean))};
    for (const auto& [position, lightness, chroma] : rungs) {
        const double hue = leaning(position < peak ? rising : falling, lightness, lean);
        const double nudge = position == 0 ? 0 : between(-0.02, 0.02);
        palette.stops.push_back({tidy(position + nudge), from_polar(lightness, chroma * vivid, hue)});
    }
    return palette;
}

}  // namespace hadal
