// Carries out a RenderRequest: settles the automatic values, then renders and delivers band after band.
#pragma once

#include "render/engine/canvas.hpp"
#include "render/engine/job.hpp"
#include "render/engine/pass.hpp"
#include "render/engine/planner.hpp"
#include "render/engine/render_job.hpp"
#include "render/engine/shader.hpp"

namespace hadal {

class TiledJob {
public:
    TiledJob(const Workshop& workshop, RenderRequest request);
    TiledJob(const TiledJob&) = delete;
    TiledJob(TiledJob&&) = delete;
    TiledJob& operator=(const TiledJob&) = delete;
    TiledJob& operator=(TiledJob&&) = delete;
    // Ends the job with Cancelled if it has not ended.
    ~TiledJob();

    Turn take_turn();

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] int priority() const { return request_.priority; }
    [[nodiscard]] std::shared_ptr<RenderTicket> ticket() const { return ticket_; }

private:
    Turn work();
    [[nodiscard]] bool needs_survey() const;
    [[nodiscard]] Patch next_patch() const;
    [[nodiscard]] int band_rows() const;
    std::optional<Plan> plan_for(const Patch& patch);
    Turn iterate();
    Turn anti_alias();
    void report(double band_share);
    bool begin_pass();
    void read_survey(const std::shared_ptr<const Field>& field, uint64_t orbit_steps);
    void use_band(const Field& field);
    // Delivers the band's own rows, of the values that `fill` writes for all of `patch`.
    template <class T, class Fill>
    void deliver(const Patch& patch, std::span<const T> Band::* values, const Fill& fill);

    const Workshop& workshop_;
    RenderRequest request_;
    std::promise<Scene> promise_;
    std::shared_ptr<RenderTicket> ticket_ = std::make_shared<RenderTicket>();
    Planner planner_;
    Shader shader_;
    std::optional<Pass> pass_;
    std::optional<Canvas> canvas_;
    std::shared_ptr<const Field> too_low_;  // the survey's Field while its limit is being raised
    uint64_t limit_;
    int next_row_ = 0;
    bool ended_ = false;
};

}  // namespace hadal
