#include "app/video/light_sum.hpp"

#include <tbb/parallel_for.h>

#include "render/color/srgb.hpp"
#include "render/paint/shader.hpp"

namespace hadal {

void LightSum::add(std::span<const Pixel> pixels, double weight) {
    std::array<float, 256> light{};
    for (size_t level = 0; level < light.size(); ++level)
        light.at(level) = static_cast<float>(weight * srgb_to_linear(static_cast<double>(level) / 255));
    light_.resize(size_.area());
    tbb::parallel_for(tbb::blocked_range<size_t>(0, light_.size(), 1U << 14U), [&](const auto& part) {
        for (size_t i = part.begin(); i < part.end(); ++i) {
            light_[i].red += light.at(pixels[i].red);
            light_[i].green += light.at(pixels[i].green);
            light_[i].blue += light.at(pixels[i].blue);
        }
    });
}

Frame LightSum::take() {
    static const std::vector<float> table = encoding_table();
    const Encoding encoding{table.data()};
    Frame frame = Frame::blank(size_);
    tbb::parallel_for(0, size_.height, [&](int row) {
        for (int column = 0; column < size_.width; ++column) {
            const size_t i = static_cast<size_t>(row) * size_.width + column;
            frame.pixels[i] = encoding.pixel(clipped(std::exchange(light_[i], {})), column, row);
        }
    });
    return frame;
}

}  // namespace hadal
