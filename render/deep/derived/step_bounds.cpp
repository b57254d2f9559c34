#include "render/deep/derived/step_bounds.hpp"

#include <algorithm>

#include "render/formula/passes/lowering.hpp"

namespace hadal {

StepBounds::StepBounds(const OffsetProgram& program, const StepValues& values)
    : program_(program),
      values_(values),
      sizes_(program.form.graph.nodes().size()),
      bounds_(sizes_.size()),
      varies_(varying_nodes(program.form.graph)) {
    std::vector<NodeId> roots = program.values.margins;
    roots.insert(roots.end(), program.form.nexts.begin(), program.form.nexts.end());
    const std::vector<bool> read = program.form.graph.read_by(roots);
    for (NodeId id = 0; id < read.size(); ++id) {
        if (read[id]) nodes_.push_back(id);
    }
}

// These follow the rules in offset_rules.cpp, with sizes in place of values.
OffsetBound StepBounds::bound_of(NodeId id, std::span<const int> scales) const {
    const auto [op, operands] = program_.form.graph.nodes()[id];
    if (operand_count(op) == 0) {
        const bool moves = op == Op::c || (op == Op::variable && program_.form.follows_point[operands[0]]);
        if (!moves) return {};
        return {WideDouble(1, scales.empty() ? 0 : -(op == Op::c ? scales.back() : scales[operands[0]])), {}};
    }
    const auto [first, second, third] = operands;
    const OffsetBound& a = bounds_[first];
    const OffsetBound& b = bounds_[operand_count(op) == 1 ? first : second];
    // For a function whose first two derivatives have these sizes.
    const auto through = [&](WideDouble slope, WideDouble bend) {
        return OffsetBound{slope * a.slope, slope * a.curvature + bend * a.slope * a.slope, slope * a.rounding};
    };
    const WideDouble one(1);
    const WideDouble size = sizes_[id];
    const WideDouble size_a = sizes_[first];
    const WideDouble size_b = sizes_[second];
    switch (op) {
        case Op::add:
        case Op::subtract: return {a.slope + b.slope, a.curvature + b.curvature, a.rounding + b.rounding};
        case Op::square: return through(size_a * 2.0, one);
        case Op::multiply:
            return {size_a * b.slope + size_b * a.slope,
                    size_a * b.curvature + size_b * a.curvature + a.slope * b.slope,
                    size_a * b.rounding + size_b * a.rounding};
        case Op::divide: {
            if (size_b.mantissa == 0) return {};
            const WideDouble slope = (a.slope + size * b.slope) / size_b;
            return {slope, (a.curvature + size * b.curvature + slope * b.slope) / size_b,
                    (a.rounding + size * b.rounding) / size_b};
        }
        case Op::exp: return through(size, size);
        case Op::sin:
        case Op::cos: return through(one + size, one + size);
        case Op::log: return size_a.mantissa == 0 ? OffsetBound{} : through(one / size_a, one / (size_a * size_a));
        case Op::sqrt: return size_a.mantissa == 0 ? OffsetBound{} : through(size / size_a, size / (size_a * size_a));
        case Op::select: return bounds_[values_[first].mantissa.x != 0 ? second : third];
        case Op::floor:
        case Op::less:
        case Op::less_equal: return {};
        default: return a;
    }
}

int StepBounds::rounding_exponent() const {
    int largest = zero_exponent;
    for (const NodeId next : program_.form.nexts) largest = std::max(largest, bounds_[next].rounding.exponent);
    return largest;
}

WideDouble StepBounds::relative_weight() const {
    const WideDouble one(1);
    WideDouble weight = branch_weight_;
    for (const NodeId id : nodes_) {
        if (!is_finite(values_[id].mantissa)) continue;
        const WideDouble size = std::max(sizes_[id], one);
        weight =
            std::max({weight, bounds_[id].slope / size, WideDouble(1, (bounds_[id].curvature / size).exponent / 2)});
    }
    return weight;
}

void StepBounds::update(std::span<const int> scales) {
    for (const NodeId id : nodes_) {
        sizes_[id] = is_finite(values_[id].mantissa) ? modulus(values_[id]) : WideDouble();
        bounds_[id] = bound_of(id, scales);
        bounds_[id].rounding = bounds_[id].rounding + sizes_[id];
    }
    branch_weight_ = {};
    // An exponential that is negligible on the reference is no longer so once its argument has come half way to 0.
    for (const NodeId id : nodes_) {
        const auto [op, operands] = program_.form.graph.nodes()[id];
        if (op != Op::exp || !(values_[operands[0]].mantissa.x < 0)) continue;
        const WideDouble depth(-values_[operands[0]].mantissa.x, values_[operands[0]].exponent);
        branch_weight_ = std::max(branch_weight_, bounds_[operands[0]].slope * 2.0 / std::max(depth, WideDouble(1)));
    }
    // The reference lies at no special place, so a margin that is exactly 0 for it is so for every sample.
    for (const NodeId id : program_.values.margins) {
        if (!is_finite(values_[id].mantissa) || values_[id].mantissa.x == 0) continue;
        const WideDouble margin(std::abs(values_[id].mantissa.x), values_[id].exponent);
        const WideDouble bend = bounds_[id].curvature / margin;
        const WideDouble root = bend.mantissa == 0 ? bend : WideDouble(2, bend.exponent / 2);
        const WideDouble weight = (bounds_[id].slope / margin + root) * 2.0;
        branch_weight_ = std::max(branch_weight_, weight);
        if (!varies_[id]) point_branch_weight_ = std::max(point_branch_weight_, weight);
    }
}

}  // namespace hadal
