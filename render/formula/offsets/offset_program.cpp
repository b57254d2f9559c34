#include "render/formula/offsets/offset_program.hpp"

#include <algorithm>

#include "render/formula/passes/assembler.hpp"
#include "render/formula/passes/derivative.hpp"
#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

// Each leap takes a derivative of all the step after it, so a chain of them makes a graph that grows as the square of
// its length. A formula that has this many nodes by then is far past the registers.
constexpr size_t most_nodes_with_leaps = 200'000;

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
            const OffsetTerm offset = rules_.offset_of(form_.starts[i]).whole;
            outputs.push_back(placed(offset, layout_.next_offset(i)));
            outputs.push_back(placed(spacing_of(offset), layout_.next_spacing(i)));
        }
        return outputs;
    }

    std::vector<Placed> step() {
        std::vector<Placed> outputs;
        for (int i = 0; i < layout_.variables; ++i) {
            const auto [offset, spacing, terms] = form_.term_beside_monomial ? monomial_step() : general_step(i);
            outputs.insert(outputs.end(), {placed(offset, layout_.next_offset(i)),
                                           placed(spacing, layout_.next_spacing(i)), placed(terms, layout_.terms(i))});
        }
        outputs.push_back(placed(rules_.value(form_.goes_on), layout_.goes_on()));
        for (int k = 0; k < layout_.criteria; ++k)
            outputs.push_back(placed(rules_.measure(form_.measures[k]), layout_.measure(k)));
        return outputs;
    }

    // The same outputs, with their crosses. A spacing is linear in those of the inputs, so its derivative by them,
    // along their crosses, is its own cross.
    std::vector<Placed> with_crosses(std::vector<Placed> outputs, const OffsetLayout& layout) {
        std::map<NodeId, NodeId> crosses;
        for (int i = -1; i < layout.variables; ++i)
            crosses[input(OffsetLayout::spacing(i)).id] = input(layout.cross(i)).id;
        for (int i = 0; i < layout.variables && layout.has_crosses; ++i)
            outputs.push_back(
                {derivative(graph, at(outputs, layout.next_spacing(i)).id, crosses), layout.next_cross(i)});
        return outputs;
    }

    // A measure reads the next offsets in another form, whose derivatives are those that the step has already.
    std::vector<Placed> with_slopes(std::vector<Placed> step, const OffsetLayout& layout) {
        std::map<NodeId, NodeId> spacings;
        std::map<NodeId, NodeId> crosses;
        const auto know = [&](OffsetTerm offset, OffsetTerm spacing, const auto& cross) {
            if (!offset || spacings.contains(offset.id)) return;
            spacings[offset.id] = spacing.id;
            crosses[offset.id] = (layout.has_crosses ? cross() : spacing.of(Op::conj).of(Op::flip)).id;
        };
        for (int i = -1; i < layout.variables; ++i)
            know(input(OffsetLayout::offset(i)), input(OffsetLayout::spacing(i)),
                 [&] { return input(layout.cross(i)); });
        for (int i = 0; i < layout.variables; ++i) {
            know(rules_.offset_of(form_.nexts[i]).whole, at(step, layout.next_spacing(i)),
                 [&] { return at(step, layout.next_cross(i)); });
        }
        for (int k = 0; k < layout.criteria; ++k) {
            const std::optional<NodeId> base = rules_.base_of_norm(form_.measures[k]);
            const OffsetTerm value = rules_.or_zero(rules_.value(base.value_or(form_.measures[k])));
            const OffsetTerm factor = base ? value.of(Op::conj) : OffsetTerm{&graph, graph.number("0.5")};
            const auto half = [&](const std::map<NodeId, NodeId>& directions) {
                return (factor * OffsetTerm{&graph, derivative(graph, value.id, directions)}).of(Op::re);
            };
            step.push_back(placed(half(spacings) + half(crosses).of(Op::flip), layout.slope(k)));
        }
        return step;
    }

    [[nodiscard]] bool is_norm(NodeId node) const { return rules_.base_of_norm(node).has_value(); }

    Graph graph;

