// Turns nodes of a graph into instructions on registers.
#pragma once

#include <functional>
#include <span>

#include "render/formula/graph.hpp"
#include "render/formula/interpreter.hpp"

namespace hadal {

// A node, and the register that holds it.
struct Placed {
    NodeId node = 0;
    std::optional<int> at{};  // for an output, none: wherever it comes to lie
};

class Assembler {
public:
    // Gives a leaf's place in the table of constants.
    using ConstantIndex = std::function<size_t(const Graph&, const Node&)>;

    Assembler(const Graph& graph, std::vector<Instruction>& code, int registers, ConstantIndex constant_index)
        : graph_(graph), code_(code), registers_(registers), constant_index_(std::move(constant_index)) {}

    // Appends the instructions that compute `outputs` from `inputs` and constants, and fills in where each output lies.
    // They change no input, and no other register below `first_free`. Throws InputError if there are too few.
    Routine assemble(std::span<const Placed> inputs, std::span<Placed> outputs, int first_free);

private:
    const Graph& graph_;
    std::vector<Instruction>& code_;
    int registers_;
    ConstantIndex constant_index_;
};

}  // namespace hadal
