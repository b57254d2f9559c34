#pragma once

#include "render/formula/colouring/colouring_traits.hpp"
#include "render/formula/graph.hpp"

namespace hadal {

// A colouring as data. The graph's first variables are the ColouringInputs, which the orbit gives.
struct ColouringGraph {
    // A variable that keeps its value from step to step.
    struct Gathered {
        NodeId leaf = 0;
        NodeId start = 0;  // it reads only inputs
        NodeId next = 0;
    };

    Graph graph;
    std::vector<Gathered> gathered;  // those on which the value depends
    NodeId value = 0;                // not a number for a sample that gets none
    ColouringTraits traits;
};

}  // namespace hadal
