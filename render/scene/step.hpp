#pragma once

#include "render/math/plane.hpp"

namespace hadal {

// Takes absolute values first, then negates.
struct Fold {
    bool abs_x = false;
    bool abs_y = false;
    bool negate_x = false;
    bool negate_y = false;
    bool operator==(const Fold&) const = default;
};

// z -> factor * after(before(z)^power) + c.
struct Step {
    Fold before;
    int power = 2;
    Fold after;
    Vec2 factor{1, 0};
    bool operator==(const Step&) const = default;
};

constexpr int min_power = 2;
constexpr int max_power = 16;
constexpr int max_steps = 16;  // in one cycle

}  // namespace hadal
