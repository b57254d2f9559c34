#include "render/deep/segment_tree.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace hadal {
namespace {

size_t leaf_end(const Orbit& orbit, size_t first, size_t last, LeafSteps leaves) {
    const double least_inner_norm = std::ldexp(1.0, 2 * least_inner_size);
    size_t best = std::min(first + leaves.most, last);
    double least = best == last ? 0 : INFINITY;
    for (size_t i = first + 1, end = best; i <= end; ++i) {
        const auto [x, y] = orbit.plain(i);
        const double size = x * x + y * y;
        if (size < least_inner_norm) return i;
        if (i - first >= leaves.least && size < least) {
            least = size;
            best = i;
        }
    }
    return best;
}

struct Subtree {
    uint32_t segment;
    float log2_modulus;  // log2 |Z| where it begins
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

SegmentTree::SegmentTree(const Orbit& orbit, size_t last, LeafSteps leaves, const BuildControl& control) {
    std::vector<Subtree> subtrees;
    segments.reserve(last * 3 / 2 / leaves.least);
    for (size_t first = 0, end = 0; first < last; first = end) {
        control.check();
        end = leaf_end(orbit, first, last, leaves);
        subtrees.push_back(
            {static_cast<uint32_t>(segments.size()), static_cast<float>(log2_of(length(orbit.wide(first))))});
        segments.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(end - first)});
    }
    round_ends.push_back(static_cast<uint32_t>(segments.size()));

    // Two neighbours are joined only if |Z| between them is at least half of |Z| at their outer ends. So the closest
    // passes by 0, which mark the periods, remain boundaries longest.
    while (subtrees.size() > 1) {
        control.check();
        size_t kept = 0;
        for (size_t i = 0; i < subtrees.size(); ++i) {
            Subtree subtree = subtrees[i];
            if (i + 1 < subtrees.size()) {
                const float cut = subtrees[i + 1].log2_modulus + 1;
                if ((i == 0 || cut >= subtree.log2_modulus) &&
                    (i + 2 == subtrees.size() || cut >= subtrees[i + 2].log2_modulus)) {
                    const uint32_t right = subtrees[++i].segment;
                    const OrbitSegment& left = segments[subtree.segment];
                    segments.push_back({left.first, left.length + segments[right].length, subtree.segment, right,
                                        left.size + segments[right].size + 1});
                    subtree.segment = static_cast<uint32_t>(segments.size() - 1);
                }
            }
            subtrees[kept++] = subtree;
        }
        subtrees.resize(kept);
        round_ends.push_back(static_cast<uint32_t>(segments.size()));
    }

    for (auto segment = segments.rbegin(); segment != segments.rend() && segment->left != OrbitSegment::none;
         ++segment) {
        segments[segment->left].node = segment->node + 1;
        segments[segment->right].node = segment->node + 1 + segments[segment->left].size;
    }
}

}  // namespace hadal
