#pragma once

#include <memory>
#include <span>

#include "render/color/pixel.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

struct Frame {
    std::shared_ptr<Pixel[]> memory;  // NOLINT(*-avoid-c-arrays): shared_ptr's spelling
    std::span<Pixel> pixels;
    Scene scene{};  // what it shows most of, with the limit and the range that it was coloured with

    static Frame blank(Size size) {
        const auto memory = std::make_shared<Pixel[]>(size.area());  // NOLINT(*-avoid-c-arrays)
        return {memory, {memory.get(), size.area()}};
    }
};

}  // namespace hadal
