// How samples become colours: a stack of layers. scene_numbers.hpp has the ranges.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/formula/colouring/typed_colouring.hpp"
#include "render/scene/srgb8.hpp"
#include "render/scene/trap_shape.hpp"

namespace hadal {

struct Stop {
    double position = 0;  // 0 to 1
    Srgb8 color;
    double opacity = 1;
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
    cycle,        // the gradient goes round once in a fixed number of iterations, whatever the range and the density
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

// A palette, and how values are laid along it.
struct Gradient {
    Palette palette;
    Curve curve = Curve::logarithmic;  // for counts; other values are taken as they are
    double density = 1;
    double offset = 0;
    double cycle_iterations = 100;  // only Curve::cycle reads this
    bool operator==(const Gradient&) const = default;
};

// What a layer reads of a sample. Each gives some samples a value, about 0 to 1, and leaves the others clear. They are
// in the order in which the basic stack has them.
enum class Colouring : uint8_t {
    count,      // the place t of the smooth count
    roots,      // the point that an orbit converges to
    stripes,    // the average of sin(stripe_count * arg z) over the last steps before escape
    trap,       // how near those steps come to the trap's shape
    relief,     // the light that falls on the counts as a landscape; level ground has 1/2
    filaments,  // the logarithm of the distance to the set
    // The inside's.
    period,
    settling,    // how long an orbit takes to come to its cycle
    multiplier,  // the size of the derivative round that cycle
    edge,        // the logarithm of the distance to the inside's edge
    // Whatever a text says. The basic stack has none.
    typed,
};

// How a layer's colour combines with those beneath it; see render/color/blend.hpp.
enum class Blend : uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    hard_light,
    soft_light,
    darken,
    lighten,
    dodge,
    burn,
    add,
    subtract,
    difference,
    hue,
    saturation,
    color,
    luminosity,
};

// Hides a layer where a colouring's value is `from`, shows it where that is `to`, and fades between. Either may be the
// greater. A sample without a value is hidden.
struct Mask {
    Colouring colouring = Colouring::count;
    double from = 0.25;
    double to = 0.75;
    std::optional<TypedColouring> typed{};  // needed for Colouring::typed, and otherwise not read
    bool operator==(const Mask&) const = default;
};

struct Layer {
    Colouring colouring = Colouring::count;
    Blend blend = Blend::normal;
    double opacity = 1;
    bool visible = true;
    std::string name{};  // if empty, it goes by its colouring's
    // Colours the value. Without one, stripes and relief are grey light, filaments are ink, and the others take the
    // Look's gradient.
    std::optional<Gradient> gradient{};
    std::optional<Mask> mask{};

    // The settings of its colouring, and of its mask's.
    double streaks = 0;   // count: how far the stripes shift the gradient
    double contrast = 1;  // stripes
    double width = 1;     // filaments: in pixels of a picture 1080 high
    Srgb8 ink{};
    double depth = 0.65;       // relief
    double light_angle = 135;  // degrees anticlockwise from the right of the screen
    double light_height = 45;  // degrees above it
    double gloss = 0;
    bool julia_only = false;                // settling: it leaves a parameter plane clear
    std::optional<TypedColouring> typed{};  // as a Mask's, but only for the layer itself

    bool operator==(const Layer&) const = default;
};

constexpr int max_layers = 12;

// The layers lie on the palette's inside colour. Its Gradient serves those that have none of their own.
struct Look : Gradient {
    // With a layer of the count, and over it one of the roots.
    Look();

    std::string name;  // of the named Look that this began as, if any
    CountRange range;
    Bands bands;
    // The layers share one iteration, which gathers one kind of stripes and one trap.
    int stripe_count = 4;
    TrapShape trap_shape = TrapShape::cross;
    std::vector<Layer> layers;  // from the bottom
    bool operator==(const Look&) const = default;
};

}  // namespace hadal
