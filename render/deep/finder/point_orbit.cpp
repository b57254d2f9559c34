#include "render/deep/finder/point_orbit.hpp"

#include <algorithm>

#include "render/deep/derived/orbit_start.hpp"

namespace hadal {
namespace {

std::vector<NodeId> needed_nodes(const OrbitGraph& graph, PointOrbit::Needs needs) {
    std::vector<NodeId> roots = graph.form.nexts;
    const auto append = [&](const std::vector<NodeId>& more) { roots.insert(roots.end(), more.begin(), more.end()); };
    append(graph.form.starts);
    if (graph.form.newton_move) roots.push_back(*graph.form.newton_move);
    if (needs.test) roots.push_back(graph.form.goes_on);
    if (needs.derivative_bits == 0) return roots;
    append(nodes_of(graph.jacobian));
    append(nodes_of({&graph.start_slopes, 1}));
    return roots;
}

}  // namespace

std::vector<NodeId> nodes_of(std::span<const AllPartials> gradients) {
    std::vector<NodeId> nodes;
    for (const AllPartials& gradient : gradients) {
        for (const auto [along_x, along_y] : gradient) nodes.insert(nodes.end(), {along_x, along_y});
    }
    return nodes;
}

PointOrbit::PointOrbit(const OrbitGraph& graph, const BigComplex& point, Needs needs)
    : graph_(graph),
      needs_(needs),
      values_(graph.form.graph, needed_nodes(graph, needs), needs.bits),
      term_(std::max(needs.derivative_bits, 64)) {
    begin_orbit(values_, needs.bits, graph.form, graph.parameters_for(point.wide().plain()), graph.view, point);
    for (size_t i = 0; i < graph.variables.size(); ++i) {
        next_.emplace_back(needs.bits).assign(values_[graph.form.starts[i]]);
        if (needs.derivative_bits == 0) continue;
        next_by_point_.emplace_back(needs.derivative_bits);
        BigMap& by_point = by_point_.emplace_back(needs.derivative_bits);
        by_point.along_x.assign(values_[graph.start_slopes[i].along_x]);
        by_point.along_y.assign(values_[graph.start_slopes[i].along_y]);
    }
    arrive();
}

void PointOrbit::arrive() {
    for (size_t i = 0; i < next_.size(); ++i) values_[graph_.variables[i]].assign(next_[i]);
    values_.compute_varying();
}

void PointOrbit::advance() {
    for (size_t i = 0; i < by_point_.size(); ++i) {
        if (graph_.form.follows_point[i]) chain(graph_.jacobian[i], values_, next_by_point_[i]);
    }
    by_point_.swap(next_by_point_);
    for (size_t i = 0; i < next_.size(); ++i) next_[i].assign(values_[graph_.form.nexts[i]]);
    arrive();
}

Vec2 PointOrbit::plain_value(NodeId node) const {
    const WideValue value = values_.rounded(node);
    return value.exponent < RealTraits<double>::max_exponent ? value.plain() : Vec2{not_a_number(), 0};
}

bool PointOrbit::goes_on() const {
    if (!is_finite(plain_value(graph_.form.nexts[0]))) return false;
    return !needs_.test || values_.rounded(graph_.form.goes_on).mantissa.x != 0;
}

bool PointOrbit::is_in_first_phase() const {
    for (size_t i = 0; i < next_.size(); ++i) {
        if (!graph_.form.follows_point[i] && plain_value(graph_.variables[i]) != plain_value(graph_.form.starts[i]))
            return false;
    }
    return true;
}

WideMap PointOrbit::slope() const {
    const PartialNodes nodes = graph_.jacobian[0][0];
    const WideValue along_x = values_.rounded(nodes.along_x);
    return map_of(along_x, graph_.is_holomorphic ? times_i(along_x) : values_.rounded(nodes.along_y));
}

BigMap& PointOrbit::by_point() { return by_point_.front(); }

void PointOrbit::chain(const AllPartials& gradient, BigEvaluator& values, BigMap& result) {
    chain_along(gradient, values, true, result.along_x);
    graph_.is_holomorphic ? result.keep_angles() : chain_along(gradient, values, false, result.along_y);
}

void PointOrbit::chain_along(const AllPartials& gradient, BigEvaluator& values, bool is_x, BigComplex& sum) {
    const auto add_multiple = [&](NodeId node, const BigFloat& times) {
        mpfr_mul(term_.x.get(), values[node].x.get(), times.get(), MPFR_RNDN);
        mpfr_mul(term_.y.get(), values[node].y.get(), times.get(), MPFR_RNDN);
        sum.add(term_);
    };
    sum.assign(values[is_x ? gradient.back().along_x : gradient.back().along_y]);
    for (size_t i = 0; i < by_point_.size(); ++i) {
        const auto [along_x, along_y] = gradient[i];
        if (along_x == graph_.zero && along_y == graph_.zero) continue;
        const BigComplex& moved = is_x ? by_point_[i].along_x : by_point_[i].along_y;
        if (graph_.is_holomorphic) {
            term_.assign(values[along_x]);
            term_.multiply(moved);
            sum.add(term_);
        } else {
            add_multiple(along_x, moved.x);
            add_multiple(along_y, moved.y);
        }
    }
}

void PointOrbit::copy_leaves(BigEvaluator& other) {
    const std::vector<Node>& nodes = graph_.form.graph.nodes();
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (operand_count(nodes[id].op) == 0) other[id].assign(values_[id]);
    }
}

}  // namespace hadal
