#include "render/engine/strip.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "render/engine/kernels.hpp"

namespace hadal {
namespace {

constexpr double turn = 2 * std::numbers::pi;

// A ring's inner radius, in its samples' spacing there.
double inner_radius(Size ring) { return ring.width / turn; }

}  // namespace

Strip::Strip(Backend& backend, const Scene& scene, Size frame, int samples)
    : backend_(&backend), scene_(&scene), frame_(frame) {
    // Texels are square, and both sides halve evenly down to the last level.
    const double radius = std::max(std::hypot(frame.width, frame.height) / 2 * std::sqrt(samples), 16.0);
    const auto rows = static_cast<unsigned>(radius * std::numbers::ln2);
    levels_.resize(std::min<size_t>(std::bit_width(rows / 4), most_strip_levels));
    const int unit = 1 << (levels_.size() - 1);
    ring_ = {static_cast<int>(std::ceil(radius * turn / unit)) * unit, (static_cast<int>(rows) / unit + 1) * unit};

    std::vector<Complex<float>> directions(ring_.width);
    for (int column = 0; column < ring_.width; ++column) {
        const double angle = (column + 0.5) * turn / ring_.width;
        directions[column] = narrowed<float>(Vec2{std::cos(angle), std::sin(angle)});
    }
    std::vector<float> radii(ring_.height + 2);
    for (int row = 0; row < std::ssize(radii); ++row) {
        radii[row] = static_cast<float>(inner_radius(ring_) * std::exp2(1 - (row - 0.5) / ring_.height));
    }
    directions_ = backend.upload<Complex<float>>(directions);
    radii_ = backend.upload<float>(radii);
}

Strip::Rings Strip::rings_for(const View& view) const {
    const Vec2 pole = position_of(view, frame_, scene_->view.center);
    const double farthest = length(Vec2{std::abs(pole.x - frame_.width / 2.0) + frame_.width / 2.0,
                                        std::abs(pole.y - frame_.height / 2.0) + frame_.height / 2.0});
    const double unit_depth = -log2_of(pixel_size(view, frame_));
    constexpr double margin = 0.3;  // of a ring: more than a texel of the coarsest level
    return {static_cast<int>(std::floor(unit_depth - std::log2(farthest) - margin)),
            static_cast<int>(std::floor(unit_depth - std::log2(innermost_radius) + margin))};
}

void Strip::reserve(int rings) {
    held_.assign(rings, std::numeric_limits<int>::min());
    for (size_t level = 0; level < levels_.size(); ++level) {
        levels_[level] = backend_->allocate<Texel>((ring_.area() >> (2 * level)) * rings, Side::backend);
    }
}

int Strip::slot(int ring) const {
    const auto rings = static_cast<int>(held_.size());
    return (ring % rings + rings) % rings;
}

Texel* Strip::texels(size_t level, int ring) const {
    return levels_[level].get() + (ring_.area() >> (2 * level)) * slot(ring);
}

// As a picture one pixel high whose pixel is the spacing at the ring's inner edge, which is what a planner goes by.
Patch Strip::patch(int ring, uint64_t limit) const {
    View view = scene_->view;
    view.zoom = WideDouble(4 * inner_radius(ring_), ring + 1);
    return {view,
            scene_->formula,
            {ring_.width, 1},
            0,
            ring_.height + 2,
            limit,
            details_for(scene_->look),
            {},
            {directions_.get(), radii_.get()}};
}

void Strip::store(int ring, const FieldView& field, const std::vector<Shading>& shadings) {
    const Array<Shading> rows = backend_->upload<Shading>(shadings);
    FieldView polar = field;
    polar.directions = directions_.get();
    polar.picture_height = static_cast<float>(2 * inner_radius(ring_));  // when the ring touches the frame's top
    backend_->apply({RingKernel{polar, rows.get(), texels(0, ring)}}, ring_);
    for (size_t level = 1; level < levels_.size(); ++level) {
        const Size size{ring_.width >> level, ring_.height >> level};
        backend_->apply({HalveKernel{texels(level - 1, ring), texels(level, ring), size.width}}, size);
    }
    held_[slot(ring)] = ring;
}

void Strip::draw(const View& view, Encoding encoding, Pixel* pixels) const {
    ReprojectKernel kernel;
    std::ranges::transform(levels_, std::begin(kernel.levels), &Array<Texel>::get);
    kernel.level_count = static_cast<int>(levels_.size());
    kernel.ring = ring_;
    kernel.rings = static_cast<int>(held_.size());
    kernel.pole = narrowed<float>(position_of(view, frame_, scene_->view.center) - Vec2{0.5, 0.5});
    kernel.axes = narrowed<float>(inverse(transform(scene_->view)) * screen_axes(view));
    const int first = rings_for(view).first;
    kernel.unit_depth = static_cast<float>(-log2_of(pixel_size(view, frame_)) - first + slot(first));
    kernel.encoding = encoding;
    kernel.pixels = pixels;
    kernel.width = frame_.width;
    backend_->apply({kernel}, frame_);
}

}  // namespace hadal
