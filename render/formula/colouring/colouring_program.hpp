// A colouring's graph, compiled for the interpreter.
#pragma once

#include <bitset>

#include "render/formula/colouring/colouring_graph.hpp"
#include "render/formula/colouring/colouring_machine.hpp"

namespace hadal {

class ColouringProgram {
public:
    // Throws InputError if the colouring needs more registers than there are.
    explicit ColouringProgram(ColouringGraph colouring);

    [[nodiscard]] const std::vector<Instruction>& code() const { return code_; }
    [[nodiscard]] const ColouringLayout& layout() const { return layout_; }
    // What the instructions read as constants, with these values of the graph's parameters.
    [[nodiscard]] std::vector<Complex<float>> constants(const std::vector<Parameter>& parameters) const;
    // True if the value depends on it.
    [[nodiscard]] bool reads(ColouringInput input) const { return reads_[static_cast<size_t>(input)]; }

private:
    std::vector<Instruction> code_;
    std::vector<Complex<float>> constants_;  // the parameters' places, pi, and then the graph's own
    ColouringLayout layout_;
    std::bitset<colouring_inputs> reads_;
};

}  // namespace hadal