private:
    struct StepResults {
        OffsetTerm offset;
        OffsetTerm spacing;
        OffsetTerm terms;
    };

    OffsetTerm input(int index) { return {&graph, graph.variable(index)}; }
    Placed placed(OffsetTerm term, int at) { return {rules_.or_zero(term).id, at}; }

    // The derivative of a term by the sample's place, which moves each input by its spacing.
    OffsetTerm spacing_of(OffsetTerm term) {
        if (!term) return term;
        std::map<NodeId, NodeId> spacings;
        for (int at = 0; at < layout_.next_offset(0); at += 2) spacings[input(at).id] = input(at + 1).id;
        const NodeId spacing = derivative(graph, term.id, spacings);
        return spacing == graph.number("0") ? OffsetTerm{} : OffsetTerm{&graph, spacing};
    }

    OffsetTerm at(const std::vector<Placed>& outputs, int index) {
        return {&graph, std::ranges::find(outputs, index, &Placed::at)->node};
    }

    // No linear parts cancel in a monomial, so the last node's offset serves.
    StepResults monomial_step() {
        const OffsetTerm offset = rules_.offset_of(form_.nexts[0]).whole;
        return {offset, spacing_of(offset), rules_.offset_of(*form_.term_beside_monomial).whole};
    }

    // Near a critical point the linear parts of several nodes cancel, so the linear part of the whole step comes from
    // the reference's derivatives.
    StepResults general_step(int i) {
        const OffsetTerm rest = rules_.offset_of(form_.nexts[i]).rest;
        StepResults results{rest, spacing_of(rest), rest.of(Op::fold) + leap_terms(form_.nexts[i])};
        for (int j = 0; j <= layout_.variables; ++j) {
            const int from = j == layout_.variables ? OffsetLayout::point_offset() : OffsetLayout::offset(j);
            const OffsetTerm linear = applied(program_.jacobian[i][j], input(from));
            results = {results.offset + linear, results.spacing + applied(program_.jacobian[i][j], input(from + 1)),
                       results.terms + linear.of(Op::fold)};
        }
        return results;
    }

    // A leap to another branch may cancel later in the step, as a turn of the logarithm does in a whole power. Its
    // rounding stays.
    OffsetTerm leap_terms(NodeId next) {
        OffsetTerm terms;
        const std::vector<bool> read = exact_.read_by({next});
        for (const auto& [node, leap] : rules_.leaps()) {
            if (node == next || node >= read.size() || !read[node]) continue;
            if (exact_.nodes().size() > most_nodes_with_leaps) throw InputError("the formula is too long");
            const NodeId gain = derivative(exact_, next, node, exact_.number("1"));
            const OffsetTerm term = (rules_.reference(gain) * leap).of(Op::fold);
            // In a branch that is not taken it may be no number.
            if (term)
                terms = terms +
                        rules_.choose(rules_.or_zero({}).with(Op::less, term.of(Op::re) + term.of(Op::im)), term, {});
        }
        return terms;
    }

    OffsetTerm applied(PartialNodes slopes, OffsetTerm to) {
        const auto [along_x, along_y] = slopes;
        if (along_x == exact_.number("1") && (form_.is_holomorphic || along_y == exact_.number("0", "1"))) return to;
        if (form_.is_holomorphic) return rules_.reference(along_x) * to;
        return rules_.reference(along_x) * to.of(Op::re) + rules_.reference(along_y) * to.of(Op::im);
    }

    const OffsetProgram& program_;
    const NormalForm& form_ = program_.form;
    const OffsetLayout& layout_ = program_.plain.layout;
    Graph& exact_;
    OffsetRules rules_;
};

// What each routine computes.
struct OffsetOutputs {
    std::vector<Placed> start;
    std::vector<Placed> step;
};

// Fills in the layout's routines. Throws InputError if there are too few registers.
OffsetCode assembled_offsets(OffsetProgram& program, Graph& graph, OffsetOutputs outputs, OffsetLayout layout,
                             int registers) {
    lower(graph, outputs.start);
    lower(graph, outputs.step);
    std::vector<Placed> inputs;
    inputs.reserve(layout.first_free());
    for (int i = 0; i < layout.next_offset(0); ++i) inputs.push_back({graph.variable(i), i});
    for (int i = layout.point_cross(); layout.has_crosses && i < layout.next_cross(0); ++i)
        inputs.push_back({graph.variable(i), i});
    // The few constants that derivatives bring are read like the reference's.
    const auto leaf_index = [&](const Graph& /*graph*/, const Node& leaf) -> size_t {
        if (leaf.op != Op::constant) return leaf.operands[0];
        return index_in(program.values.constants, program.form.graph.constant(graph.constants()[leaf.operands[0]]));
    };
    std::vector<Instruction> code;
    Assembler assembler(graph, code, registers, leaf_index);
    layout.start = assembler.assemble(inputs, outputs.start, layout.first_free());
    layout.steps[0] = assembler.assemble(inputs, outputs.step, layout.first_free());
    layout.may_overflow_within = std::ranges::count(code, Op::unless_overflow, &Instruction::op) != 0;
    return {std::move(code), layout};
}

