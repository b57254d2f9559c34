// Makes some of a video's frames, with their motion blur and captions, a few ahead of the one thread that takes them.
#pragma once

#include "app/video/frame.hpp"
#include "app/video/video.hpp"
#include "render/jobs/engine.hpp"
#include "render/system/bounded_queue.hpp"
#include "render/system/task.hpp"

namespace hadal {

class FrameSource {
public:
    // Starts at once. `wanted` is in order. `orbit_steps` is kept as in JobHandle, and outlives this.
    FrameSource(Engine& engine, Video video, std::vector<FrameRange> wanted, std::atomic<double>& orbit_steps);

    // The next frame, if it comes within a moment. Throws what ended the rendering.
    std::optional<Frame> take();
    // Once all are taken. Throws as `take` does.
    void finish() { renderer_.get(); }
    // How long a finished frame has waited, in all, because those before it had not been taken.
    [[nodiscard]] double stalled_seconds() const { return queue_.stalled_seconds(); }

private:
    void render(Engine& engine, std::atomic<double>& orbit_steps, const std::stop_token& stop);

    Video video_;
    std::vector<FrameRange> wanted_;
    BoundedQueue<Frame> queue_;
    Task<void> renderer_;
};

}  // namespace hadal
