#include "render/formula/parsers/fractint_view.hpp"

namespace hadal {
namespace {

template <ViewInput Input>
NodeId view_leaf(Graph& graph) {
    return graph.add(Op::view, static_cast<NodeId>(Input));
}

NodeId times_plus(Graph& graph, NodeId a, NodeId b, NodeId c) {
    return graph.add(Op::add, graph.add(Op::multiply, a, b), c);
}

NodeId screen_pixel(Graph& graph) {
    const NodeId offset = graph.add(Op::subtract, graph.add(Op::c), view_leaf<ViewInput::center>(graph));
    NodeId position = view_leaf<ViewInput::pixel_origin>(graph);
    position = times_plus(graph, view_leaf<ViewInput::pixel_gain>(graph), offset, position);
    const NodeId mirrored = graph.add(Op::conj, offset);
    position = times_plus(graph, view_leaf<ViewInput::pixel_conj_gain>(graph), mirrored, position);
    return graph.add(Op::floor, position);
}

// Of each part of `whole`. The half keeps the quotient's rounding from carrying it over a whole number.
NodeId whole_quotient(Graph& graph, NodeId whole, std::string_view divisor) {
    const NodeId padded = graph.add(Op::add, whole, graph.number("0.5", "0.5"));
    return graph.add(Op::floor, graph.add(Op::divide, padded, graph.number(divisor)));
}

NodeId whole_remainder(Graph& graph, NodeId whole, std::string_view divisor) {
    const NodeId quotient = whole_quotient(graph, whole, divisor);
    return graph.add(Op::subtract, whole, graph.add(Op::multiply, quotient, graph.number(divisor)));
}

NodeId white_square(Graph& graph) {
    const NodeId pixel = screen_pixel(graph);
    const NodeId column = graph.add(Op::re, pixel);
    return whole_remainder(graph, graph.add(Op::add, column, graph.add(Op::im, pixel)), "2");
}

constexpr std::array<ViewName, 7> view_name_rows{{
    {"whitesq", ViewInput::pixel_origin, white_square},
    {"scrnpix", ViewInput::pixel_origin, screen_pixel},
    {"scrnmax", ViewInput::size, view_leaf<ViewInput::size>},
    {"maxit", ViewInput::limit, view_leaf<ViewInput::limit>},
    {"center", ViewInput::center, view_leaf<ViewInput::center>},
    {"magxmag", ViewInput::magnifications, view_leaf<ViewInput::magnifications>},
    {"rotskew", ViewInput::angles, view_leaf<ViewInput::angles>},
}};

// Complex whole numbers modulo a prime p = 4k + 3 are a field of p^2 elements. This p is so small that floats hold
// every product exactly, so all number types draw the same numbers.
constexpr std::string_view random_modulus = "1019";

// Rounds of a quadratic, since a linear map would leave a lattice in the picture.
NodeId scrambled_state(Graph& graph, NodeId whole) {
    const NodeId high = times_plus(graph, whole_quotient(graph, whole, random_modulus), graph.number("37", "11"),
                                   graph.number("389", "151"));
    NodeId state = whole_remainder(graph, whole, random_modulus);
    for (int round = 0; round < 3; ++round) {
        const NodeId linear = times_plus(graph, graph.add(Op::conj, state), graph.number("97", "59"), high);
        state = whole_remainder(graph, times_plus(graph, state, state, linear), random_modulus);
    }
    return state;
}

}  // namespace

std::span<const ViewName> fractint_view_names() { return view_name_rows; }

NodeId random_state_of_pixel(Graph& graph) { return scrambled_state(graph, screen_pixel(graph)); }

NodeId random_state_of_seed(Graph& graph, NodeId seed) {
    return scrambled_state(graph, graph.add(Op::floor, graph.add(Op::multiply, seed, graph.number("1024"))));
}

// The factor generates the field's multiplicative group, so the period is p^2 - 1.
NodeId next_random_state(Graph& graph, NodeId state) {
    const NodeId factor = graph.number("378", "233");
    return whole_remainder(graph, times_plus(graph, state, factor, graph.number("1")), random_modulus);
}

NodeId random_value(Graph& graph, NodeId state) {
    const NodeId padded = graph.add(Op::add, state, graph.number("0.5", "0.5"));
    return graph.add(Op::divide, padded, graph.number(random_modulus));
}

}  // namespace hadal
