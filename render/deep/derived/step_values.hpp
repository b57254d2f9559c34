// The nodes of one step of a reference orbit: in high precision, and rounded for the tables.
#pragma once

#include "render/deep/derived/big_evaluator.hpp"
#include "render/formula/offsets/offset_program.hpp"

namespace hadal {

class StepValues {
public:
    StepValues(const OffsetProgram& program, int bits);

    // After the leaves are set and the nodes that read no variable are computed.
    void round_fixed() { round(fixed_); }
    // For the variables that `exact` now has.
    void compute();

    // Normalised; not a number if it is none, or has overflowed.
    [[nodiscard]] const WideValue& operator[](NodeId node) const { return rounded_[node]; }

    BigEvaluator exact;

private:
    void round(const std::vector<NodeId>& nodes);

    const Graph& graph_;
    std::vector<NodeId> fixed_;
    std::vector<NodeId> varying_;
    std::vector<WideValue> rounded_;
};

}  // namespace hadal
