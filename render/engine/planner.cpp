#include "render/engine/planner.hpp"

#include "render/engine/direct_plan.hpp"
#include "render/math/error.hpp"

namespace hadal {

std::optional<Plan> Planner::plan(const Patch& patch) const {
    if (precision_ != Precision::fp64 && direct_is_exact(patch, RealTraits<float>::digits)) {
        return Plan{{direct_stage<float>(patch)}, "direct, fp32", nullptr};
    }
    if (direct_is_exact(patch, RealTraits<double>::digits)) {
        return Plan{{direct_stage<double>(patch)}, "direct, fp64", nullptr};
    }
    throw InputError("this zoom is past the end of double precision");
}

}  // namespace hadal
