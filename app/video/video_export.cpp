#include "app/video/video_export.hpp"

#include <fmt/format.h>

#include "app/platform/desktop.hpp"
#include "app/video/audio.hpp"
#include "app/video/frame_source.hpp"
#include "app/video/video_sink.hpp"
#include "render/io/text.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

enum class Container : uint8_t { mp4, mov, png };

Container container_of(const fs::path& output) {
    constexpr std::array<Named<Container>, 3> endings{
        {{".mp4", Container::mp4}, {".png", Container::png}, {".mov", Container::mov}}};
    return named(endings, output.extension().string(), "ending for a video").value;
}

// One unbroken stretch, since a map has to build up its rings wherever it starts.
std::vector<FrameRange> share_of(const std::vector<FrameRange>& all, Shard shard) {
    const auto bound = [&](int number) { return all.begin() + std::ssize(all) * number / shard.count; };
    return {bound(shard.number - 1), bound(shard.number)};
}

// Throws InputError unless the output can be written. Returns where a movie's link leads, so that the link stays one.
fs::path checked_output(const VideoRequest& request) {
    const bool is_movie = container_of(request.output) != Container::png;
    require_writable(is_movie ? request.output : frame_file(request.output, 0, frame_count(request.video.film)));
    return is_movie && fs::is_symlink(request.output) ? fs::weakly_canonical(request.output) : request.output;
}

// By a low estimate, so that hardly any video is refused that would fit. A movie is there twice while it is joined.
void require_disk_space(const Video& video, const fs::path& folder, int frames, bool joins) {
    constexpr double least_png_bytes_a_pixel = 0.5;
    const double pixels = static_cast<double>(video.film.size.area()) *
                          (frames + (joins && video.codec != nullptr ? frame_count(video.film) : 0.0));
    const double needed =
        pixels * (video.codec != nullptr ? video.codec->least_bytes_a_pixel : least_png_bytes_a_pixel);
    std::error_code fault;
    const auto available = static_cast<double>(fs::space(folder, fault).available);
    if (fault || needed <= available) return;
    throw InputError(fmt::format("this video needs at least {:.0f} MB on the disk of {}, which has {:.0f} MB free",
                                 std::ceil(needed / 1e6), folder.string(), std::floor(available / 1e6)));
}

VideoRequest validated(VideoRequest request) {
    validate(request);
    const Container container = container_of(request.output);
    if (container != Container::png && request.video.codec == nullptr)
        request.video.codec = &named(codecs, container == Container::mov ? "prores" : "h264", "codec");
    return request;
}

WorkFolder::Use use_for(const VideoRequest& request) {
    if (request.shard) return WorkFolder::Use::share;
    return request.restart ? WorkFolder::Use::restart : WorkFolder::Use::resume;
}

}  // namespace

void validate(const VideoRequest& request) {
    const Container container = container_of(request.output);
    const Codec* codec = request.video.codec;
    const auto [width, height] = request.video.film.size;
    if (container != Container::png && (width % 2 != 0 || height % 2 != 0)) {
        throw InputError(fmt::format("a movie needs an even width and height, such as {}x{}; PNGs can have any",
                                     width + width % 2, height + height % 2));
    }
    if (container == Container::png && (codec != nullptr || request.video.nvenc))
        throw InputError("numbered PNGs have no codec; name an .mp4 or a .mov file");
    if (codec != nullptr && codec->needs_mov && container != Container::mov)
        throw InputError(fmt::format("{} needs a name that ends in .mov", codec->title));
    if (codec != nullptr && codec->name == "av1" && container == Container::mov)
        throw InputError("AV1 needs a name that ends in .mp4");
    if (request.shard && request.restart)
        throw InputError("a shard cannot restart: that would discard the others' work");
    validate(request.video);
}

VideoExport::VideoExport(Engine& engine, VideoRequest request, std::function<void()> on_end)
    : request_(validated(std::move(request))),
      task_([this, &engine](const std::stop_token& stop) { return run(engine, stop); }, std::move(on_end)) {}

VideoReport VideoExport::run(Engine& engine, const std::stop_token& stop) try {
    const fs::path output = checked_output(request_);
    const Container container = container_of(request_.output);
    VideoReport report;
    Video video = request_.video;
    if (container != Container::png && !request_.shard) require_audio(video.film, stop);
    if (container == Container::png && !video.film.audio.empty()) report.remark = "Numbered PNGs leave out the audio";
    if (const auto reason = video.nvenc ? why_not_nvenc(video, stop) : std::nullopt) {
        report.remark = "Encoded without NVENC, because " + *reason;
        video.nvenc = false;
    }
    const WorkFolder folder(output, video, use_for(request_));
    const SinkContext context{video, output, folder, stop, container == Container::mov};
    const std::unique_ptr<VideoSink> sink =
        container == Container::png ? make_png_sink(context) : make_movie_sink(context);

    std::vector<FrameRange> missing;
    for (const FrameRange& segment : share_of(segments_of(video), request_.shard.value_or(Shard{}))) {
        const bool held = sink->holds(segment);
        (held ? report.kept : report.rendered) += segment.count();
        if (!held) missing.push_back(segment);
    }

    require_disk_space(video, folder.path(), report.rendered, !request_.shard);

    if (!missing.empty()) {
        FrameSource source(engine, video, missing, orbit_steps_);
        double taken = 0;
        const NextFrame next_frame = [&] {
            if (stop.stop_requested()) throw Cancelled();
            std::optional<Frame> frame = source.take();
            if (frame) fraction_ = ++taken / report.rendered;
            return frame;
        };
        for (const FrameRange& segment : missing) sink->record(segment, next_frame);
        source.finish();
        report.stalled_seconds = source.stalled_seconds();
    }

    if (!request_.shard) {
        sink->join();
        folder.remove_segments();
    }
    return report;
} catch (const MissingProgram& missing) {
    throw MissingProgram(fmt::format("{}; a movie needs it, but numbered PNGs do not: choose those, or {}",
                                     missing.what(), how_to_get_ffmpeg()));
}

}  // namespace hadal
