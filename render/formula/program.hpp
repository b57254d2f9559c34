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
    explicit FormulaProgram(Graph graph) : FormulaProgram(std::move(graph), nullptr) {}
    // With `plain`, the program of the same graph, this one gives the same counts and carries the derivative too.
    FormulaProgram(Graph graph, const FormulaProgram* plain);

    [[nodiscard]] const std::vector<Instruction>& code() const { return code_; }
    [[nodiscard]] const FormulaLayout& layout() const { return layout_; }
    // What the instructions read as constants, with these values of the graph's parameters.
    [[nodiscard]] std::vector<Vec2> constants(const std::vector<Parameter>& parameters,
                                              const ViewInputs& view = {}) const;
    // It runs on the host, and refers to this and to `values`, which came from `constants`.
    [[nodiscard]] HostMachine machine(const std::vector<Vec2>& values) const;
    // Of the test's criteria, for c = 1.
    [[nodiscard]] std::vector<double> thresholds(const std::vector<Parameter>& parameters) const;
    // False if a float cannot hold one of its constants, or cannot tell a step as small as the test asks for.
    [[nodiscard]] bool suits_floats(const std::vector<Parameter>& parameters) const;

private:
    std::vector<Instruction> code_;
    std::vector<Vec2> constants_;  // with room for the view's inputs and the parameters
    FormulaLayout layout_;
};

}  // namespace hadal
