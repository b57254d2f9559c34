#pragma once

#include "render/scene/view.hpp"

namespace hadal {

// The part of the window between the menu bar and the status bar, right of the side bar. In pixels.
struct FreeArea {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    [[nodiscard]] Vec2 middle() const { return {(left + right) / 2.0, (top + bottom) / 2.0}; }
    bool operator==(const FreeArea&) const = default;
};

inline FreeArea whole_area(Size size) {
    return {.right = static_cast<float>(size.width), .bottom = static_cast<float>(size.height)};
}

// The view of a picture of this `size` that shows in `area` all that `home` shows in a picture of 4 by 3, which holds
// the whole set. An area too small to see anything in is passed over.
View framed(const View& home, Size size, FreeArea area);

}  // namespace hadal
