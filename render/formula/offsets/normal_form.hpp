// A formula in the few operations that have a rule for their offsets, as a function of the sample's point alone.
#pragma once

#include "render/formula/graph.hpp"
#include "render/formula/interpreter.hpp"

namespace hadal {

// Op::c is the point here, in a Julia set too. After the formula's own parameters come two more: the Julia seed, and
// the critical point of the reference. The graph has no power, norm or modulus, and its only fold is
// fold_real.
struct NormalForm {
    NormalForm(const Graph& formula, bool julia, StartKind start_kind);

    [[nodiscard]] NodeId seed_index() const { return static_cast<NodeId>(graph.parameters().size()); }
    [[nodiscard]] NodeId critical_point_index() const { return seed_index() + 1; }

    Graph graph;
    std::vector<NodeId> starts;  // these read no variable
    std::vector<NodeId> nexts;
    NodeId goes_on = 0;
    std::vector<NodeId> measures;
    std::optional<NodeId> newton_move{};  // from the critical point towards the true one, if the start is that
    std::vector<bool> follows_point;      // for each variable; one that does not is the same in all samples
    std::vector<uint8_t> feeds;           // as in OffsetLayout
    bool suits_float_offsets = false;     // they grow as large as the values, before a sample goes on directly
    // It ends past a radius, in no other way, and has no exponential that would overflow sooner in floats.
    bool suits_direct_floats = false;
    bool steps_read_point = false;
    bool may_fall_to_start = false;  // as LookAhead describes
    bool start_is_holomorphic = true;
    bool is_holomorphic = true;  // the step, away from its branches
    // If the step is a product of folds and powers of z, plus or minus a term without z: that term.
    std::optional<NodeId> term_beside_monomial{};
    int degree = 2;  // about the highest power to which a step can raise a small distance
};

}  // namespace hadal
