// An MP4 or QuickTime file, through the ffmpeg program. It runs in the work folder and writes only to names that we
// made up, because it would read options, protocols and patterns into a user's.
#include <fmt/format.h>

#include <fstream>

#include "app/video/ffmpeg.hpp"
#include "app/video/video_sink.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// One run of ffmpeg that fills the draft of one file.
class Ffmpeg {
public:
    Ffmpeg(const SinkContext& context, const fs::path& output, FfmpegArguments arguments)
        : stop_(context.stop),
          file_(output, context.folder.path()),
          process_(arguments.options(context.is_mov ? "-y -f mov" : "-y -f mp4")
                       .argument(file_.named_draft().filename().string())
                       .list(),
                   context.folder.path().string()),
          killer_(stop_, [this] { process_.kill(); }) {}

    void write(const Frame& frame) {
        if (!process_.write(std::as_bytes(frame.pixels))) throw_early_exit();
    }

    void require_running() {
        if (process_.ended()) throw_early_exit();
    }

    OutputFile& finish() {
        await_success();
        std::error_code missing;
        if (fs::file_size(file_.named_draft(), missing) == 0 || missing)
            throw std::runtime_error("ffmpeg wrote no video");
        return file_;
    }

private:
    void await_success() {
        const ChildProcess::Outcome outcome = process_.wait();
        if (stop_.stop_requested()) throw Cancelled();
        // Before version 6.1 it exits with 0 even if the disk fills as it ends the file.
        const bool cut_short = outcome.errors.find("Error writing trailer") != std::string::npos ||
                               outcome.errors.find("Error closing file") != std::string::npos;
        if (outcome.status != 0 || cut_short) throw std::runtime_error(failure_message(outcome));
    }

    [[noreturn]] void throw_early_exit() {
        await_success();
        throw std::runtime_error("ffmpeg ended before it had read every frame");
    }

    std::stop_token stop_;
    OutputFile file_;
    ChildProcess process_;
    std::stop_callback<std::function<void()>> killer_;
};

FfmpegArguments encoding_options(const Video& video) {
    const Film& film = video.film;
    FfmpegArguments arguments;
    arguments.options(
        fmt::format("-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0 "
                    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+bitexact,format={},"
                    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv",
                    film.size.width, film.size.height, film.fps, video.codec->pixel_format));
    return arguments.options(video.nvenc ? video.codec->nvenc_options : video.codec->options);
}

// The sound is cut or padded to the film's length, and fades out unless the film loops.
FfmpegArguments audio_options(const Video& video) {
    const Film& film = video.film;
    const double seconds = static_cast<double>(frame_count(film)) / film.fps;
    const double fade = std::min(seconds / 4, 1.5);
    FfmpegArguments arguments;
    arguments.options(fmt::format("-ss {:.6f}", film.audio_start)).input_file(film.audio);
    return arguments.options(
        fmt::format("-map 0:a:0 -map_metadata -1 -af apad,atrim=end={:.6f}{} -c:a {}", seconds,
                    film.loop ? "" : fmt::format(",afade=out:st={:.6f}:d={:.6f}", seconds - fade, fade),
                    video.codec->needs_mov ? "pcm_s16le" : "aac -b:a 256k"));
}

std::string metadata_of(const Video& video) {
    std::string text = ";FFMETADATA1\ncomment=";
    for (const char letter : scene_to_toml(video.film.keyframes.back().scene)) {
        if (std::string_view("=;#\\\n").find(letter) != std::string_view::npos) text += '\\';
        text += letter;
    }
    return text + '\n';
}

