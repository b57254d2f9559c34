// A graph, compiled for the interpreter.
#pragma once

#include "render/formula/graph.hpp"
#include "render/formula/machine.hpp"
#include "render/formula/view_inputs.hpp"

namespace hadal {

using HostMachine = FormulaMachine<double, Interpreter<double>>;

class FormulaProgram {
public:
    // Throws InputError if the formula needs more registers than there are.
    explicit FormulaProgram(Graph graph);

    [[nodiscard]] const std::vector<Instruction>& code() const { return code_; }
    // What the instructions read as constants, with these values of the graph's parameters.
    [[nodiscard]] std::vector<Vec2> constants(const std::vector<Parameter>& parameters,
                                              const ViewInputs& view = {}) const;
    // It runs on the host, and refers to this and to `values`, which came from `constants`.
    [[nodiscard]] HostMachine machine(const std::vector<Vec2>& values) const;

private:
    Routine compile(const Graph& graph, const std::vector<NodeId>& outputs);

    std::vector<Instruction> code_;
    std::vector<Vec2>
        constants_;  // pi, room for the view's inputs, then the graph's own; the parameters come after these
    FormulaLayout layout_;
};

}  // namespace hadal
