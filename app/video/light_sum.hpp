#pragma once

#include <vector>

#include "app/video/frame.hpp"
#include "render/color/linear_rgb.hpp"

namespace hadal {

// Mixes pictures in linear light: for cross-fades and motion blur.
class LightSum {
public:
    explicit LightSum(Size size) : size_(size) {}

    void add(std::span<const Pixel> pixels, double weight);
    // The sum, whose weights should add up to 1. The next `add` begins another.
    Frame take();

private:
    Size size_;
    std::vector<LinearRgb> light_;
};

}  // namespace hadal
