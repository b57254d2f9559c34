// How counts become colours. scene_numbers.hpp has the ranges.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "render/scene/srgb8.hpp"
#include "render/scene/trap_shape.hpp"

namespace hadal {

struct Stop {
    double position = 0;  // 0 to 1
    Srgb8 color;
    bool operator==(const Stop&) const = default;
};

// A gradient that wraps round from its last stop to its first, blended in OKLab.
struct Palette {
    std::string name;
    std::vector<Stop> stops;     // in order of position; at least one
    Srgb8 inside;                // for points that did not escape
    bool follows_limit = false;  // the place t is sqrt(n / iteration limit), whatever the Look's Curve
    bool operator==(const Palette&) const = default;
};

constexpr int histogram_parts = 16;
using Marks = std::array<double, histogram_parts - 1>;

constexpr Marks even_marks() {
    Marks marks{};
    for (size_t i = 0; i < marks.size(); ++i) marks[i] = static_cast<double>(i + 1) / histogram_parts;
    return marks;
}

// The counts over which the gradient is spread. With x = |n - start| / span, nearly all samples have an x below
// 2^octaves - 1.
struct CountRange {
    bool automatic = true;  // follows the picture
    double start = 0;
    double span = 0;  // 0: not yet worked out, which only an automatic range may be
    double octaves = 6;
    Marks marks = even_marks();  // the logarithmic places, ascending, that part the samples into equal shares
    bool operator==(const CountRange&) const = default;
};

// How a smooth count becomes a place t, about 0 to 1. The colour is the gradient's at density * t + offset, modulo 1.
enum class Curve : uint8_t {
    logarithmic,  // t = log2(1 + x) / octaves
    linear,       // t = x / (2^octaves - 1)
    root,         // the square root of that
    histogram,    // the logarithmic place, bent so that the marks come out evenly spaced
    bands,        // no place: the whole count picks one of 256 entries of the palette, as Bands says
};

// Whole counts as Fractint colours them; see render/color/bands.hpp. Only Curve::bands reads this.
struct Bands {
    int64_t shift = 0;  // added to each count
    // 0: an entry for each count. 1: logarithmic. -1: that, leaving entries out between the lowest counts.
    // Above 1: logarithmic from this count on. Below -1: by the square root, from minus this count on.
    int64_t logmap = 0;
    int64_t logmap_end = 1000;  // the count that reaches the last entry: Fractint's iteration limit
    bool before_2002 = false;   // until Fractint 20.02, a logmap above 1 went from entry 1 to entry 3
    bool operator==(const Bands&) const = default;
};

// Colours an orbit that converges by the point that it converges to, and darkens that by its count. Curve::bands has
// none of it.
struct Roots {
    double strength = 1;  // 0 to 1
    bool operator==(const Roots&) const = default;
};

// Draws the set's boundary in ink, from an estimate of the distance to it.
struct Filaments {
    double strength = 0;  // 0 to 1
    double width = 1;     // in pixels of a picture 1080 high
    Srgb8 ink;
    bool operator==(const Filaments&) const = default;
};

// Lights the counts as a landscape.
struct Relief {
    double depth = 0;          // 0 to 1
    double light_angle = 135;  // degrees anticlockwise from the right of the screen
    double light_height = 45;  // degrees above it
    double gloss = 0;          // 0 to 1
    bool operator==(const Relief&) const = default;
};

// The average of sin(count * arg z) over the last steps before escape.
struct Stripes {
    double strength = 0;  // 0 to 1
    int count = 4;
    bool operator==(const Stripes&) const = default;
};

// How near the last steps before escape come to 0, to the axes, or to the unit circle.
struct Trap {
    double strength = 0;  // 0 to 1
    TrapShape shape = TrapShape::cross;
    bool operator==(const Trap&) const = default;
};

// The colourings combine, and one of no strength costs nothing.
struct Look {
    std::string name;  // of the named Look that this began as, if any
    Palette palette;
    Curve curve = Curve::logarithmic;
    double density = 1;
    double offset = 0;
    CountRange range;
    Filaments filaments;
    Relief relief;
    Stripes stripes;
    Trap trap;
    Bands bands;
    Roots roots;
    bool inside_by_period = false;
    bool operator==(const Look&) const = default;
};

}  // namespace hadal
