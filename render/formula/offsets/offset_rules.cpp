// Here R is a node's value on the reference, d its offset, and q the part of d that is not linear. A, a and qa are the
// same of its operand, and B, b and qb of a second.
//
// A part whose sign decides a branch has a column of its own, since it may be too small to show beside the other.
#include "render/formula/offsets/offset_rules.hpp"

#include <algorithm>
#include <stdexcept>

#include "render/formula/passes/lowering.hpp"

namespace hadal {

size_t index_in(std::vector<NodeId>& list, NodeId node) {
    const auto index = static_cast<size_t>(std::ranges::find(list, node) - list.begin());
    if (index == list.size()) list.push_back(node);
    return index;
}

OffsetTerm OffsetRules::reference(NodeId node) {
    if (exact_.value_of(node) != nullptr && *exact_.value_of(node) == ComplexDecimal{}) return {};
    extend_varying_nodes(exact_, varies_);
    const auto index = static_cast<NodeId>(index_in(varies_[node] ? values_.columns : values_.constants, node));
    return {&offsets_, offsets_.add(varies_[node] ? Op::parameter : Op::view, index)};
}

OffsetTerm OffsetRules::or_zero(OffsetTerm term) {
    return term ? term : reference(exact_.add(Op::re, exact_.number("0")));
}

// In the nodes' order, since a recursion could go as deep as the formula is long.
Offset OffsetRules::offset_of(NodeId node) {
    if (const auto found = known_.find(node); found != known_.end()) return found->second;
    const std::vector<bool> read = exact_.read_by({node});
    for (NodeId id = 0; id <= node; ++id) {
        if (read[id] && !known_.contains(id)) known_[id] = derive(id);
    }
    return known_[node];
}

Offset OffsetRules::derive(NodeId id) {
    const auto [op, operands] = exact_.nodes()[id];
    const auto moves = [&](NodeId operand) { return static_cast<bool>(known_[operand].whole); };
    if (std::none_of(operands.begin(), operands.begin() + operand_count(op), moves)) return {};
    const auto [first, second, third] = operands;
    const auto [a, qa] = known_[first];
    switch (op) {
        case Op::negate:
        case Op::conj:
        case Op::re:
        case Op::im:
        case Op::flip: return {a.of(op), qa.of(op)};
        case Op::add: return {a + known_[second].whole, qa + known_[second].rest};
        case Op::subtract: return {a - known_[second].whole, qa - known_[second].rest};
        case Op::square: {
            const OffsetTerm slope = reference(exact_.add(Op::add, first, first));
            return {(slope + a) * a, slope * qa + a * a};
        }
        case Op::exp: return {reference(id) * (a + a.of(Op::exp_rest)), reference(id) * (qa + a.of(Op::exp_rest))};
        case Op::multiply: return product(first, second);
        case Op::divide: return quotient(id, first, second);
        case Op::sqrt: return root(id, first);
        case Op::log: return logarithm(id, first);
        case Op::sin:
        case Op::cos: return sine(id, first);
        case Op::within_doubles: {
            const auto guarded = [&](OffsetTerm term) {
                return or_zero(term).with(Op::unless_overflow, value(operands[0]));
            };
            return {guarded(a), guarded(qa)};
        }
        case Op::fold_real: return fold(first);
        case Op::floor: return whole_part(id, first);
        case Op::less:
        case Op::less_equal: return comparison(id, first, second);
        case Op::select: return selection(id, first, second, third);
        default: throw std::logic_error("an operation outside the normal form");
    }
}

Offset OffsetRules::product(NodeId a, NodeId b) {
    const Offset left = known_[a];
    const Offset right = known_[b];
    return {left.whole * value(b) + reference(a) * right.whole,
            reference(b) * left.rest + reference(a) * right.rest + left.whole * right.whole};
}

// From (R + d)(B + b) = A + a.
Offset OffsetRules::quotient(NodeId id, NodeId a, NodeId b) {
    const Offset above = known_[a];
    const Offset below = known_[b];
    if (!below.whole) return {above.whole * inverse(b), above.rest * inverse(b)};
    const OffsetTerm d = (above.whole - reference(id) * below.whole) / value(b);
    return {d, (above.rest - reference(id) * below.rest - d * below.whole) * inverse(b)};
}

// From (2 R + d) d = a. Across the cut the sample's root is near -R, and the plain difference is the exact one.
Offset OffsetRules::root(NodeId id, NodeId a) {
    values_.margins.push_back(
        exact_.add(Op::select, exact_.add(Op::less, a, exact_.number("0")), exact_.add(Op::im, a), a));
    const OffsetTerm y = reference(exact_.add(Op::im, a)) + known_[a].whole.of(Op::im);
    const OffsetTerm upper = (value(a).of(Op::re) + y.of(Op::fold).of(Op::flip)).of(Op::sqrt);
    const OffsetTerm own = choose(y.with(Op::less, or_zero({})), upper.of(Op::conj), upper);
    const OffsetTerm is_across = (own * reference(id).of(Op::conj)).with(Op::less, or_zero({}));
    const OffsetTerm d = choose(is_across, own - reference(id), known_[a].whole / (own + reference(id)));
    leaps_[id] = is_across * reference(id);
    return {d, (known_[a].rest - d * d) * inverse(exact_.add(Op::add, id, id))};
}

// d is ln(1 + a / A), less a whole turn if that takes the angle past the cut.
Offset OffsetRules::logarithm(NodeId id, NodeId a) {
    const NodeId pi = exact_.add(Op::pi);
    const NodeId above = exact_.add(Op::subtract, pi, exact_.add(Op::im, id));
    const NodeId below = exact_.add(Op::subtract, exact_.add(Op::negate, pi), exact_.add(Op::im, id));
    values_.margins.insert(values_.margins.end(), {above, below});
    const OffsetTerm ratio = known_[a].whole * inverse(a);
    const OffsetTerm angle = ratio.of(Op::log_one_plus).of(Op::im);
    const OffsetTerm turns = angle.with(Op::less_equal, reference(below)) - reference(above).with(Op::less, angle);
    const OffsetTerm leap = turns * reference(exact_.add(Op::multiply, pi, exact_.number("0", "2")));
    leaps_[id] = turns;
    return {ratio.of(Op::log_one_plus) + leap, known_[a].rest * inverse(a) + ratio.of(Op::log_rest) + leap};
}

// Either function is P e^(i A) + M e^(-i A), with constant P and M. One of the two terms may be far the smaller, so
// each is taken by itself.
Offset OffsetRules::sine(NodeId id, NodeId a) {
    const bool is_sine = exact_.nodes()[id].op == Op::sin;
    const NodeId slope = is_sine ? exact_.add(Op::cos, a) : exact_.add(Op::negate, exact_.add(Op::sin, a));
    const NodeId rising = exact_.add(Op::exp, exact_.add(Op::flip, exact_.add(Op::conj, a)));
    const NodeId up = exact_.add(Op::multiply, is_sine ? exact_.number("0", "-0.5") : exact_.number("0.5"), rising);
    const NodeId down = exact_.add(Op::divide, is_sine ? exact_.number("0", "0.5") : exact_.number("0.5"), rising);
    const OffsetTerm turned = known_[a].whole.of(Op::conj).of(Op::flip);
    // The copies keep the products from being fused, so that on the real axis their imaginary parts cancel exactly.
    const OffsetTerm rest = (reference(up) * turned.of(Op::exp_rest)).of(Op::copy) +
                            (reference(down) * turned.of(Op::negate).of(Op::exp_rest)).of(Op::copy);
    return {reference(slope) * known_[a].whole + rest, reference(slope) * known_[a].rest + rest};
}

Offset OffsetRules::fold(NodeId a) {
    const NodeId part = exact_.add(Op::re, a);
    values_.margins.push_back(part);
    const auto mirrored = [&](OffsetTerm term) { return term ? term.with(Op::mirror, reference(part)) : term; };
    const OffsetTerm d = known_[a].whole.with(Op::fold_offset, reference(part));
    return {d, (d - mirrored(known_[a].whole)) + mirrored(known_[a].rest)};
}

// Measured from the nearest whole number, so that a tiny distance to it is exact.
Offset OffsetRules::whole_part(NodeId id, NodeId a) {
    const NodeId nearest = exact_.add(Op::floor, exact_.add(Op::add, a, exact_.number("0.5", "0.5")));
    const NodeId excess = exact_.add(Op::subtract, a, nearest);
    const auto change_of = [&](Op part) {
        const NodeId margin = values_.margins.emplace_back(exact_.add(part, excess));
        return (reference(margin) + known_[a].whole.of(part)).of(Op::floor) - reference(exact_.add(Op::floor, margin));
    };
    const OffsetTerm real = change_of(Op::re);
    const OffsetTerm d = real + change_of(Op::im).of(Op::flip);
    leaps_[id] = d;
    return {d, d};
}

std::optional<NodeId> OffsetRules::base_of_norm(NodeId node) const {
    if (exact_.nodes()[node].op != Op::re) return std::nullopt;
    const auto [op, factors] = exact_.nodes()[exact_.nodes()[node].operands[0]];
    const bool is_norm = op == Op::multiply && exact_.nodes()[factors[1]] == Node{Op::conj, {factors[0]}};
    return is_norm ? std::optional(factors[0]) : std::nullopt;
}

OffsetTerm OffsetRules::measure(NodeId node) {
    const std::optional<NodeId> base = base_of_norm(node);
    return base ? (value(*base) * value(*base).of(Op::conj)).of(Op::re) : value(node);
}

Offset OffsetRules::comparison(NodeId id, NodeId a, NodeId b) {
    const NodeId margin = exact_.add(Op::re, exact_.add(Op::subtract, b, a));
    values_.margins.push_back(margin);
    const Op op = exact_.nodes()[id].op;
    const OffsetTerm change = known_[a].whole - known_[b].whole;
    OffsetTerm truth = change.with(op, reference(margin));
    // A test for convergence on a sample that is far from the reference.
    if (const auto is_large =
            [&](NodeId side) { return exact_.value_of(side) && exact_.value_of(side)->re.to_double() >= 1; };
        (base_of_norm(a) && !is_large(b)) || (base_of_norm(b) && !is_large(a))) {
        const NodeId quarter = exact_.add(Op::multiply, exact_.add(Op::add, a, b), exact_.number("0.25"));
        truth = choose(change.of(Op::fold).with(Op::less, reference(quarter)), truth,
                       or_zero(measure(a)).with(op, or_zero(measure(b))));
    }
    const OffsetTerm d = truth - reference(id);
    leaps_[id] = d;
    return {d, d};
}

OffsetTerm OffsetRules::choose(OffsetTerm test, OffsetTerm a, OffsetTerm b) {
    if (!a && !b) return {};
    return {&offsets_, offsets_.add(Op::select, or_zero(test).id, or_zero(a).id, or_zero(b).id)};
}

// Where the sample takes the other branch, d also has the distance between the branches on the reference. The linear
// part is always that of the reference's branch.
Offset OffsetRules::selection(NodeId id, NodeId test, NodeId a, NodeId b) {
    const Offset yes = known_[a];
    const Offset no = known_[b];
    const OffsetTerm taken = reference(test);
    const Offset alike{choose(taken, yes.whole, no.whole), choose(taken, yes.rest, no.rest)};
    if (!known_[test].whole) return alike;
    values_.margins.push_back(test);
    const auto by = [&](NodeId branch) {
        return reference(exact_.add(Op::subtract, branch, id)) + known_[branch].whole;
    };
    const OffsetTerm d = choose(value(test), by(a), by(b));
    leaps_[id] = d - alike.whole;
    return {d, leaps_[id] + alike.rest};
}

}  // namespace hadal
