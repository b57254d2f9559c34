#include <fmt/ranges.h>

#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/scene_options.hpp"
#include "app/platform/held_interrupts.hpp"
#include "app/platform/log.hpp"
#include "app/ui/wording.hpp"
#include "render/io/file_render.hpp"
#include "render/io/formats.hpp"
#include "render/io/text.hpp"
#include "render/jobs/engine.hpp"

namespace hadal {
namespace {

struct RenderArguments {
    SceneOptions scene;
    std::optional<Size> size;
    std::filesystem::path output;
    int samples = default_samples;
    int depth = 0;
    std::optional<Quantity> quantity;
    EngineOptions engine;
};

void wait_for(FileRender& render) {
    const auto ends_within = [&](std::chrono::milliseconds moment) {
        if (interrupted()) render.cancel();
        return render.ended(moment);
    };
    show_progress(ends_within, [&] { return WorkDone{render.fraction(), render.orbit_steps()}; });
    render.finish();
}

void render_to_file(const RenderArguments& arguments) {
    const Scene scene = scene_of(arguments.scene);
    const Size size = arguments.size.value_or(default_size);
    const HeldInterrupts interrupts;
    auto file = std::make_unique<Export>(arguments.output, size, arguments.depth);
    file->check(scene);
    if (arguments.quantity && file->output() != Output::counts) throw InputError("--channel is for a .npy file");
    const OpenBackend opened = open_backend(arguments.engine);
    Engine engine(*opened.backend, arguments.engine.precision);
    FileRender render(engine, std::move(file),
                      {.scene = scene,
                       .size = size,
                       .samples = arguments.samples,
                       .quantity = arguments.quantity.value_or(Quantity::smooth_count)});
    wait_for(render);
    if (render.undecided() > 0) {
        log_line(
            fmt::format("{} of the picture is undecided, and drawn as inside: it may escape under a far higher limit",
                        percent_text(render.undecided())));
    }
}

int parse_depth(std::string_view text) {
    const std::vector<std::string> names = depth_names(formats_with_depths());
    std::vector<Named<int>> depths;
    depths.reserve(names.size());
    for (const std::string& name : names) depths.push_back({name, std::stoi(name)});
    return named(depths, text, "depth").value;
}

}  // namespace

Command render_command() {
    const auto arguments = std::make_shared<RenderArguments>();
    Command command{"render", "Render to a file, with no display", {}, [arguments] { render_to_file(*arguments); }};
    add_scene_options(command, arguments->scene);
    add_size_option(command, arguments->size);
    command.options.push_back(
        {"--samples", "N", "The most samples that a pixel gets: 32 by default, and 1 turns anti-aliasing off",
         [arguments](Words words) { arguments->samples = static_cast<int>(parse_whole(words[0], 1, max_samples)); }});
    command.options.push_back(
        {"--depth", fmt::format("{}", fmt::join(depth_names(formats_with_depths()), "|")),
         fmt::format("Bits a channel, for a {} file", listed_endings(formats_with_depths(), " or ")),
         [arguments](Words words) { arguments->depth = parse_depth(words[0]); }});
    command.options.push_back(
        {"--channel", "smooth|count|distance",
         "What a .npy file holds: the smooth count, the steps taken, or the distance to the set in pixels",
         [arguments](Words words) {
             constexpr std::array<Named<Quantity>, 3> channels{{{"smooth", Quantity::smooth_count},
                                                                {"count", Quantity::whole_count},
                                                                {"distance", Quantity::distance}}};
             arguments->quantity = named(channels, words[0], "channel").value;
         }});
    command.options.push_back({"-o,--output", "OUT", fmt::format("A {} file", listed_endings(saved_formats(), " or ")),
                               [arguments](Words words) { arguments->output = words[0]; }, true});
    add_engine_options(command, arguments->engine);
    return command;
}

}  // namespace hadal
