// Bounds the offsets of a graph's nodes near a point of the reference orbit.
#pragma once

#include "render/deep/derived/step_values.hpp"

namespace hadal {

// While no input's offset is above a small d, the terms of a node's offset add up to under slope d + curvature d^2 in
// size, whether or not they cancel.
struct OffsetBound {
    WideDouble slope;
    WideDouble curvature;
    WideDouble rounding{};  // see StepBounds::rounding_exponent
};

class StepBounds {
public:
    StepBounds(const OffsetProgram& program, const StepValues& values);

    // For the present values. With `scales`, each variable's offset and last the point's is under d / 2^that.
    void update(std::span<const int> scales = {});

    [[nodiscard]] const OffsetBound& operator[](NodeId node) const { return bounds_[node]; }
    // The inverse of the least offset that may take a sample down another branch.
    [[nodiscard]] WideDouble branch_weight() const { return branch_weight_; }
    // The same for branches that the point alone decides.
    [[nodiscard]] WideDouble point_branch_weight() const { return point_branch_weight_; }
    // The same for one that may change a value by its own size, or by 1 if that is more.
    [[nodiscard]] WideDouble relative_weight() const;
    // The exponent of the next values' error, if each operation's were as large as its result.
    [[nodiscard]] int rounding_exponent() const;

private:
    [[nodiscard]] OffsetBound bound_of(NodeId id, std::span<const int> scales) const;

    const OffsetProgram& program_;
    const StepValues& values_;
    std::vector<NodeId> nodes_;  // that the next values and the margins read
    std::vector<WideDouble> sizes_;
    std::vector<OffsetBound> bounds_;
    std::vector<bool> varies_;
    WideDouble branch_weight_;
    WideDouble point_branch_weight_;
};

}  // namespace hadal
