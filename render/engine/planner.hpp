#pragma once

#include <optional>

#include "render/engine/field.hpp"
#include "render/engine/plan.hpp"

namespace hadal {

// Chooses the method and the number type for one job's patches.
class Planner {
public:
    explicit Planner(Precision precision) : precision_(precision) {}

    [[nodiscard]] std::optional<Plan> plan(const Patch& patch) const;

private:
    Precision precision_;
};

}  // namespace hadal