std::optional<OffsetCode> tangent_code(OffsetProgram& program, OffsetGraph& offsets, OffsetOutputs outputs,
                                       bool has_crosses) {
    OffsetLayout layout = program.plain.layout;
    layout.has_tangents = true;
    layout.has_crosses = has_crosses;
    outputs = {offsets.with_crosses(outputs.start, layout),
               offsets.with_slopes(offsets.with_crosses(outputs.step, layout), layout)};
    try {
        return assembled_offsets(
            program, offsets.graph, outputs, layout,
            program.is_small() ? TypedShape<few_variables>::registers : TypedShape<most_deep_variables>::registers);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

// Phases that are alike share one routine.
OffsetCode joined_phases(const std::vector<OffsetCode>& phases) {
    OffsetCode all = phases[0];
    OffsetLayout& layout = all.layout;
    layout.phases = static_cast<int>(phases.size());
    for (size_t phase = 1; phase < phases.size(); ++phase) {
        const auto& [code, own] = phases[phase];
        layout.columns = std::max(layout.columns, own.columns);
        layout.constants = std::max(layout.constants, own.constants);
        const auto same =
            static_cast<size_t>(std::ranges::find(phases, code, &OffsetCode::instructions) - phases.begin());
        layout.steps[phase] = layout.steps[same];
        if (same != phase) continue;
        const auto first = static_cast<uint32_t>(all.instructions.size());
        all.instructions.insert(all.instructions.end(), code.begin() + own.steps[0].first,
                                code.begin() + own.steps[0].end);
        layout.steps[phase] = {first, static_cast<uint32_t>(all.instructions.size())};
    }
    return all;
}

}  // namespace

OffsetProgram::OffsetProgram(const Graph& formula, bool julia, StartKind start_kind, bool needs_crosses)
    : form(formula, julia, start_kind) {
    OffsetLayout& layout = plain.layout;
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
    const OffsetOutputs outputs{offsets.start(), offsets.step()};
    for (const NodeId measure : form.measures) measures_norm.push_back(offsets.is_norm(measure));
    layout.columns = static_cast<int>(values.columns.size());
    if (std::max(values.columns.size(), values.constants.size()) > UINT16_MAX)
        throw InputError("the formula is too long");
    plain = assembled_offsets(*this, offsets.graph, outputs, layout, TypedShape<most_deep_variables>::registers);
    tangent =
        tangent_code(*this, offsets, outputs, needs_crosses || !form.is_holomorphic || !form.start_is_holomorphic);
    layout.constants = static_cast<int>(values.constants.size());
    if (tangent) tangent->layout.constants = layout.constants;
}

bool OffsetProgram::is_small() const {
    using Small = TypedShape<few_variables>;
    return plain.layout.variables <= Small::capacity &&
           std::ranges::max(plain.instructions, {}, &Instruction::result).result < Small::registers;
}

OffsetCycle::OffsetCycle(std::span<const Graph> steps, bool julia, StartKind start_kind) {
    const bool needs_crosses = steps.size() > 1 && std::ranges::any_of(steps, [&](const Graph& step) {
                                   return !NormalForm(step, julia, start_kind).is_holomorphic;
                               });
    std::vector<OffsetCode> plains;
    std::vector<OffsetCode> tangents;
    for (const Graph& step : steps) {
        const OffsetProgram& program = phases.emplace_back(step, julia, start_kind, needs_crosses);
        plains.push_back(program.plain);
        if (program.tangent) tangents.push_back(*program.tangent);
    }
    plain = joined_phases(plains);
    if (tangents.size() == plains.size()) tangent = joined_phases(tangents);
}

}  // namespace hadal
