#pragma once

#include <optional>

namespace hadal {

struct FrameReport {
    double drawn_ms = 0;                    // from taking the input until OpenGL has finished the frame
    double swapped_ms = 0;                  // and until the swap has returned
    std::optional<double> sharp_field_age;  // as in Painted
    double resolution = 0;                  // the width of the newest Field, over the window's
};

}  // namespace hadal
