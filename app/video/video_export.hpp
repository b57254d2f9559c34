// Makes a video, or one share of it, on a thread of its own. It takes up what earlier runs have left.
#pragma once

#include <filesystem>

#include "app/video/video.hpp"
#include "render/jobs/engine.hpp"
#include "render/system/task.hpp"

namespace hadal {

constexpr int max_shards = 100'000;

struct Shard {
    int number = 1;  // 1 to `count`
    int count = 1;
};

struct VideoRequest {
    Video video;
    std::filesystem::path output;  // an .mp4 or .mov, or a .png whose name gets each frame's number
    std::optional<Shard> shard{};  // without one, it renders whatever is missing and joins the segments
    bool restart = false;          // discards what earlier runs have left
};

struct VideoReport {
    int rendered = 0;            // frames
    int kept = 0;                // frames that earlier runs had rendered
    double stalled_seconds = 0;  // for which frames waited for the encoder
    std::string remark{};        // for the user, if something was not done as asked
};

// Throws InputError if the video is past a limit, or the format that the output's ending picks cannot hold it.
void validate(const VideoRequest& request);

class VideoExport {
public:
    // `engine` outlives it. `on_end` is called on the export's thread. Throws as `validate` does.
    VideoExport(Engine& engine, VideoRequest request, std::function<void()> on_end = {});

    // Waits at most `patience`.
    [[nodiscard]] bool ended(std::chrono::milliseconds patience = {}) const { return task_.ended(patience); }
    // Waits for the end, once. Throws Cancelled, OtherVideo, or whatever else went wrong.
    VideoReport finish() { return task_.get(); }
    // Returns at once. Finished segments stay for a later run, as they do when the VideoExport is destroyed.
    void cancel() { task_.cancel(); }

    [[nodiscard]] const VideoRequest& request() const { return request_; }
    // Of the frames that this run has to render, 0 to 1.
    [[nodiscard]] double fraction() const { return fraction_; }
    [[nodiscard]] double orbit_steps() const { return orbit_steps_; }

private:
    VideoReport run(Engine& engine, const std::stop_token& stop);

    VideoRequest request_;
    std::atomic<double> fraction_ = 0;
    std::atomic<double> orbit_steps_ = 0;
    Task<VideoReport> task_;
};

}  // namespace hadal
