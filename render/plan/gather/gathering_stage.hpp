// Makes the stage that gathers typed colourings, from those that gave the counts.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

// As many of a Field's colourings as a sample has room for, on the back end.
class ColouringBatch {
public:
    // It begins with the Patch's colouring `first`. The Field outlives it.
    ColouringBatch(Backend& backend, const Field& field, size_t first);

    [[nodiscard]] size_t size() const { return colourings_.size(); }
    // `stages` iterate the Patch's counts alone. It walks as they do.
    [[nodiscard]] StageCall stage(const std::vector<StageCall>& stages) const;

private:
    std::span<const TypedColouring> colourings_;
    Gatherer<InterpretedColourings> gatherer_;
    std::vector<Array<Instruction>> code_;
    std::vector<Array<Complex<float>>> constants_;
    Array<GatheredColouring> gathered_;
};

}  // namespace hadal
