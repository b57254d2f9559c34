#include "render/deep/period_map.hpp"

#include <algorithm>

namespace hadal {

PeriodMap::PeriodMap(const BigComplex& at_zero, WideDouble error) : at_zero_(at_zero.precision()) {
    at_zero_.assign(at_zero);
    nodes_.emplace_back(std::make_unique<Node>(64))->error = error;
}

WideDouble PeriodMap::distance_between(const BigComplex& a, const BigComplex& b) {
    difference_.assign_difference(a, b);
    return modulus(difference_.wide());
}

void PeriodMap::add(const BigComplex& w, const BigComplex& value, WideDouble error) {
    aim_at(w);
    if (remainder(WideDouble(1)).mantissa == 0) return;
    auto added = std::make_unique<Node>(at_zero_.precision());
    added->w.assign(w);
    added->change.assign_difference(value, at_zero_);
    added->error = error;
    added->separation = remainder(WideDouble(1));
    for (const auto& node : nodes_) node->separation = node->separation * node->distance;
    nodes_.push_back(std::move(added));
    coefficients_.clear();
}

void PeriodMap::drop(int index) {
    const std::unique_ptr<Node> dropped = std::move(nodes_[index]);
    nodes_.erase(nodes_.begin() + index);
    for (const auto& node : nodes_) node->separation = node->separation / distance_between(node->w, dropped->w);
    coefficients_.clear();
}

void PeriodMap::keep_within(WideDouble radius) {
    for (int i = size() - 1; i > 0; --i) {
        if (radius < modulus(nodes_[i]->w.wide())) drop(i);
    }
}

void PeriodMap::aim_at(const BigComplex& w) {
    w_ = &w;
    for (const auto& node : nodes_) node->distance = distance_between(w, node->w);
}

WideDouble PeriodMap::remainder(WideDouble inverse_radius) const {
    WideDouble product = nodes_[0]->distance;
    for (int i = 1; i < size(); ++i) product = product * nodes_[i]->distance * inverse_radius;
    return product;
}

WideDouble PeriodMap::weight(const Node& node) const {
    return node.distance.mantissa == 0 ? WideDouble(1) : remainder(WideDouble(1)) / (node.distance * node.separation);
}

PeriodMap::Errors PeriodMap::errors() const {
    Errors sums;
    for (const auto& node : nodes_) {
        const WideDouble share = weight(*node);
        sums = {sums.noise + share * node->error, sums.magnitude + share * modulus(node->change.wide())};
    }
    return sums;
}

bool PeriodMap::drop_noisiest() {
    if (size() == 1) return false;
    const auto noise_of = [&](const auto& node) { return weight(*node) * node->error; };
    const auto noisiest = std::ranges::max_element(nodes_.begin() + 1, nodes_.end(), std::less(), noise_of);
    drop(static_cast<int>(noisiest - nodes_.begin()));
    return true;
}

void PeriodMap::find_coefficients(int bits) {
    coefficients_.clear();
    BigComplex factor(bits);
    for (int i = 1; i < size(); ++i) {
        BigComplex& coefficient = coefficients_.emplace_back(bits);
        coefficient.assign(nodes_[i]->w);
        for (int j = 1; j < size(); ++j) {
            if (j == i) continue;
            factor.assign_difference(nodes_[i]->w, nodes_[j]->w);
            coefficient.multiply(factor);
        }
        coefficient.invert();
        factor.assign(nodes_[i]->change);
        coefficient.multiply(factor);
    }
}

// Lagrange's form, whose rounding is no worse than that of the values, however the nodes cluster. The terms are added
// as fractions are, so that nothing is divided.
void PeriodMap::evaluate(int bits, BigComplex& value) {
    if (coefficients_.empty() || coefficients_[0].precision() < bits) find_coefficients(bits + 32);
    BigComplex sum(bits);
    BigComplex product(bits);
    BigComplex factor(bits);
    BigComplex term(bits);
    product.assign(*w_);
    for (int i = 1; i < size(); ++i) {
        factor.assign_difference(*w_, nodes_[i]->w);
        term.assign(coefficients_[i - 1]);
        term.multiply(product);
        sum.multiply(factor);
        sum.add(term);
        product.multiply(factor);
    }
    value.assign(at_zero_);
    value.add(sum);
}

}  // namespace hadal
