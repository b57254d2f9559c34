// Where a video's frames go. Each kind of output has a file of its own beside this one.
#pragma once

#include <functional>
#include <stop_token>

#include "app/video/frame.hpp"
#include "app/video/work_folder.hpp"

namespace hadal {

// The next of the frames that a VideoSink is to write, if it comes within a moment.
using NextFrame = std::function<std::optional<Frame>()>;

class VideoSink {
public:
    virtual ~VideoSink() = default;

    [[nodiscard]] virtual bool holds(FrameRange segment) const = 0;
    // The segment is held only if this returns.
    virtual void record(FrameRange segment, const NextFrame& next_frame) = 0;
    // Makes the output of all the segments.
    virtual void join() {}
};

// All of it outlives the VideoSink.
struct SinkContext {
    const Video& video;
    const std::filesystem::path& output;
    const WorkFolder& folder;
    std::stop_token stop;
    bool is_mov = false;
};

// Tries ffmpeg out, and throws if it is missing or fails.
std::unique_ptr<VideoSink> make_movie_sink(const SinkContext& context);
std::unique_ptr<VideoSink> make_png_sink(const SinkContext& context);

// Nothing if ffmpeg can encode the video with NVENC here. Throws as run_ffmpeg does.
std::optional<std::string> why_not_nvenc(Video video, const std::stop_token& stop);

// Frame 7 of dive.png is dive-00007.png. A video of over 100,000 frames has more digits.
std::filesystem::path frame_file(const std::filesystem::path& output, int frame, int frames);

}  // namespace hadal