// Whether the file is a row of whole boxes that ends with the index, as ffmpeg leaves a segment. A copy that broke off
// is not, and ffmpeg would join it without a word, frames short.
bool is_whole(const fs::path& segment) {
    std::ifstream file(segment, std::ios::binary);
    const auto number = [&](int bytes) {
        uint64_t value = 0;
        for (int i = 0; i < bytes; ++i) value = value << 8 | static_cast<uint8_t>(file.get());
        return value;
    };
    constexpr uint64_t index_box = 0x6d6f6f76;  // "moov"
    std::error_code fault;
    for (uint64_t left = fs::file_size(segment, fault); !fault && file;) {
        file.seekg(-static_cast<std::streamoff>(left), std::ios::end);
        uint64_t size = number(4);
        const uint64_t type = number(4);
        if (size == 1) size = number(8);  // a box of over 4 GiB
        if (size < 8 || size >= left) return size == left && type == index_box;
        left -= size;
    }
    return false;
}

class MovieSink final : public VideoSink {
public:
    explicit MovieSink(SinkContext context) : context_(std::move(context)) {
        Ffmpeg trial(context_, context_.output, encoding_options(context_.video));
        trial.write(Frame::blank(context_.video.film.size));
        trial.finish();  // and never committed
    }

    [[nodiscard]] bool holds(FrameRange segment) const override { return is_whole(context_.folder.segment(segment)); }

    void record(FrameRange segment, const NextFrame& next_frame) override {
        Ffmpeg ffmpeg(context_, context_.folder.segment(segment), encoding_options(context_.video));
        for (int frame = segment.first; frame < segment.end; ++frame) {
            std::optional<Frame> next;
            while (!(next = next_frame())) ffmpeg.require_running();
            ffmpeg.write(*next);
        }
        ffmpeg.finish().commit();
    }

    void join() override {
        const fs::path list = context_.folder.temporary("list.txt");
        const fs::path metadata = context_.folder.temporary("metadata.txt");
        save_text(list, play_list());
        save_text(metadata, metadata_of(context_.video));
        FfmpegArguments arguments;
        arguments.options(fmt::format("-xerror -f concat -i {} -f ffmetadata -i {}", list.filename().string(),
                                      metadata.filename().string()));
        const bool has_audio = !context_.video.film.audio.empty();
        if (has_audio) arguments.options("-i " + write_audio().filename().string());
        arguments.options(has_audio ? "-map 0 -map 2" : "-map 0");
        Ffmpeg ffmpeg(context_, context_.output,
                      arguments.options("-map_metadata 1 -map_chapters -1 -c copy -movflags +faststart"));
        ffmpeg.finish().commit();
    }

private:
    // By itself, since the join stops at any fault in what it reads, and a song often has a few.
    [[nodiscard]] fs::path write_audio() const {
        fs::path path = context_.folder.temporary("audio");
        Ffmpeg(context_, path, audio_options(context_.video)).finish().commit();
        return path;
    }

    // Durations are stated, and rounded so that their errors do not add up.
    [[nodiscard]] std::string play_list() const {
        const auto microseconds = [&](int64_t frame) { return frame * 1'000'000 / context_.video.film.fps; };
        std::string text = "ffconcat version 1.0\n";
        for (const FrameRange& segment : segments_of(context_.video)) {
            text += fmt::format("file {}\nduration {}us\n", context_.folder.segment(segment).filename().string(),
                                microseconds(segment.end) - microseconds(segment.first));
        }
        return text;
    }

    SinkContext context_;
};

}  // namespace

std::unique_ptr<VideoSink> make_movie_sink(const SinkContext& context) { return std::make_unique<MovieSink>(context); }

std::optional<std::string> why_not_nvenc(Video video, const std::stop_token& stop) {
    if (video.codec->nvenc_options.empty()) return fmt::format("it has no {}", video.codec->title);
    video.nvenc = true;
    const ChildProcess::Outcome outcome = run_ffmpeg(encoding_options(video).options("-f null -"), stop,
                                                     std::as_bytes(Frame::blank(video.film.size).pixels));
    return outcome.status == 0 ? std::nullopt : std::optional(failure_message(outcome));
}

}  // namespace hadal
