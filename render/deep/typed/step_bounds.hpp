// Bounds the offsets of a graph's nodes near a point of the reference orbit.
#pragma once

#include "render/deep/typed/big_evaluator.hpp"
#include "render/formula/offsets/offset_program.hpp"

namespace hadal {

// While no input's offset is above a small d, the terms of a node's offset add up to under slope d + curvature d^2 in
// size, whether or not they cancel.
struct OffsetBound {
    WideDouble slope;
    WideDouble curvature;
};

class StepBounds {
public:
    explicit StepBounds(const OffsetProgram& program);

    // For the values that the evaluator now has.
    void update(const BigEvaluator& values);

    [[nodiscard]] const OffsetBound& operator[](NodeId node) const { return bounds_[node]; }
    // The inverse of the least offset that may take a sample down another branch.
    [[nodiscard]] WideDouble branch_weight() const { return branch_weight_; }
    // The same for one that may change a value by its own size, or by 1 if that is more.
    [[nodiscard]] WideDouble relative_weight() const;
    // The exponent of the largest value on the way to the next ones.
    [[nodiscard]] int largest_exponent() const { return largest_exponent_; }

private:
    [[nodiscard]] OffsetBound bound_of(NodeId id) const;

    const OffsetProgram& program_;
    std::vector<NodeId> nodes_;  // that the next values and the margins read
    std::vector<bool> in_step_;
    std::vector<WideValue> values_;
    std::vector<WideDouble> sizes_;
    std::vector<OffsetBound> bounds_;
    WideDouble branch_weight_;
    int largest_exponent_ = 0;
};

}  // namespace hadal
