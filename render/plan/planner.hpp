// Chooses the method and the number type for one job's patches, and builds reference orbits in the background.
#pragma once

#include <optional>

#include "render/plan/reference.hpp"
#include "render/plan/render_context.hpp"
#include "render/system/task.hpp"

namespace hadal {

class Planner {
public:
    // One that follows a moving view renews its reference ahead of need, and makes do with the old one meanwhile.
    Planner(const RenderContext& context, bool follows_motion) : context_(context), follows_motion_(follows_motion) {}

    // `patch` is `whole`, a part of it, or a coarser picture of the same place. A new reference is made for `whole`
    // and its limit. Returns nothing while one is awaited; the context's `wake` is called when it is there.
    std::optional<Plan> plan(const Patch& patch, const Patch& whole);

    // The steps so far of the reference that is being built, if one is.
    [[nodiscard]] std::optional<double> orbit_steps() const;

    // The limit for which to make references while an automatic one may still be raised.
    static uint64_t with_headroom(uint64_t limit);

private:
    // A reference on its way. Destroying it cancels it and waits the moment that this takes.
    struct Build {
        ReferenceSpec spec;
        BuildControl control;
        Task<std::shared_ptr<const Reference>> task;

        Build(const RenderContext& context, ReferenceSpec wanted);
    };

    void collect_build();
    void follow_formula(const Patch& patch);
    void expect_deep_stages(const Patch& whole);
    std::optional<Plan> plan_stages(const Patch& patch, const Patch& whole);
    std::optional<Plan> typed_plan(const Patch& patch, Patch whole);
    std::optional<Plan> deep_plan(const Patch& patch, const Patch& whole, Precision precision);

    const RenderContext& context_;
    bool follows_motion_;
    std::optional<Formula> formula_;
    CriticalOrbits seed_;                         // that formula's
    std::optional<WideDouble> least_zoom_;        // in that formula, until its deep stages are expected
    std::shared_ptr<const Reference> reference_;  // the last one used
    std::optional<Build> build_;
};

}  // namespace hadal
