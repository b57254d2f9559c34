#include "render/deep/leg_tree.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace hadal {
namespace {

// A jump costs about as much as this many steps.
constexpr size_t shortest_leaf = 12;
// No more, so that an offset too large for a leaf is within a float's range where the leaf begins.
constexpr size_t longest_leaf = 32;

size_t leaf_end(const Orbit& orbit, size_t first) {
    const double deep = std::ldexp(1.0, 2 * least_inner_size);
    size_t best = std::min(first + longest_leaf, orbit.last());
    double least = best == orbit.last() ? 0 : INFINITY;
    for (size_t i = first + 1, end = best; i <= end; ++i) {
        const auto [x, y] = orbit.plain(i);
        const double size = x * x + y * y;
        if (size < deep) return i;
        if (i - first >= shortest_leaf && size < least) {
            least = size;
            best = i;
        }
    }
    return best;
}

struct Part {
    uint32_t leg;
    float height;  // log2 |Z| where it begins
};

}  // namespace

void for_each_index(size_t begin, size_t end, const BuildControl& control,
                    const std::function<void(size_t, size_t)>& action) {
    constexpr size_t grain = 256;
    const auto part = [&](const tbb::blocked_range<size_t>& range) {
        control.check();
        action(range.begin(), range.end());
    };
    tbb::parallel_for(tbb::blocked_range<size_t>(begin, end, grain), part, tbb::simple_partitioner());
}

LegTree::LegTree(const Orbit& orbit, const BuildControl& control) {
    std::vector<Part> parts;
    legs.reserve(orbit.last() / 8);
    for (size_t first = 0, end = 0; first < orbit.last(); first = end) {
        control.check();
        end = leaf_end(orbit, first);
        parts.push_back({static_cast<uint32_t>(legs.size()), static_cast<float>(log2_of(length(orbit.wide(first))))});
        legs.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(end - first)});
    }
    round_ends.push_back(static_cast<uint32_t>(legs.size()));

    // A cut goes only when it is about as shallow as those on both sides, so the deepest dips last longest.
    while (parts.size() > 1) {
        control.check();
        size_t kept = 0;
        for (size_t i = 0; i < parts.size(); ++i) {
            Part part = parts[i];
            if (i + 1 < parts.size()) {
                const float cut = parts[i + 1].height + 1;
                if ((i == 0 || cut >= part.height) && (i + 2 == parts.size() || cut >= parts[i + 2].height)) {
                    const uint32_t right = parts[++i].leg;
                    const Leg& left = legs[part.leg];
                    legs.push_back({left.first, left.steps + legs[right].steps, part.leg, right,
                                    left.size + legs[right].size + 1});
                    part.leg = static_cast<uint32_t>(legs.size() - 1);
                }
            }
            parts[kept++] = part;
        }
        parts.resize(kept);
        round_ends.push_back(static_cast<uint32_t>(legs.size()));
    }

    for (auto leg = legs.rbegin(); leg != legs.rend() && leg->left != Leg::none; ++leg) {
        legs[leg->left].gate = leg->gate + 1;
        legs[leg->right].gate = leg->gate + 1 + legs[leg->left].size;
    }
}

}  // namespace hadal
