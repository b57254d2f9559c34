// Gives slices to jobs by priority. It has no thread and no clock of its own: Engine lends it both.
#pragma once

#include <list>

#include "render/jobs/view_job.hpp"

namespace hadal {

class Scheduler {
public:
    explicit Scheduler(RenderContext context) : context_(std::move(context)), view_(context_) {}
    Scheduler(const Scheduler&) = delete;
    Scheduler(Scheduler&&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    Scheduler& operator=(Scheduler&&) = delete;
    ~Scheduler() = default;

    void aim(const Target& target) { view_.aim(target); }
    [[nodiscard]] const Picture& picture() const { return view_.picture(); }

    // Any thread may make a job; the scheduler's own adds it.
    [[nodiscard]] std::unique_ptr<Job> make_job(RenderRequest request) const;
    [[nodiscard]] std::unique_ptr<Job> make_map_job(MapRequest request) const;
    void add(std::unique_ptr<Job> job);
    [[nodiscard]] bool has_jobs() const { return !jobs_.empty(); }
    // After StepResult::idle: true if something waits for `wake`, false if all is done.
    [[nodiscard]] bool is_waiting() const { return has_jobs() || picture().progress.orbit_steps.has_value(); }

    // Runs one slice. After StepResult::idle there is nothing to do until `wake` is called or a job or target is given.
    StepResult step();

private:
    StepResult step_jobs();

    RenderContext context_;
    ViewJob view_;
    std::list<std::unique_ptr<Job>> jobs_;  // by priority, then in order of arrival
    int view_streak_ = 0;
};

}  // namespace hadal
