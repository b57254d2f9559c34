#pragma once

#include "render/jobs/requests.hpp"
#include "render/plan/render_context.hpp"

namespace hadal {

// What a job did with its turn.
enum class StepResult : uint8_t {
    idle,      // nothing: it waits, or has nothing to do
    worked,    // it has more to do
    has_news,  // it worked, and has something new to show
};

inline RenderContext with_references(RenderContext context, const std::shared_ptr<ReferenceCache>& own) {
    if (own) context.references = own;
    return context;
}

// Work with an end, which is followed and cancelled through its JobHandle.
class Job {
public:
    explicit Job(int priority) : priority_(priority) { handle_->result = promise_.get_future(); }
    Job(const Job&) = delete;
    Job(Job&&) = delete;
    Job& operator=(const Job&) = delete;
    Job& operator=(Job&&) = delete;
    // Ends the job with Cancelled if it has not ended.
    virtual ~Job() {
        if (!ended_) promise_.set_exception(std::make_exception_ptr(Cancelled()));
    }

    StepResult run_step() {
        try {
            return work();
        } catch (...) {
            ended_ = true;
            promise_.set_exception(std::current_exception());
            return StepResult::has_news;
        }
    }

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] int priority() const { return priority_; }
    [[nodiscard]] const std::shared_ptr<JobHandle>& handle() const { return handle_; }

protected:
    // Works for one slice.
    virtual StepResult work() = 0;

    StepResult end(const Scene& result) {
        ended_ = true;
        handle_->fraction = 1;
        promise_.set_value(result);
        return StepResult::has_news;
    }

private:
    int priority_;
    std::promise<Scene> promise_;
    std::shared_ptr<JobHandle> handle_ = std::make_shared<JobHandle>();
    bool ended_ = false;
};

}  // namespace hadal
