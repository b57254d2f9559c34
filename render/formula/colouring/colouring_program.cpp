#include "render/formula/colouring/colouring_program.hpp"

#include <algorithm>
#include <numbers>

#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

size_t colouring_constant_index(const Graph& graph, const Node& leaf) {
    if (leaf.op == Op::parameter) return leaf.operands[0];
    return graph.parameters().size() + (leaf.op == Op::pi ? 0 : 1 + leaf.operands[0]);
}

Complex<float> in_floats(const ComplexDecimal& value) {
    return narrowed<float>(Vec2{value.re.to_double(), value.im.to_double()});
}

}  // namespace

ColouringProgram::ColouringProgram(ColouringGraph colouring) {
    Graph& graph = colouring.graph;
    graph.allow_derived_nodes();
    layout_.variables = static_cast<int>(colouring.gathered.size());
    layout_.traits = colouring.traits;

    std::vector<Placed> inputs;
    inputs.reserve(colouring_inputs + layout_.variables);
    for (int i = 0; i < colouring_inputs; ++i) inputs.push_back({graph.variable(i), i});
    std::vector<Placed> start;
    std::vector<Placed> step;
    std::vector<Placed> value{{colouring.value, layout_.next(0)}};
    std::vector<NodeId> roots{colouring.value};
    for (int i = 0; i < layout_.variables; ++i) {
        const ColouringGraph::Gathered& each = colouring.gathered[i];
        inputs.push_back({each.leaf, ColouringLayout::variable(i)});
        start.push_back({each.start, layout_.next(i)});
        // One 0 / 0, as where z is too near c for a float, must not spoil a whole sum.
        const NodeId kept = graph.add(Op::select, graph.add(Op::is_finite, each.next), each.next, each.leaf);
        step.push_back({kept, layout_.next(i)});
        roots.insert(roots.end(), {each.start, each.next});
    }
    const std::vector<bool> read = graph.read_by(roots);
    for (int i = 0; i < colouring_inputs; ++i) reads_[i] = read[inputs[i].node];

    Assembler assembler(graph, code_, formula_registers, colouring_constant_index);
    const auto assembled = [&](std::vector<Placed>& outputs) {
        lower(graph, outputs);
        return assembler.assemble(inputs, outputs, layout_.first_free());
    };
    layout_.start = assembled(start);
    layout_.step = assembled(step);
    layout_.value = assembled(value);

    constants_.resize(graph.parameters().size());
    constants_.push_back({std::numbers::pi_v<float>, 0});
    std::ranges::transform(graph.constants(), std::back_inserter(constants_), in_floats);
}

std::vector<Complex<float>> ColouringProgram::constants(const std::vector<Parameter>& parameters) const {
    std::vector<Complex<float>> values = constants_;
    std::ranges::transform(parameters, values.begin(), in_floats, &Parameter::value);
    return values;
}

}  // namespace hadal
