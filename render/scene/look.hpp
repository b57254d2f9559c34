// How counts become colours.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hadal {

// sRGB.
struct Color {
    uint8_t red = 0;
    uint8_t green = 0;
    uint8_t blue = 0;
    bool operator==(const Color&) const = default;
};

struct Stop {
    double position = 0;  // 0 to 1
    Color color;
    bool operator==(const Stop&) const = default;
};

// How a smooth count n becomes a place t in the gradient. The colour shown is at density * t + offset, modulo 1.
enum class Mapping : uint8_t {
    logarithmic,    // t = log2(1 + |n - start| / span) / octaves, with the Look's CountRange
    root_of_limit,  // t = sqrt(n / iteration limit)
};

// A gradient that wraps round from its last stop to its first, blended in OKLab.
struct Palette {
    std::string name;
    std::vector<Stop> stops;  // in order of position; at least one
    Color inside;             // for points that did not escape
    Mapping mapping = Mapping::logarithmic;
    bool operator==(const Palette&) const = default;
};

// The counts over which the gradient is spread.
struct CountRange {
    bool automatic = true;  // follows the picture
    double start = 0;
    double span = 0;  // 0: not yet worked out, which only an automatic range may be
    double octaves = 6;
    bool operator==(const CountRange&) const = default;
};

struct Look {
    Palette palette;
    double density = 1;
    double offset = 0;
    CountRange range;
    bool operator==(const Look&) const = default;
};

}  // namespace hadal
