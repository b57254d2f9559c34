#include "render/deep/finder/orbit_graph.hpp"

#include <algorithm>

#include "render/deep/derived/orbit_start.hpp"
#include "render/deep/finder/planar_form.hpp"
#include "render/formula/passes/derivative.hpp"
#include "render/scene/step_graph.hpp"

namespace hadal {
namespace {

const std::vector<Parameter>& parameters_of(const Formula& formula) {
    static const std::vector<Parameter> none;
    return is_interpreted(formula) ? formula.typed->parameters() : none;
}

NormalForm form_for(const Formula& formula, const Graph& graph, const HostMachine& machine, OrbitGraph::Z z) {
    NormalForm form(graph, formula.julia.has_value(), machine.code.layout().start_kind);
    if (z == OrbitGraph::Z::as_written) return form;
    return planar_form(std::move(form), machine, formula.julia ? std::optional(plain(*formula.julia)) : std::nullopt);
}

}  // namespace

OrbitGraph::OrbitGraph(const Formula& formula, const ViewInputs& inputs, Z z)
    : OrbitGraph(formula, is_interpreted(formula) ? formula.typed->graph() : graph_of(formula.steps), inputs, z) {}

OrbitGraph::OrbitGraph(const Formula& formula, const Graph& graph, const ViewInputs& inputs, Z z)
    : program_(graph),
      constants_(program_.constants(parameters_of(formula), inputs)),
      machine_(program_.machine(constants_)),
      parameters_(parameters_of(formula)),
      seed_(formula.julia),
      view(inputs),
      form(form_for(formula, graph, machine_, z)),
      is_holomorphic(form.is_holomorphic && form.start_is_holomorphic),
      zero(form.graph.number("0")) {
    for (size_t i = 0; i < form.nexts.size(); ++i) variables.push_back(form.graph.variable(i));
    for (const NodeId start : form.starts) start_slopes.push_back(partials_of(start, form.graph.add(Op::c)));
    for (const NodeId next : form.nexts) jacobian.push_back(gradient_of(next));
    bends = gradient_of(jacobian[0][0].along_x);
}

PartialNodes OrbitGraph::partials_of(NodeId node, NodeId input) {
    const auto along = [&](NodeId direction) { return derivative(form.graph, node, input, direction); };
    return {along(form.graph.number("1")), is_holomorphic ? zero : along(form.graph.number("0", "1"))};
}

AllPartials OrbitGraph::gradient_of(NodeId node) {
    AllPartials gradient;
    for (size_t i = 0; i < variables.size(); ++i)
        gradient.push_back(form.follows_point[i] ? partials_of(node, variables[i]) : PartialNodes{zero, zero});
    gradient.push_back(partials_of(node, form.graph.add(Op::c)));
    return gradient;
}

std::vector<ComplexDecimal> OrbitGraph::parameters_for(Vec2 point) const {
    return normal_form_parameters(parameters_, seed_, machine_, point);
}

bool OrbitGraph::iterates_z() const {
    return form.nexts[0] != variables[0] && form.graph.read_by(form.nexts)[variables[0]];
}

bool OrbitGraph::step_reads_point() const {
    return std::any_of(jacobian[0].begin() + 1, jacobian[0].end(),
                       [&](PartialNodes by) { return by.along_x != zero || by.along_y != zero; });
}

// Near a critical point a step raises the distance between neighbours to its power, unless c holds them apart.
int OrbitGraph::bits_to_resolve(WideDouble distance) const {
    return (step_reads_point() ? 1 : form.degree) * std::max(0, -distance.exponent);
}

bool OrbitGraph::has_memory() const {
    const std::vector<bool> read = form.graph.read_by({form.nexts[0]});
    for (size_t i = 1; i < variables.size(); ++i) {
        if (read[variables[i]] && form.follows_point[i] && form.nexts[i] != variables[i]) return true;
    }
    return false;
}

}  // namespace hadal
