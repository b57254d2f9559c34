// The jumps along a reference orbit of z^2 + c. They depend on the orbit alone, so any view near it can use them.
//
// As in the staged linear approximation of Zhuoran's Imagina, a jump is one exact step and then an approximation of
// the rest of a segment. Here that is a polynomial and not a line. docs/deep-zoom-maths.md derives it.
#pragma once

#include "render/deep/segment_tree.hpp"
#include "render/iterate/offsets.hpp"

namespace hadal {

template <class Real>
struct QuadraticArrays {
    JumpNode* nodes;
    Jump<Real>* jumps;
    uint32_t* orbit_indices;
    Aligned<Real>* points;
};

class QuadraticTable {
public:
    // The orbit and the control outlive the table.
    QuadraticTable(const Orbit& orbit, const BuildControl& control);

    [[nodiscard]] uint32_t node_count() const { return static_cast<uint32_t>(tree_.segments.size() + 1); }
    [[nodiscard]] uint32_t point_count() const { return static_cast<uint32_t>(orbit_.last() + 1); }
    // Longest first.
    [[nodiscard]] std::vector<PeriodCandidate> periods() const;

    // Writes its nodes and points into arrays that other orbits share. For float, double and FloatPair.
    template <class Real>
    void write(const QuadraticArrays<Real>& arrays, uint32_t first_node, uint32_t first_point) const;

private:
    const Orbit& orbit_;
    const BuildControl& control_;
    SegmentTree tree_;
    std::vector<Series> series_;
};

}  // namespace hadal
