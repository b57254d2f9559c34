// GIMP's segments blend in ways that Hadal's gradients do not, so each is sampled.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "render/io/lines.hpp"
#include "render/io/palette/palette_formats.hpp"

namespace hadal {
namespace {

constexpr int max_segments = 1000;  // with their samples, they stay under max_stops
constexpr double samples_per_turn = 64;
constexpr double slack = 1e-5;  // positions are written to six places

using Triple = std::array<double, 3>;  // each 0 to 1

enum class SegmentBlend : uint8_t { linear, curved, sine, sphere_rising, sphere_falling, step };
enum class Space : uint8_t { rgb, hue_rising, hue_falling };

struct Segment {
    double left = 0;
    double middle = 0;
    double right = 0;
    Triple from{};
    Triple to{};
    double opacity_from = 1;
    double opacity_to = 1;
    SegmentBlend blend{};
    Space space{};
};

Segment parse_segment(std::string_view text) {
    const auto words = words_of(text);
    if (words.size() != 13 && words.size() != 15) {
        throw InputError(fmt::format("a segment has 13 or 15 numbers, not {}", words.size()));
    }
    // Colours outside sRGB are clipped.
    const auto at = [&](size_t i) { return std::clamp(parse_real(words[i]), 0.0, 1.0); };
    return {at(0),
            at(1),
            at(2),
            {at(3), at(4), at(5)},
            {at(7), at(8), at(9)},
            at(6),
            at(10),
            static_cast<SegmentBlend>(parse_whole(words[11], 0, 5)),
            static_cast<Space>(parse_whole(words[12], 0, 2))};
}

// How much of the right colour there is at t, with t and the middle both from 0 to 1 across the segment.
double share(SegmentBlend blend, double t, double middle) {
    middle = std::clamp(middle, slack, 1 - slack);
    const double line = std::min(t <= middle ? t / (2 * middle) : 0.5 + (t - middle) / (2 * (1 - middle)), 1.0);
    switch (blend) {
        case SegmentBlend::curved: return std::pow(t, std::log(0.5) / std::log(middle));
        case SegmentBlend::sine: return (1 - std::cos(std::numbers::pi * line)) / 2;
        case SegmentBlend::sphere_rising: return std::sqrt(1 - (line - 1) * (line - 1));
        case SegmentBlend::sphere_falling: return 1 - std::sqrt(1 - line * line);
        default: return line;
    }
}

Triple to_hsv(const Triple& rgb) {
    const auto top = static_cast<size_t>(std::ranges::max_element(rgb) - rgb.begin());
    const double chroma = rgb[top] - std::ranges::min(rgb);
    if (chroma == 0) return {0, 0, rgb[top]};
    const double sixths = 2 * static_cast<double>(top) + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
    return {std::fmod(sixths + 6, 6) / 6, chroma / rgb[top], rgb[top]};
}

// The hue may be from -1 to 2.
Triple to_rgb(const Triple& hsv) {
    const auto part = [&](double phase) {
        const double k = std::fmod(phase + 6 * (hsv[0] + 1), 6);
        return hsv[2] * (1 - hsv[1] * std::clamp(std::min(k, 4 - k), 0.0, 1.0));
    };
    return {part(5), part(3), part(1)};
}

Srgb8 mix(const Segment& segment, double share) {
    const bool by_hue = segment.space != Space::rgb;
    Triple mix = by_hue ? to_hsv(segment.from) : segment.from;
    Triple to = by_hue ? to_hsv(segment.to) : segment.to;
    // Equal hues make a full turn.
    if (segment.space == Space::hue_rising && to[0] <= mix[0]) to[0] += 1;
    if (segment.space == Space::hue_falling && to[0] >= mix[0]) to[0] -= 1;
    for (size_t i = 0; i < mix.size(); ++i) mix[i] = std::lerp(mix[i], to[i], share);
    if (by_hue) mix = to_rgb(mix);
    const auto byte = [&](size_t i) { return static_cast<uint8_t>(std::lround(255 * mix[i])); };
    return {byte(0), byte(1), byte(2)};
}

void add_stops(const Segment& segment, std::vector<Stop>& stops) {
    const auto add = [&](double position, double share) {
        const Stop stop{std::clamp(position, stops.empty() ? 0 : stops.back().position, 1.0), mix(segment, share),
                        std::round(1e4 * std::lerp(segment.opacity_from, segment.opacity_to, share)) / 1e4};
        if (stops.empty() || stops.back() != stop) stops.push_back(stop);
    };
    const double width = segment.right - segment.left;
    if (width <= 0) return;
    const double middle = std::clamp(segment.middle, segment.left, segment.right);
    add(segment.left, 0);
    if (segment.blend == SegmentBlend::step) {
        add(middle, 0);
        add(middle, 1);
        add(segment.right, 1);
        return;
    }
    for (const auto& [start, end] : {std::pair{segment.left, middle}, {middle, segment.right}}) {
        const int count = static_cast<int>(std::ceil((end - start) * samples_per_turn));
        for (int i = 1; i <= count; ++i) {
            const double position = std::lerp(start, end, static_cast<double>(i) / count);
            add(position, share(segment.blend, (position - segment.left) / width, (middle - segment.left) / width));
        }
    }
}

bool is_header(const Line& line) { return same_name(line.text, "GIMP Gradient"); }

}  // namespace

bool looks_like_ggr(std::string_view text) { return std::ranges::any_of(lines_of(text), is_header); }

PaletteFile palette_from_ggr(std::string_view text) {
    std::vector<Line> lines = lines_of(text);
    std::erase_if(lines, [](const Line& line) { return line.text.starts_with('#'); });
    auto line = std::ranges::find_if(lines, is_header);
    if (line == lines.end()) throw InputError("not a GIMP gradient: it has no line 'GIMP Gradient'");
    const auto next = [&]() -> const Line& {
        if (++line == lines.end()) throw InputError("the file ends before its last segment");
        return *line;
    };
    Palette palette;
    if (const size_t colon = next().text.find(':'); colon != std::string::npos) {
        palette.name = palette_name(line->text.substr(colon + 1));
        next();
    }
    const int64_t count = line->read([&] { return parse_whole(line->text, 1, max_segments); });
    double reached = 0;
    for (int64_t i = 0; i < count; ++i) {
        next().read([&] {
            const Segment segment = parse_segment(line->text);
            if (std::abs(segment.left - reached) > slack || segment.right < segment.left) {
                throw InputError("the segments must follow one another from 0 to 1");
            }
            add_stops(segment, palette.stops);
            reached = segment.right;
        });
    }
    if (reached < 1 - slack) throw InputError("the segments end before 1");
    return {.palettes = {palette}};
}

}  // namespace hadal
