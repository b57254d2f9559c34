#include "render/deep/derived/step_values.hpp"

#include <stdexcept>

#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

// Nothing cancels in a monomial's derivatives, so those can be taken from rounded values.
std::vector<NodeId> roots_of(const OffsetProgram& program, bool with_derivatives) {
    const NormalForm& form = program.form;
    std::vector<NodeId> roots{form.goes_on, form.newton_move.value_or(form.goes_on)};
    for (const auto* list :
         {&form.starts, &form.nexts, &program.values.columns, &program.values.constants, &program.values.margins})
        roots.insert(roots.end(), list->begin(), list->end());
    for (size_t i = 0; i < form.nexts.size(); ++i) {
        roots.insert(roots.end(), {program.start_slopes[i].along_x, program.start_slopes[i].along_y});
        const std::vector<PartialNodes>& slopes = program.jacobian[i];
        for (size_t j = with_derivatives ? 0 : slopes.size() - 1; j < slopes.size(); ++j)
            roots.insert(roots.end(), {slopes[j].along_x, slopes[j].along_y});
    }
    return roots;
}

WideValue from_rounded(Op op, const WideValue& a, const WideValue& b) {
    switch (op) {
        case Op::negate: return compute_offset<Op::negate>(a, a, a);
        case Op::conj: return compute_offset<Op::conj>(a, a, a);
        case Op::flip: return compute_offset<Op::flip>(a, a, a);
        case Op::mirror: return compute_offset<Op::mirror>(a, b, a);
        case Op::add: return settled(a + b);
        case Op::square: return settled(WideValue{unfused_product(a.mantissa, a.mantissa), 2 * a.exponent});
        case Op::multiply: return settled(WideValue{unfused_product(a.mantissa, b.mantissa), a.exponent + b.exponent});
        default: throw std::logic_error("an operation outside a monomial's derivative");
    }
}

}  // namespace

StepValues::StepValues(const OffsetProgram& program, int bits)
    : exact(program.form.graph, roots_of(program, !program.form.term_beside_monomial), bits),
      graph_(program.form.graph),
      rounded_(graph_.nodes().size()) {
    const std::vector<bool> read = graph_.read_by(roots_of(program, true));
    const std::vector<bool> varies = varying_nodes(graph_);
    for (NodeId id = 0; id < read.size(); ++id) {
        if (read[id]) (varies[id] ? varying_ : fixed_).push_back(id);
    }
}

void StepValues::compute() {
    exact.compute_varying();
    round(varying_);
}

void StepValues::round(const std::vector<NodeId>& nodes) {
    for (const NodeId id : nodes) {
        const auto [op, operands] = graph_.nodes()[id];
        rounded_[id] =
            exact.has(id) ? exact.rounded(id) : from_rounded(op, rounded_[operands[0]], rounded_[operands[1]]);
    }
}

}  // namespace hadal
