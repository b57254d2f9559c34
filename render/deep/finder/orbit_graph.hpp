// Any formula, built in or typed, as a graph in normal form with the derivatives that following one point needs.
#pragma once

#include "render/formula/offsets/offset_program.hpp"
#include "render/formula/program.hpp"
#include "render/scene/formula.hpp"

namespace hadal {

// The derivatives of a value by each variable, and last by the point.
using AllPartials = std::vector<PartialNodes>;

class OrbitGraph {
public:
    enum class Z : uint8_t { as_written, planar };  // see planar_form.hpp

    OrbitGraph(const Formula& formula, const ViewInputs& inputs, Z z = Z::planar);

    // Those of the normal form, for the orbit of `point`.
    [[nodiscard]] std::vector<ComplexDecimal> parameters_for(Vec2 point) const;
    // False if z is merely computed from other variables, or never changes.
    [[nodiscard]] bool iterates_z() const;
    // False if the point is only where z starts, as in a Julia set.
    [[nodiscard]] bool step_reads_point() const;
    // True if the step of z reads another variable that changes, and differs from point to point.
    [[nodiscard]] bool has_memory() const;
    // The bits after the point that keep the orbits of points so far apart distinct.
    [[nodiscard]] int bits_to_resolve(WideDouble distance) const;

private:
    OrbitGraph(const Formula& formula, const Graph& graph, const ViewInputs& inputs, Z z);
    PartialNodes partials_of(NodeId node, NodeId input);
    AllPartials gradient_of(NodeId node);

    FormulaProgram program_;  // for a start at a critical point, which must be the one that the samples find
    std::vector<Vec2> constants_;
    HostMachine machine_;
    std::vector<Parameter> parameters_;
    std::optional<Point> seed_;

public:
    ViewInputs view;
    NormalForm form;
    bool is_holomorphic;  // the starts too; along_y is then not computed
    NodeId zero;
    std::vector<NodeId> variables;
    std::vector<PartialNodes> start_slopes;
    std::vector<AllPartials> jacobian;
    AllPartials bends;  // of the slope, which is the derivative of z's next value along the real axis
};

}  // namespace hadal
