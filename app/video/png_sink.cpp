// Numbered PNGs, compressed several at a time. An empty file in the work folder marks each finished segment.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "app/video/video_sink.hpp"
#include "render/io/image/writer.hpp"
#include "render/system/task.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr size_t bytes_at_once = size_t{512} << 20;

class PngSink final : public VideoSink {
public:
    explicit PngSink(SinkContext context) : context_(std::move(context)) {}

    [[nodiscard]] bool holds(FrameRange segment) const override {
        if (!fs::exists(context_.folder.segment(segment))) return false;
        for (int frame = segment.first; frame < segment.end; ++frame) {
            if (!fs::exists(file_of(frame))) return false;
        }
        return true;
    }

    void record(FrameRange segment, const NextFrame& next_frame) override {
        const size_t fitting = bytes_at_once / (context_.video.film.size.area() * sizeof(Pixel));
        const size_t at_once = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, fitting);
        std::deque<Task<void>> saving;
        for (int frame = segment.first; frame < segment.end; ++frame) {
            if (saving.size() >= at_once) {
                saving.front().get();
                saving.pop_front();
            }
            std::optional<Frame> taken;
            while (!(taken = next_frame())) {
            }
            saving.emplace_back(
                [this, frame, picture = std::move(*taken)](const std::stop_token&) { save(frame, picture); });
        }
        for (Task<void>& saved : saving) saved.get();
        save_text(context_.folder.segment(segment), "");
    }

private:
    [[nodiscard]] fs::path file_of(int frame) const {
        return frame_file(context_.output, frame, frame_count(context_.video.film));
    }

    // The file grows in the work folder, so that a killed run leaves nothing among the frames.
    void save(int number, const Frame& frame) const {
        const Size size = context_.video.film.size;
        OutputFile file(file_of(number), context_.folder.path());
        const std::unique_ptr<Writer> writer = start_png(file, size, frame.scene);
        writer->write({frame.scene, 0, size.height, frame.pixels, {}});
        writer->finish();
        file.commit();
    }

    SinkContext context_;
};

}  // namespace

std::unique_ptr<VideoSink> make_png_sink(const SinkContext& context) { return std::make_unique<PngSink>(context); }

fs::path frame_file(const fs::path& output, int frame, int frames) {
    const size_t digits = std::max<size_t>(std::to_string(frames - 1).size(), 5);
    return output.parent_path() /
           fmt::format("{}-{:0{}}{}", output.stem().string(), frame, digits, output.extension().string());
}

}  // namespace hadal
