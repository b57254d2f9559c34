#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "app/cli/film_options.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/platform/held_interrupts.hpp"
#include "app/platform/log.hpp"
#include "app/video/video_export.hpp"
#include "app/video/work_folder.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/lines.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

struct VideoArguments {
    FilmOptions film;
    VideoRequest request;
    EngineOptions engine;
};

int parse_count(std::string_view text, int most) { return static_cast<int>(parse_whole(text, 1, most)); }

Shard parse_shard(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string_view::npos) throw InputError(in_quotes(text) + " is not a share such as 1/4");
    const int count = parse_count(text.substr(slash + 1), max_shards);
    return {parse_count(text.substr(0, slash), count), count};
}

VideoReport wait_for(VideoExport& video_export) try {
    const auto ends_within = [&](std::chrono::milliseconds moment) {
        if (interrupted()) video_export.cancel();
        return video_export.ended(moment);
    };
    show_progress(ends_within, [&] { return WorkDone{video_export.fraction(), video_export.orbit_steps()}; });
    return video_export.finish();
} catch (const OtherVideo& other) {
    throw InputError(std::string(other.what()) + "; choose another name, or discard it with --restart");
}

void save_as_film(const VideoRequest& request) {
    if (request.video.samples || request.video.codec != nullptr || request.video.nvenc || request.shard ||
        request.restart)
        throw InputError(
            "a film's file does not keep --samples, --codec, --nvenc, --shard or --restart; give them when you render "
            "it");
    validate(Video{.film = request.video.film, .samples = 1});  // the fewest, which need the least memory
    save_film(request.output, request.video.film);
}

void make_video(const VideoArguments& arguments) {
    const double start = steady_seconds();
    VideoRequest request = arguments.request;
    request.video.film = film_of(arguments.film);
    if (same_name(request.output.extension().string(), ".toml")) return save_as_film(request);
    validate(request);
    const HeldInterrupts interrupts;
    const OpenBackend opened = open_backend(arguments.engine);
    Engine engine(*opened.backend, arguments.engine.precision);
    VideoExport video_export(engine, std::move(request));
    const VideoReport report = wait_for(video_export);
    if (!report.remark.empty()) log_line(report.remark);
    log_line(
        fmt::format("{} frames rendered, {} kept from earlier runs; {:.2f} s in all, "
                    "{:.2f} s of it waiting for the encoder",
                    report.rendered, report.kept, steady_seconds() - start, report.stalled_seconds));
}

std::vector<Option> video_options(VideoArguments& arguments) {
    VideoRequest& request = arguments.request;
    Video& video = request.video;
    return {
        {"--samples", "N", "Samples a pixel: up to 4 by default in a film that zooms, and 16 in another",
         [&](Words words) { video.samples = parse_count(words[0], max_samples); }},
        {"--codec", "NAME", "h264, h265, av1 or prores; by default h264 in an .mp4 and prores in a .mov",
         [&](Words words) { video.codec = &named(codecs, replaced(words[0], ".", ""), "codec"); }},
        {"--nvenc", "", "Encode on the GPU, if ffmpeg can", [&](Words) { video.nvenc = true; }},
        {"--shard", "I/N", "Render share I, from 1, of N; a run without it joins them",
         [&](Words words) { request.shard = parse_shard(words[0]); }},
        {"--restart", "", "Discard what an interrupted run left", [&](Words) { request.restart = true; }},
        {"-o,--output", "OUT",
         "An .mp4 or .mov file, NAME.png for NAME-00000.png and so on, or a .toml file to save the film in",
         [&](Words words) { request.output = words[0]; }, true},
    };
}

}  // namespace

Command video_command() {
    const auto arguments = std::make_shared<VideoArguments>();
    Command command{"video", "Render a film, a tour, a dive from home or a moving Julia set", {}, [arguments] {
                        make_video(*arguments);
                    }};
    add_film_options(command, arguments->film);
    std::ranges::move(video_options(*arguments), std::back_inserter(command.options));
    add_engine_options(command, arguments->engine);
    return command;
}

}  // namespace hadal
