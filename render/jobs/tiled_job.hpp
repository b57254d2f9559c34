// Carries out a RenderRequest: settles the automatic values, then renders and delivers band after band.
#pragma once

#include "render/jobs/job.hpp"
#include "render/jobs/requests.hpp"
#include "render/paint/shader.hpp"
#include "render/paint/supersampler.hpp"
#include "render/plan/limit_search.hpp"
#include "render/plan/planner.hpp"

namespace hadal {

class TiledJob final : public Job {
public:
    TiledJob(const RenderContext& context, RenderRequest request);

private:
    StepResult work() override;
    [[nodiscard]] bool is_colored() const;
    [[nodiscard]] bool needs_survey() const;
    [[nodiscard]] bool needs_raw() const { return request_.output == Output::raw && !raw_; }
    [[nodiscard]] bool surveys_apart() const;
    [[nodiscard]] int band_rows() const;
    [[nodiscard]] Patch next_patch() const;
    std::optional<Plan> plan_for(const Patch& patch);
    bool begin_pass();
    StepResult iterate();
    StepResult anti_alias();
    void report(double band_share);
    StepResult search_limit();
    void use_field(const std::shared_ptr<const Field>& done);
    void use_band(const std::shared_ptr<const Field>& band);
    // What `fill` writes for all of `patch`, in the host's memory.
    template <class T, class Fill>
    Array<T> fetched(const Patch& patch, const Fill& fill);
    // Delivers the band's own rows of that.
    template <class T, class Fill>
    void deliver(const Patch& patch, std::span<const T> Band::* values, const Fill& fill);

    RenderContext context_;
    RenderRequest request_;
    Planner planner_;
    Shader shader_;
    std::optional<Pass> pass_;
    std::optional<LimitSearch> search_;
    std::optional<Supersampler> supersampler_;
    Array<RawSample> raw_;                  // of the band in hand
    std::shared_ptr<const Field> too_low_;  // the survey's Field while its limit is being raised
    uint64_t limit_;
    int next_row_ = 0;
};

}  // namespace hadal
