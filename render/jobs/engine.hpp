// Runs the scheduler on a thread of its own. Every member may be called from any thread, and none waits for iteration.
#pragma once

#include <functional>
#include <memory>

#include "render/backend/backend.hpp"
#include "render/jobs/requests.hpp"
#include "render/paint/picture.hpp"

namespace hadal {

class Engine {
public:
    // `backend` outlives the engine and every Picture. `on_news` is called on the engine's thread when a Field is
    // published, the view settles or fails, or a job ends.
    Engine(Backend& backend, Precision precision, std::function<void()> on_news = {});
    Engine(const Engine&) = delete;
    Engine(Engine&&) = delete;
    Engine& operator=(const Engine&) = delete;
    Engine& operator=(Engine&&) = delete;
    // Jobs that have not ended are cancelled.
    ~Engine();

    // Sets what the view should show. Cheap to call every frame: only what changed is redone. At rest the picture is
    // anti-aliased with up to `samples` a pixel, which any change of the Look starts again.
    void show(const Scene& scene, Size size, int samples = default_samples);
    [[nodiscard]] Picture picture() const;

    std::shared_ptr<JobHandle> submit(RenderRequest request);
    std::shared_ptr<JobHandle> submit_map(MapRequest request);
    // Has waiting jobs ask `has_room` again at once.
    void wake();

    // While the returned token lives no new slice starts, so a frame that is being drawn has the processor to itself.
    [[nodiscard]] std::shared_ptr<void> pause();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace hadal
