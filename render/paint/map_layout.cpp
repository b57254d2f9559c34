#include "render/paint/map_layout.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "render/color/exponential_map.hpp"
#include "render/film/shots.hpp"

namespace hadal {
namespace {

constexpr int fine_levels = 3;
constexpr int coarse_shift = 2;  // the second tier has every fourth row and column

Size shrunk(Size size, int shift) { return {size.width >> shift, size.height >> shift}; }

}  // namespace

int MapLayout::Tier::capacity() const { return static_cast<int>(std::log2(outer / inner)) + 2; }

int MapLayout::Level::capacity() const { return static_cast<int>(std::log2(outer / inner) * ring.height) + 4; }

MapLayout::MapLayout(Size frame, int samples) {
    // Samples lie about as far apart both ways, and a ring's sides halve evenly down to the last level.
    const double corner = std::hypot(frame.width, frame.height) / 2;
    const double radius = std::max(corner * std::sqrt(samples), 16.0);
    const auto rows = static_cast<int>(radius * std::numbers::ln2);
    const int count = std::min<int>(std::bit_width(static_cast<unsigned>(rows) / 4), most_map_levels);
    const int unit = 1 << (count - 1);
    const Size ring{static_cast<int>(std::ceil(radius * 2 * std::numbers::pi / unit)) * unit, (rows / unit + 1) * unit};
    level_octaves = std::log2(ring.width / (4 * std::numbers::pi));

    const double farthest = (corner + 1.05 * most_off_pole * frame.height) * most_skew;
    for (int index = 0; index < count; ++index) {
        const int shift = index < fine_levels ? 0 : coarse_shift;
        const double inner = index + 1 < count ? std::exp2(level_octaves - index - 1) : innermost_radius;
        const double outer = index == 0 ? std::max(farthest, inner) : std::exp2(level_octaves - index);
        const Level level{shift == 0 ? 0U : 1U, 1 << (index - shift), shrunk(ring, index), inner, outer};
        levels.push_back(level);

        // A frame reads up to two rows of texels past a level's radii, and their neighbours lie a pixel further.
        const double apron = std::exp2(2.0 / level.ring.height);
        if (level.tier == tiers.size()) tiers.push_back({shrunk(ring, shift), 0, outer * apron + 1});
        tiers.back().inner = std::max(inner / apron - 1, innermost_radius / apron);
    }
}

size_t MapLayout::bytes(const ChannelSet& channels) const {
    size_t samples = tiers.front().ring.area();
    for (const Tier& tier : tiers) samples += tier.ring.area() * tier.capacity();
    size_t texels = 0;
    for (const Level& level : levels) texels += Size{level.ring.width, level.capacity()}.area();
    return samples * bytes_per_sample(channels) + texels * sizeof(Texel);
}

size_t map_bytes(const Scene& pole, Size frame, int samples) {
    return MapLayout(frame, samples).bytes(channels_for(pole.look, pole.formula));
}

}  // namespace hadal
