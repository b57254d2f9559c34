// The map that a prefix of an orbit of z^2 + c makes of a point Z near 0, as a polynomial in w = Z^2 through the
// values that it has been seen to take. docs/deep-zoom-maths.md has the bounds.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "render/math/big_complex.hpp"

namespace hadal {

class PeriodMap {
public:
    // How an interpolated value compares with the true one.
    struct Errors {
        WideDouble noise;      // what the errors of the known values add up to
        WideDouble magnitude;  // and likewise their changes from the value at 0, which rounding is relative to
    };

    // With its value at w = 0, and the error of that.
    PeriodMap(const BigComplex& at_zero, WideDouble error);

    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    void add(const BigComplex& w, const BigComplex& value, WideDouble error);
    // Forgets the values from further out than this.
    void keep_within(WideDouble radius);

    // The rest are about this w, which must outlive their use.
    void aim_at(const BigComplex& w);
    // The product of its distances from the nodes, with each but that from 0 taken times `inverse_radius`.
    [[nodiscard]] WideDouble remainder(WideDouble inverse_radius) const;
    [[nodiscard]] Errors errors() const;
    // Forgets the node, other than that at 0, whose error counts most. False if there is none.
    bool drop_noisiest();
    // The change from the value at 0 is worked out to `bits`.
    void evaluate(int bits, BigComplex& value);

private:
    struct Node {
        explicit Node(mpfr_prec_t bits) : w(bits), change(bits) {}

        BigComplex w;
        BigComplex change;  // from the value at 0
        WideDouble error;
        WideDouble separation{1};  // the product of its distances from the other nodes
        WideDouble distance;       // from the w that is aimed at
    };

    // The size of Lagrange's polynomial of that node.
    [[nodiscard]] WideDouble weight(const Node& node) const;
    WideDouble distance_between(const BigComplex& a, const BigComplex& b);
    void drop(int index);
    void find_coefficients(int bits);

    BigComplex at_zero_;
    BigComplex difference_{64};
    const BigComplex* w_ = nullptr;
    std::vector<std::unique_ptr<Node>> nodes_;  // the first is at 0
    // Each node's change, over the product of its distances from the others. Empty once the nodes have changed.
    std::deque<BigComplex> coefficients_;
};

}  // namespace hadal
