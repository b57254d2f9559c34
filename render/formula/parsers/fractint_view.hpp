// The names by which a Fractint formula reads the picture that it is drawn in, and its random numbers.
#pragma once

#include <span>

#include "render/formula/graph.hpp"

namespace hadal {

struct ViewName {
    std::string_view name;
    ViewInput input;  // one that it needs
    NodeId (*build)(Graph& graph);
};

// whitesq, scrnpix, scrnmax, maxit, center, magxmag and rotskew.
std::span<const ViewName> fractint_view_names();

// A generator of random numbers, as nodes. Its state is a complex number with whole parts.
NodeId random_state_of_pixel(Graph& graph);
NodeId random_state_of_seed(Graph& graph, NodeId seed);
NodeId next_random_state(Graph& graph, NodeId state);
// Each part lies between 0 and 1.
NodeId random_value(Graph& graph, NodeId state);

}  // namespace hadal
