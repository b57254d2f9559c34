// Makes the stage that gathers typed colourings, from those that gave the counts.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

// As many of a Field's colourings as a sample has room for, on the back end.
class ColouringBatch {
public:
    // It begins with the Patch's colouring `first`.
    ColouringBatch(Backend& backend, const Field& field, size_t first);

    // Where the next batch begins.
    [[nodiscard]] size_t end() const { return end_; }
    // `stages` iterate the Patch's counts alone. It walks as they do.
    [[nodiscard]] StageCall stage(const std::vector<StageCall>& stages) const;

private:
    GatheringInputs inputs_;
    size_t end_;
    std::vector<Array<Instruction>> code_;
    std::vector<Array<Complex<float>>> constants_;
    Array<GatheredColouring> colourings_;
};

}  // namespace hadal
