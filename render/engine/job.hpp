#pragma once

#include <functional>

#include "render/engine/backend.hpp"
#include "render/engine/render_job.hpp"

namespace hadal {

class Reference;
using Shelf = std::vector<std::shared_ptr<const Reference>>;

// What all the jobs of one scheduler share.
struct Workshop {
    static constexpr size_t default_band_samples = size_t{3840} * 2160;

    Backend& backend;
    Precision precision = Precision::automatic;
    double slice_seconds = 0.003;
    size_t band_samples = default_band_samples;  // the most in one tile
    std::function<double()> clock{};             // seconds from any origin
    std::function<void()> wake{};                // called from any thread when a waiting job can go on
    size_t reference_bytes = 0;                  // the most memory for one reference; 0 for what the system has left
    // The newest references, newest first. Only the scheduler's thread uses it.
    std::shared_ptr<Shelf> shelf = std::make_shared<Shelf>();
};

// What a job did with its turn.
enum class Turn : uint8_t {
    idle,       // nothing: it waits, or has nothing to do
    worked,     // it has more to do
    announced,  // it worked, and has something new to show
};

// Work that has a ticket and an end.
class Job {
public:
    explicit Job(int priority) : priority_(priority) { ticket_->result = promise_.get_future(); }
    Job(const Job&) = delete;
    Job(Job&&) = delete;
    Job& operator=(const Job&) = delete;
    Job& operator=(Job&&) = delete;
    // Ends the job with Cancelled if it has not ended.
    virtual ~Job() {
        if (!ended_) promise_.set_exception(std::make_exception_ptr(Cancelled()));
    }

    Turn take_turn() {
        try {
            return work();
        } catch (...) {
            ended_ = true;
            promise_.set_exception(std::current_exception());
            return Turn::announced;
        }
    }

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] int priority() const { return priority_; }
    [[nodiscard]] const std::shared_ptr<RenderTicket>& ticket() const { return ticket_; }

protected:
    // Works for one slice.
    virtual Turn work() = 0;

    Turn end(const Scene& result) {
        ended_ = true;
        ticket_->fraction = 1;
        promise_.set_value(result);
        return Turn::announced;
    }

private:
    int priority_;
    std::promise<Scene> promise_;
    std::shared_ptr<RenderTicket> ticket_ = std::make_shared<RenderTicket>();
    bool ended_ = false;
};

}  // namespace hadal
