// Has the engine render some of a video's frames, a few ahead of the one thread that takes them.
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

    // Swaps the next frame into `frame`, whose memory is used again. False if it does not come within a moment. Throws
    // what ended the rendering.
    bool take(Frame& frame);
    // Once all are taken: the time that they took, less that spent waiting for them to be taken.
    double rendering_seconds() { return renderer_.get(); }

private:
    double render(const std::stop_token& stop);
    void push(const Scene& scene, std::span<const Pixel> pixels);
    void dive(FrameRange range, const std::stop_token& stop);
    void settle_automatic_values(const std::stop_token& stop);
    void draw_frames(FrameRange range, const std::stop_token& stop);
    Scene await(JobHandle& handle, const std::stop_token& stop);

    Engine* engine_;
    Video video_;
    std::vector<FrameRange> wanted_;
    std::atomic<double>* orbit_steps_;
    BoundedQueue<Frame> queue_;
    BoundedQueue<Frame> spare_{SIZE_MAX};  // taken frames, to be filled again
    Task<double> renderer_;                // it ends only after the job that uses the members above
};

}  // namespace hadal
