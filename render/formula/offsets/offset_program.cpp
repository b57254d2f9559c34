#include "render/formula/offsets/offset_program.hpp"

#include <algorithm>

#include "render/formula/passes/assembler.hpp"
#include "render/formula/passes/derivative.hpp"
#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

PartialNodes partials(Graph& graph, NodeId node, NodeId input, bool is_holomorphic) {
    const NodeId along_x = derivative(graph, node, input, graph.number("1"));
    if (along_x == graph.number("0") && is_holomorphic) return {along_x, along_x};
    return {along_x, is_holomorphic ? graph.add(Op::flip, graph.add(Op::conj, along_x))
                                    : derivative(graph, node, input, graph.number("0", "1"))};
}

// Builds the graph of offsets, whose variables are the input registers.
class OffsetGraph {
public:
    explicit OffsetGraph(OffsetProgram& program)
        : program_(program), exact_(program.form.graph), rules_(exact_, graph, program.values) {
        graph.allow_derived_nodes();
        rules_.set_leaf_offset(exact_.add(Op::c), input(OffsetLayout::point_offset()));
        for (int i = 0; i < layout_.variables; ++i) {
            if (form_.follows_point[i]) rules_.set_leaf_offset(exact_.variable(i), input(OffsetLayout::offset(i)));
        }
    }

    std::vector<Placed> start() {
        std::vector<Placed> outputs;
        for (int i = 0; i < layout_.variables; ++i) {
            const OffsetTerm spacing = applied(program_.start_slopes[i], input(OffsetLayout::point_spacing()), true,
                                               form_.start_is_holomorphic);
            outputs.push_back(placed(rules_.offset_of(form_.starts[i]).whole, layout_.next_offset(i)));
            outputs.push_back(placed(spacing, layout_.next_spacing(i)));
        }
        return outputs;
    }

    // Near a critical point the linear parts of several nodes cancel, so the linear part of the whole step comes from
    // the reference's derivatives. The spacing goes through the sample's own.
    std::vector<Placed> step() {
        std::vector<Placed> outputs;
        for (int i = 0; i < layout_.variables; ++i) {
            OffsetTerm offset = rules_.offset_of(form_.nexts[i]).rest;
            OffsetTerm terms = offset.of(Op::fold) + leap_terms(form_.nexts[i]);
            OffsetTerm spacing;
            for (int j = 0; j <= layout_.variables; ++j) {
                const PartialNodes slopes = program_.jacobian[i][j];
                const int from = j == layout_.variables ? OffsetLayout::point_offset() : OffsetLayout::offset(j);
                const OffsetTerm linear = applied(slopes, input(from), false, form_.is_holomorphic);
                offset = offset + linear;
                terms = terms + linear.of(Op::fold);
                spacing = spacing + applied(slopes, input(from + 1), true, form_.is_holomorphic);
            }
            outputs.insert(outputs.end(), {placed(offset, layout_.next_offset(i)),
                                           placed(spacing, layout_.next_spacing(i)), placed(terms, layout_.terms(i))});
        }
        outputs.push_back(placed(rules_.value(form_.goes_on), layout_.goes_on()));
        for (int k = 0; k < layout_.criteria; ++k)
            outputs.push_back(placed(rules_.value(form_.measures[k]), layout_.measure(k)));
        return outputs;
    }

    Graph graph;

private:
    OffsetTerm input(int index) { return {&graph, graph.variable(index)}; }
    Placed placed(OffsetTerm term, int at) { return {rules_.or_zero(term).id, at}; }

    // A leap to another branch may cancel later in the step, as a turn of the logarithm does in a whole power. Its
    // rounding stays.
    OffsetTerm leap_terms(NodeId next) {
        OffsetTerm terms;
        const std::vector<bool> read = exact_.read_by({next});
        for (const auto& [node, leap] : rules_.leaps()) {
            if (node == next || node >= read.size() || !read[node]) continue;
            const NodeId gain = derivative(exact_, next, node, exact_.number("1"));
            terms = terms + (rules_.reference(gain) * leap).of(Op::fold);
        }
        return terms;
    }

    OffsetTerm applied(PartialNodes slopes, OffsetTerm to, bool of_sample, bool is_holomorphic) {
        const auto slope = [&](NodeId node) { return of_sample ? rules_.value(node) : rules_.reference(node); };
        if (!is_holomorphic) return slope(slopes.along_x) * to.of(Op::re) + slope(slopes.along_y) * to.of(Op::im);
        return slopes.along_x == exact_.number("1") ? to : slope(slopes.along_x) * to;
    }

    const OffsetProgram& program_;
    const NormalForm& form_ = program_.form;
    const OffsetLayout& layout_ = program_.layout;
    Graph& exact_;
    OffsetRules rules_;
};

}  // namespace

OffsetProgram::OffsetProgram(const Graph& formula, bool julia, StartKind start_kind)
    : form(formula, julia, start_kind) {
    Graph& exact = form.graph;
    layout.variables = static_cast<int>(form.nexts.size());
    layout.criteria = static_cast<int>(form.measures.size());
    layout.may_fall_to_start = form.may_fall_to_start;
    std::ranges::copy(form.feeds, std::begin(layout.feeds));
    const NodeId zero = exact.number("0");
    for (int i = 0; i < layout.variables; ++i) {
        std::vector<PartialNodes>& row = jacobian.emplace_back(layout.variables + 1, PartialNodes{zero, zero});
        for (int j = 0; j < layout.variables; ++j) {
            if (form.follows_point[j]) row[j] = partials(exact, form.nexts[i], exact.variable(j), form.is_holomorphic);
        }
        row.back() = partials(exact, form.nexts[i], exact.add(Op::c), form.is_holomorphic);
        start_slopes.push_back(partials(exact, form.starts[i], exact.add(Op::c), form.start_is_holomorphic));
    }
    // The gaps' columns are filled in by the orbit.
    for (int i = 0; i < 2 * layout.variables; ++i) values.columns.push_back(exact.variable(i % layout.variables));
    values.columns.insert(values.columns.end(), form.measures.begin(), form.measures.end());

    OffsetGraph offsets(*this);
    std::vector<Placed> start = offsets.start();
    std::vector<Placed> step = offsets.step();
    layout.columns = static_cast<int>(values.columns.size());
    if (std::max(values.columns.size(), values.constants.size()) > UINT16_MAX)
        throw InputError("the formula is too long");
    lower(offsets.graph, start);
    lower(offsets.graph, step);
    std::vector<Placed> inputs;
    inputs.reserve(layout.next_offset(0));
    for (int i = 0; i < layout.next_offset(0); ++i) inputs.push_back({offsets.graph.variable(i), i});
    Assembler assembler(offsets.graph, code, offset_registers<most_deep_variables>,
                        [](const Graph&, const Node& leaf) -> size_t { return leaf.operands[0]; });
    layout.start = assembler.assemble(inputs, start, layout.first_free());
    layout.step = assembler.assemble(inputs, step, layout.first_free());
    for (const Instruction& instruction : code) registers = std::max(registers, instruction.result + 1);
}

}  // namespace hadal
