// One point's orbit in high precision, with its derivative by the point.
#pragma once

#include <deque>

#include "render/deep/derived/big_evaluator.hpp"
#include "render/deep/finder/linear_map.hpp"
#include "render/deep/finder/orbit_graph.hpp"

namespace hadal {

// For a derivative that is only looked at. Twice the bits of the greatest stretch cancel in its determinant.
constexpr int rough_derivative_bits = 128;

class PointOrbit {
public:
    struct Needs {
        int bits = 0;
        int derivative_bits = 0;  // 0: no derivatives
        bool test = true;         // the formula's own
    };

    // It begins at the start, and has always computed the step from where it is.
    PointOrbit(const OrbitGraph& graph, const BigComplex& point, Needs needs);

    void advance();
    [[nodiscard]] const BigComplex& z() { return values_[graph_.variables[0]]; }
    // Not a number if it is past the range of double.
    [[nodiscard]] Vec2 plain_z() const { return plain_value(graph_.variables[0]); }
    // Whether the next step passes the formula's test, if that was asked for, and stays in the range of double.
    [[nodiscard]] bool goes_on() const;
    // Whether the variables that are the same for all points, such as a hybrid's phase, are as at the start.
    [[nodiscard]] bool is_in_first_phase() const;

    // The next step's derivative by z.
    [[nodiscard]] WideMap slope() const;
    // That of z by the point.
    BigMap& by_point();
    // That of any value by the point, from its gradient as `values` has computed it.
    void chain(const AllPartials& gradient, BigEvaluator& values, BigMap& result);

    [[nodiscard]] const OrbitGraph& graph() const { return graph_; }
    [[nodiscard]] int bits() const { return needs_.bits; }
    // Gives another evaluator of the graph these values of the leaves.
    void copy_leaves(BigEvaluator& other);

private:
    void arrive();
    [[nodiscard]] Vec2 plain_value(NodeId node) const;
    void chain_along(const AllPartials& gradient, BigEvaluator& values, bool is_x, BigComplex& sum);

    const OrbitGraph& graph_;
    Needs needs_;
    BigEvaluator values_;
    std::deque<BigComplex> next_;
    std::deque<BigMap> by_point_;
    std::deque<BigMap> next_by_point_;
    BigComplex term_;
};

// The nodes of some gradients.
std::vector<NodeId> nodes_of(std::span<const AllPartials> gradients);

}  // namespace hadal
