#include "render/engine/shader.hpp"

#include "render/engine/kernels.hpp"

namespace hadal {

bool Shader::adopt(const Scene& scene) {
    const Look& look = scene.look;
    const bool new_gradient = look.palette.stops != stops_;
    if (new_gradient) {
        gradient_ = backend_->upload<Shade>(sample_gradient(look.palette, gradient_entries));
        stops_ = look.palette.stops;
    }
    const bool by_limit = look.palette.follows_limit;
    const double start = by_limit ? 0 : look.range.start;
    const double span = by_limit ? static_cast<double>(scene.iterations.limit) : look.range.span;
    const Shading shading{gradient_.get(),
                          by_limit,
                          static_cast<int64_t>(std::floor(start)),
                          static_cast<float>(start - std::floor(start)),
                          span > 0 ? static_cast<float>(1 / span) : 1,
                          static_cast<float>(by_limit ? look.density : look.density / look.range.octaves),
                          static_cast<float>(look.offset - std::floor(look.offset)),
                          opaque(look.palette.inside)};
    const bool changed = new_gradient || shading != shading_;
    shading_ = shading;
    return changed;
}

void Shader::shade(const Field& field, Pixel* pixels) const {
    const Size size = field.patch.size();
    backend_->apply({ShadeKernel{field.samples(), shading_, pixels, size.width}}, size);
}

}  // namespace hadal
