// Cuts an orbit into segments where it passes nearest to 0, and joins them into a binary tree that follows its periods.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "render/deep/orbit.hpp"

namespace hadal {

// Within a leaf, past its first point, |Z| is at least 2^this.
constexpr int least_inner_size = -8;

struct OrbitSegment {
    static constexpr uint32_t none = UINT32_MAX;

    uint32_t first = 0;    // the index in the orbit where it begins
    uint32_t length = 0;   // in points, which are steps unless the orbit has repeats
    uint32_t left = none;  // its two halves; none for a leaf
    uint32_t right = none;
    uint32_t size = 1;  // the segments in its subtree
    uint32_t node = 0;  // its index in preorder
};

// Calls `action` in parallel on parts of the range from `begin` to before `end`. Throws Cancelled.
void for_each_index(size_t begin, size_t end, const BuildControl& control,
                    const std::function<void(size_t, size_t)>& action);

// The steps in a leaf that passes nowhere near 0.
struct LeafSteps {
    size_t least;
    size_t most;
};

struct SegmentTree {
    // The leaves in the orbit's order, then each round of joins, whose halves are from earlier rounds. The root is
    // last.
    std::vector<OrbitSegment> segments;
    std::vector<uint32_t> round_ends;

    SegmentTree(const Orbit& orbit, size_t last, LeafSteps leaves, const BuildControl& control);

    // A value for each segment: leaf(segment), or join(left half's value, right half's value, right half).
    template <class Value, class Leaf, class Join>
    [[nodiscard]] std::vector<Value> fold(const BuildControl& control, const Leaf& leaf, const Join& join) const {
        std::vector<Value> values(segments.size());
        uint32_t round_begin = 0;
        for (const uint32_t round_end : round_ends) {
            for_each_index(std::exchange(round_begin, round_end), round_end, control, [&](size_t begin, size_t end) {
                for (size_t i = begin; i < end; ++i) {
                    const OrbitSegment& segment = segments[i];
                    values[i] = segment.left == OrbitSegment::none
                                    ? leaf(segment)
                                    : join(values[segment.left], values[segment.right], segments[segment.right]);
                }
            });
        }
        return values;
    }
};

}  // namespace hadal
