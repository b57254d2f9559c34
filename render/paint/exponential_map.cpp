#include "render/paint/exponential_map.hpp"

#include <algorithm>
#include <numbers>

#include "render/backend/built_in_kernels.hpp"
#include "render/paint/shader.hpp"

namespace hadal {
namespace {

// Of a lattice of stretches through the pole's own, the nearest to the view's, for the pole's rotation. The greater a
// stretch, the more a change of its direction skews the picture.
Stretch stepped_stretch(const View& view, const View& pole) {
    constexpr double step = 0.15;  // in the logarithm; half of it both ways stays under that of most_skew
    constexpr double degrees = 180 / std::numbers::pi;
    const auto strength_of = [](const View& of) { return std::abs(std::log(of.stretch.factor)); };
    const auto direction_of = [](const View& of) {
        return of.rotation + of.stretch.angle + (of.stretch.factor < 1 ? 90 : 0);
    };
    const double strength =
        std::max(strength_of(pole) + step * std::round((strength_of(view) - strength_of(pole)) / step), 0.0);
    const double angle_step = step / std::sinh(2 * strength + step) * degrees;
    const double turn =
        angle_step * std::round(std::remainder(direction_of(view) - direction_of(pole), 180) / angle_step);
    if (strength == strength_of(pole) && (turn == 0 || strength == 0)) return pole.stretch;
    return {std::exp(strength), direction_of(pole) + turn - pole.rotation};
}

// The neighbours of the point r on the real axis are r + 1, r - 1 and r +- i.
Stencil stencil_at(float radius, Size ring) {
    const auto rows_up = [&](float to) { return static_cast<float>(ring.height) * std::log2(to / radius); };
    return {radius, rows_up(radius + 1), -rows_up(std::max(std::abs(radius - 1), innermost_radius)),
            std::atan(1 / radius) * ReprojectKernel::inverse_turn * static_cast<float>(ring.width),
            static_cast<int>(rounded(rows_up(std::sqrt(radius * radius + 1))))};
}

}  // namespace

ExponentialMap::ExponentialMap(Backend& backend, const Scene& scene, Size frame, int samples)
    : backend_(&backend), scene_(&scene), frame_(frame), layout_(frame, samples), view_(scene.view) {
    for (const MapLayout::Tier& tier : layout_.tiers)
        buffers_.emplace_back(backend, tier, channels_for(scene.look, scene.formula));
    for (const MapLayout::Level& level : layout_.levels)
        colors_.push_back(backend.allocate<Texel>(Size{level.ring.width, level.capacity()}.area(), Side::backend));
}

double ExponentialMap::depth_of_pixel(const View& view) const { return -log2_of(pixel_size(view, frame_)); }

// A map with another stretch than the frame's would be too sparse one way, so it starts afresh at each step.
void ExponentialMap::aim(const View& view) {
    if (const Stretch stretch = stepped_stretch(view, scene_->view); stretch != view_.stretch) {
        view_.stretch = stretch;
        for (RingBuffer& buffer : buffers_) buffer.clear();
    }
    pole_ = position_of(view, frame_, view_.center);
    to_map_ = inverse(transform(view_)) * transform(view);
    unit_depth_ = depth_of_pixel(view);
    const Vec2 corner{std::max(pole_.x, frame_.width - pole_.x), std::max(pole_.y, frame_.height - pole_.y)};
    farthest_ = std::max(length(to_map_ * corner), length(to_map_ * Vec2{corner.x, -corner.y}));
}

RingBuffer::Span ExponentialMap::span(size_t tier) const {
    const double outermost = layout_.levels.front().outer;
    const double apron = std::exp2(2.0 / layout_.levels.front().ring.height);
    const double reach = std::clamp(farthest_, layout_.levels.front().inner, outermost) * apron + 1;
    return buffers_[tier].span(unit_depth_, tier == 0 ? reach : layout_.tiers[tier].outer);
}

std::optional<ExponentialMap::Ring> ExponentialMap::missing() const {
    for (size_t tier = 0; tier < buffers_.size(); ++tier) {
        const auto [first, last] = span(tier);
        for (int index = first; index <= last; ++index) {
            if (!buffers_[tier].holds(index)) return Ring{tier, index};
        }
    }
    return std::nullopt;
}

ExponentialMap::Zooms ExponentialMap::zooms_of(Ring ring) const {
    const MapLayout::Tier& tier = layout_.tiers[ring.tier];
    const double zoom = log2_of(view_.zoom) - depth_of_pixel(view_) + ring.index;  // where its radius is one pixel
    return {zoom - 0.5 + std::log2(tier.inner), zoom + 1.5 + std::log2(tier.outer)};
}

Patch ExponentialMap::completed(Patch patch, uint64_t limit) const {
    patch.formula = scene_->formula;
    patch.limit = limit;
    patch.serve(scene_->look);
    return patch;
}

Patch ExponentialMap::patch(Ring ring, uint64_t limit) const {
    return completed(buffers_[ring.tier].patch(view_, ring.index), limit);
}

Patch ExponentialMap::finest_patch(uint64_t limit) const {
    const int last = buffers_.back().span(depth_of_pixel(scene_->view), 0).last;
    return completed(buffers_.front().patch(scene_->view, last), limit);
}

MapLevel ExponentialMap::shade(size_t index, ShadeMapKernel kernel) {
    const MapLayout::Level& level = layout_.levels[index];
    const RingBuffer::Span rings = span(level.tier);
    // Rows of texels, counted from the outer edge of the first ring, with their middles at whole numbers.
    const double unit_row = (unit_depth_ - rings.first) * level.ring.height - 0.5;
    const auto row_above = [&](double radius) {
        return static_cast<int>(std::floor(unit_row - std::log2(radius) * level.ring.height));
    };
    const int first = row_above(std::clamp(farthest_, level.inner, level.outer));
    const Size size{level.ring.width, row_above(level.inner) + 2 - first};

    std::vector<Stencil> stencils(size.height);
    for (int row = 0; row < size.height; ++row) {
        const float radius = std::exp2(static_cast<float>((unit_row - first - row) / level.ring.height));
        stencils[row] = stencil_at(radius, layout_.tiers[level.tier].ring);
    }
    const Array<Stencil> uploaded = backend_->upload<Stencil>(stencils);

    kernel.map = buffers_[level.tier].rows(rings);
    FieldView& buffer = kernel.map.buffer;
    buffer = view_of(scene_->formula, buffer.channels, buffer.size, 0, frame_.height);
    kernel.side = level.side;
    kernel.first_row = first * level.side;
    kernel.stencils = uploaded.get();
    kernel.directions = buffers_[level.tier].directions();
    kernel.texels = colors_[index].get();
    kernel.width = size.width;
    backend_->apply(kernel, size);
    return {kernel.texels, size, static_cast<float>(level.ring.height), static_cast<float>(unit_row - first)};
}

void ExponentialMap::draw(const Shading& shading, uint64_t limit, Pixel* pixels) {
    ShadeMapKernel shade_kernel;
    shade_kernel.shading = shading;
    shade_kernel.limit = limit;
    shade_kernel.to_frame = narrowed<float>(inverse(to_map_));
    shade_kernel.gradient_to_frame = narrowed<float>(Mat2{to_map_.xx, to_map_.yx, to_map_.xy, to_map_.yy});
    shade_kernel.pole = narrowed<float>(Vec2{pole_.x - frame_.width / 2.0, frame_.height / 2.0 - pole_.y});
    shade_kernel.frame = frame_;

    ReprojectKernel kernel;
    const std::span<MapLevel> levels(kernel.levels);
    for (size_t index = 0; index < colors_.size(); ++index) levels[index] = shade(index, shade_kernel);
    kernel.level_count = static_cast<int>(colors_.size());
    kernel.level_octaves = static_cast<float>(layout_.level_octaves);
    kernel.spacing = static_cast<float>(2 * std::numbers::pi / layout_.tiers.front().ring.width);
    kernel.near = static_cast<float>(std::max(layout_.levels.back().outer / 2, 4.0));
    kernel.pole = narrowed<float>(pole_ - Vec2{0.5, 0.5});
    kernel.axes = narrowed<float>(to_map_ * Mat2{1, 0, 0, -1});
    kernel.encoding = shading.encoding;
    kernel.pixels = pixels;
    kernel.width = frame_.width;
    backend_->apply(kernel, frame_);
}

}  // namespace hadal
