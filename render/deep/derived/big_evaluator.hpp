// Computes the nodes of a graph in normal form, in high precision.
#pragma once

#include <memory>

#include "render/formula/graph.hpp"
#include "render/math/big_complex.hpp"
#include "render/math/offset_functions.hpp"

namespace hadal {

class BigEvaluator {
public:
    // It computes what `roots` read. The caller sets the leaves other than constants and pi.
    BigEvaluator(const Graph& graph, const std::vector<NodeId>& roots, int bits);

    BigComplex& operator[](NodeId node) { return *values_[node]; }
    [[nodiscard]] bool has(NodeId node) const { return values_[node] != nullptr; }
    // Normalised; not a number if it is none, or has overflowed.
    [[nodiscard]] WideValue rounded(NodeId node) const { return rounded(*values_[node]); }
    static WideValue rounded(const BigComplex& value);

    // For the nodes that read a variable.
    void set_precision(int bits);

    // The nodes that read no variable, and those that do.
    void compute_fixed() { compute(fixed_); }
    void compute_varying() { compute(varying_); }

private:
    void compute(const std::vector<NodeId>& nodes);
    void compute_one(Op op, BigComplex& result, const BigComplex& a);
    void compute_two(Op op, BigComplex& result, const BigComplex& a, const BigComplex& b);
    void compute_sine(NodeId id, const Node& node);

    const Graph& graph_;
    std::vector<std::unique_ptr<BigComplex>> values_;
    std::vector<NodeId> fixed_;
    std::vector<NodeId> varying_;
    BigComplex circular_;             // the cosine and the sine of a real part
    BigComplex hyperbolic_;           // those of an imaginary part
    std::optional<NodeId> argument_;  // whose parts these are
    BigFloat scratch_;
};

}  // namespace hadal
