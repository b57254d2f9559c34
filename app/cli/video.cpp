#include <fmt/core.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/scene_options.hpp"
#include "app/features/library/bookmark_store.hpp"
#include "app/platform/held_interrupts.hpp"
#include "app/platform/log.hpp"
#include "app/platform/user_folders.hpp"
#include "app/video/video_export.hpp"
#include "app/video/work_folder.hpp"
#include "render/io/files.hpp"
#include "render/io/text.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

struct VideoArguments {
    SceneOptions scene;
    std::optional<Size> size;
    VideoRequest order;
    std::optional<Decimal> radius;
    std::vector<std::string> places;
    bool loop = false;
    EngineOptions engine;
};

int parse_count(std::string_view text, int most) { return static_cast<int>(parse_whole(text, 1, most)); }

Shard parse_shard(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string_view::npos) throw InputError(in_quotes(text) + " is not a share such as 1/4");
    const int count = parse_count(text.substr(slash + 1), max_shards);
    return {parse_count(text.substr(0, slash), count), count};
}

// Bare coordinates are a place in `formula`.
Scene open_place(const std::string& name, const Formula& formula) {
    if (std::error_code fault; std::filesystem::is_regular_file(file_and_entry(name).first, fault)) {
        SceneFile file = open_scene_file(name);
        if (file.place) file.scene.formula = without_seed(formula);
        return file.scene;
    }
    BookmarkStore store(user_folders().data / "bookmarks");
    store.refresh();
    BookmarkList found = store.list();
    std::erase_if(found, [&](const auto& bookmark) { return !same_name(bookmark->name, name); });
    if (found.empty()) throw InputError("no file or bookmark is called " + in_quotes(name));
    if (found.size() > 1) throw InputError(fmt::format("{} bookmarks are called {}", found.size(), in_quotes(name)));
    return found.front()->scene;
}

SeedTour tour_of(const VideoArguments& arguments, const Formula& formula) {
    SeedTour tour{{}, arguments.loop};
    for (const std::string& name : arguments.places) {
        const Scene place = open_place(name, formula);
        if (without_seed(place.formula) != without_seed(formula)) {
            throw InputError(in_quotes(name) + " has another formula than the video, which FILE or --formula gives");
        }
        tour.stops.push_back(seed_of(place));
    }
    return tour;
}

VideoRequest order_of(const VideoArguments& arguments) {
    if (arguments.radius && !arguments.places.empty()) throw InputError("choose between --circle and --through");
    if (arguments.loop && arguments.places.empty()) throw InputError("--loop needs --through");
    VideoRequest order = arguments.order;
    Video& video = order.video;
    video.scene = scene_of(arguments.scene);
    video.size = arguments.size.value_or(default_size);
    if (arguments.radius) video.motion = SeedCircle{seed_of(video.scene), *arguments.radius};
    if (!arguments.places.empty()) video.motion = tour_of(arguments, video.scene.formula);
    if (video.motion) video.scene = julia_scene(video.scene);
    validate(order);
    return order;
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

void make_video(const VideoArguments& arguments) {
    const double start = steady_seconds();
    VideoRequest order = order_of(arguments);
    const HeldInterrupts interrupts;
    const OpenBackend opened = open_backend(arguments.engine);
    Engine engine(*opened.backend, arguments.engine.precision);
    VideoExport video_export(engine, std::move(order));
    const VideoReport report = wait_for(video_export);
    log_line(fmt::format("{} frames rendered, {} kept from earlier runs; {:.2f} s rendering, {:.2f} s in all",
                         report.rendered, report.kept, report.rendering_seconds, steady_seconds() - start));
}

std::vector<Option> video_options(VideoArguments& arguments) {
    VideoRequest& order = arguments.order;
    Video& video = order.video;
    return {
        {"--seconds", "S", "The video's length; 30 by default",
         [&](Words words) { video.seconds = parse_real(words[0]); }},
        {"--fps", "N", "Frames a second; 60 by default",
         [&](Words words) { video.fps = parse_count(words[0], max_fps); }},
        {"--turn", "DEGREES", "How far the picture turns on the way",
         [&](Words words) { video.turn = parse_real(words[0]); }},
        {"--samples", "N", "Samples a pixel: 1 by default in a dive, 16 for a moving seed",
         [&](Words words) { video.samples = parse_count(words[0], max_samples); }},
        {"--circle", "RADIUS", "No dive: the Julia seed goes round the scene's",
         [&](Words words) { arguments.radius = Decimal::parse(words[0]); }},
        {.names = "--through",
         .values = "PLACE",
         .help = "No dive: the Julia seed passes this bookmark or file; give two or more",
         .take = [&](Words words) { arguments.places.assign(words.begin(), words.end()); },
         .repeats = true},
        {"--loop", "", "The seed returns to the first place", [&](Words) { arguments.loop = true; }},
        {"--shard", "I/N", "Render share I, from 1, of N; a run without it joins them",
         [&](Words words) { order.shard = parse_shard(words[0]); }},
        {"--restart", "", "Discard what an interrupted run left", [&](Words) { order.restart = true; }},
        {"-o,--output", "OUT", "An .mp4 file, or NAME.png for NAME-00000.png and so on",
         [&](Words words) { order.output = words[0]; }, true},
    };
}

}  // namespace

Command video_command() {
    const auto arguments = std::make_shared<VideoArguments>();
    Command command{
        "video", "Render a dive from home, or a moving Julia set", {}, [arguments] { make_video(*arguments); }};
    add_scene_options(command, arguments->scene);
    add_size_option(command, arguments->size);
    std::ranges::move(video_options(*arguments), std::back_inserter(command.options));
    add_engine_options(command, arguments->engine);
    return command;
}

}  // namespace hadal
