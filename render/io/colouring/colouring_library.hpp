// The typed colourings that ship with the program, and what the comments in a colouring's text tell its controls.
#pragma once

#include "render/formula/graph.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// Each is a named layer, with the gradient and the opacity that suit it.
const std::vector<Layer>& colouring_library();

// The comment on the text's first line, if that is one.
std::string summary_of(const TypedColouring& colouring);

// A range stays within this size, and is no finer than its reciprocal.
constexpr double largest_on_slider = 1e9;

// From the comment after a `param`, as in "# whole 1 to 16: Stripes in one turn". Each part may be absent.
struct ParameterNote {
    struct Range {
        double least = 0;
        double most = 0;
        bool whole = false;
        bool operator==(const Range&) const = default;
    };

    std::optional<Range> range{};
    std::string hint{};
    bool operator==(const ParameterNote&) const = default;
};

ParameterNote note_on(const TypedColouring& colouring, std::string_view parameter);

}  // namespace hadal
