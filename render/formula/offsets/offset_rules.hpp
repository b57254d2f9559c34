// Derives how far each node of a formula lies, for a sample, from its value on the reference orbit. No rule takes the
// difference of two values that are nearly equal, but in the reference's high precision. See docs/deep-zoom.md.
#pragma once

#include "render/formula/graph.hpp"

namespace hadal {

// A node of the graph of offsets, or nothing for one that is plainly 0.
struct OffsetTerm {
    Graph* graph = nullptr;
    NodeId id = 0;

    explicit operator bool() const { return graph != nullptr; }
    // For an operation that takes 0 to 0.
    [[nodiscard]] OffsetTerm of(Op op) const { return *this ? OffsetTerm{graph, graph->add(op, id)} : *this; }
    [[nodiscard]] OffsetTerm with(Op op, OffsetTerm b) const { return {graph, graph->add(op, id, b.id)}; }

    OffsetTerm operator+(OffsetTerm b) const { return !*this ? b : (b ? with(Op::add, b) : *this); }
    OffsetTerm operator-(OffsetTerm b) const { return !*this ? b.of(Op::negate) : (b ? with(Op::subtract, b) : *this); }
    OffsetTerm operator*(OffsetTerm b) const { return *this && b ? with(Op::multiply, b) : OffsetTerm{}; }
    OffsetTerm operator/(OffsetTerm b) const { return *this ? with(Op::divide, b) : *this; }
};

struct Offset {
    OffsetTerm whole;
    OffsetTerm rest;  // the part of it that is not linear in the step's inputs
};

// What the graph of offsets reads of the reference: nodes of the exact graph.
struct ReferenceValues {
    std::vector<NodeId> columns;    // for each step
    std::vector<NodeId> constants;  // once
    std::vector<NodeId> margins;    // a sample takes the reference's branches while their real parts keep their signs
};

// The node is added to the list if it is not there.
size_t index_in(std::vector<NodeId>& list, NodeId node);

class OffsetRules {
public:
    // Both graphs gain nodes. `exact` is in normal form.
    OffsetRules(Graph& exact, Graph& offsets, ReferenceValues& values)
        : exact_(exact), offsets_(offsets), values_(values) {}

    // Other leaves have none.
    void set_leaf_offset(NodeId leaf, OffsetTerm offset) { known_[leaf] = {offset, {}}; }

    Offset offset_of(NodeId node);
    // The node's value on the reference orbit, and for the sample.
    OffsetTerm reference(NodeId node);
    OffsetTerm value(NodeId node) { return reference(node) + offset_of(node).whole; }
    // The same. Where a norm is far below the reference's, this loses half the bits that `value` would.
    OffsetTerm measure(NodeId node);
    [[nodiscard]] std::optional<NodeId> base_of_norm(NodeId node) const;
    // For each node so far that can take another branch than the reference: what that adds to its offset.
    [[nodiscard]] const std::map<NodeId, OffsetTerm>& leaps() const { return leaps_; }
    // A leaf for 0, in place of nothing.
    OffsetTerm or_zero(OffsetTerm term);
    OffsetTerm choose(OffsetTerm test, OffsetTerm a, OffsetTerm b);

private:
    Offset derive(NodeId id);
    Offset product(NodeId a, NodeId b);
    Offset quotient(NodeId id, NodeId a, NodeId b);
    Offset root(NodeId id, NodeId a);
    Offset logarithm(NodeId id, NodeId a);
    Offset sine(NodeId id, NodeId a);
    Offset fold(NodeId a);
    Offset whole_part(NodeId id, NodeId a);
    Offset comparison(NodeId id, NodeId a, NodeId b);
    Offset selection(NodeId id, NodeId test, NodeId a, NodeId b);
    OffsetTerm inverse(NodeId node) { return reference(exact_.add(Op::divide, exact_.number("1"), node)); }

    Graph& exact_;
    Graph& offsets_;
    ReferenceValues& values_;
    std::map<NodeId, Offset> known_;
    std::map<NodeId, OffsetTerm> leaps_;
    std::vector<bool> varies_;  // for the exact graph's first nodes
};

}  // namespace hadal
