#include "render/engine/planner.hpp"

#include "render/engine/direct_plan.hpp"
#include "render/math/error.hpp"

namespace hadal {

std::optional<Plan> Planner::plan(const Patch& patch) const {
    switch (direct_type(patch, precision_)) {
        case DirectType::fp32: return Plan{{direct_stage<float>(patch)}, "direct, fp32", nullptr};
        case DirectType::fp64: return Plan{{direct_stage<double>(patch)}, "direct, fp64", nullptr};
        case DirectType::none: break;
    }
    throw InputError("this zoom is past the end of double precision");
}

}  // namespace hadal
