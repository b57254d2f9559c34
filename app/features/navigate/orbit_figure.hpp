// An orbit as marks on a picture of the plane, and in words.
#pragma once

#include <optional>
#include <string>

#include "render/deep/orbit_path.hpp"

struct ImDrawList;

namespace hadal {

struct OrbitFigure {
    OrbitPath path;
    Formula formula;

    // Draws the axes, the escape circle and the path, over a shallow `view` whose top left lies at `corner`. With a
    // `step`, which indexes the path's head, the path ends there.
    void draw(ImDrawList& canvas, const View& view, Size size, Vec2 corner, float dot,
              std::optional<size_t> step) const;

    // An orbit that passes this radius never comes back. None is known for an interpreted formula.
    [[nodiscard]] std::optional<double> escape_circle() const;
    // "Settles on period 3", "Escapes after 12 steps".
    [[nodiscard]] std::string fate() const;
    // Its first three points: "0, −1, 0, ...".
    [[nodiscard]] std::string opening() const;
    // "Step 2: z = 6, outside the circle".
    [[nodiscard]] std::string step_text(size_t step) const;
};

}  // namespace hadal
