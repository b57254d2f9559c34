#pragma once

#include <cstddef>

#include "render/math/real.hpp"

namespace hadal {

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] HADAL_HD size_t area() const { return static_cast<size_t>(width) * static_cast<size_t>(height); }
    bool operator==(const Size&) const = default;
};

}  // namespace hadal
