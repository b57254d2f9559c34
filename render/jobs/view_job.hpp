// Keeps the best picture it can of a view that may change at any time.
//
// In motion it renders the finest resolution that it can finish in a few frames. At rest it refines to full
// resolution, raising an automatic limit on the way, and then anti-aliases.
#pragma once

#include "render/jobs/job.hpp"
#include "render/jobs/published_fields.hpp"
#include "render/jobs/view_supersampler.hpp"
#include "render/paint/picture.hpp"
#include "render/plan/planner.hpp"
#include "render/plan/survey.hpp"

namespace hadal {

// What the view should show.
struct Target {
    View view;
    Formula formula;
    Iterations iterations;
    Size size;
    Look look{};
    int samples = 1;
    bool operator==(const Target&) const = default;
};

class ViewJob {
public:
    explicit ViewJob(const RenderContext& context);

    void aim(Target target);
    StepResult run_step();
    [[nodiscard]] const Picture& picture() const { return picture_; }

    // True while all that is left to do is anti-aliasing.
    [[nodiscard]] bool is_antialiasing() const { return is_finished() && !picture_.settled; }

private:
    enum class Purpose : uint8_t { follow, refine, backdrop };

    struct Running {
        Pass pass;
        Purpose purpose;
        double predicted_seconds;
        double shown_at;        // when it began, or was last published in part
        bool outdated = false;  // the target has changed since it began
    };

    StepResult work();
    StepResult search_limit();
    StepResult antialiasing();
    std::optional<Plan> plan_for(const Patch& patch);
    [[nodiscard]] Patch patch_at(int divisor) const;
    [[nodiscard]] double predicted_seconds(Size size) const;
    [[nodiscard]] int finest_divisor_within(double seconds, int coarsest) const;
    [[nodiscard]] bool is_finished() const;
    std::optional<Running> next_pass();
    std::optional<Running> begin(const Patch& patch, Purpose purpose, const Field* earlier = nullptr);
    StepResult drop(const Running& running);
    StepResult finish(const Running& running);
    void show(const std::shared_ptr<const Field>& field, const Survey& survey);
    void publish(const std::shared_ptr<const Field>& field);

    const RenderContext& context_;
    Planner planner_;
    Target target_;
    std::optional<Running> running_;
    std::optional<LimitSearch> search_;  // from reached_
    std::optional<double> withheld_at_;  // since when reached_ has waited for that search, unshown
    uint64_t searched_limit_ = 0;        // what a search for this target last found enough
    PublishedFields published_;
    ViewSupersampler supersampler_;
    Picture picture_;

    std::shared_ptr<const Field> reached_;  // the finest complete Field of this very target
    bool reached_is_provisional_ = false;
    bool just_drew_backdrop_ = false;
    uint64_t limit_;       // for the passes of this target
    uint64_t next_limit_;  // for the next target, if its limit is automatic
    double cost_seconds_;  // of the last pass, which had cost_samples_ samples
    double cost_samples_;
};

}  // namespace hadal
