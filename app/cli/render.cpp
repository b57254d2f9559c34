#include <unistd.h>

#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "app/cli/held_interrupts.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/scene_options.hpp"
#include "render/engine/engine.hpp"
#include "render/io/export.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

struct RenderArguments {
    SceneOptions scene;
    std::optional<Size> size;
    std::filesystem::path output;
    int samples = default_samples;
    EngineOptions engine;
};

Scene wait_for(RenderTicket& ticket, const HeldInterrupts& interrupts) {
    ProgressBar bar(stderr, isatty(STDERR_FILENO) != 0);
    const auto start = std::chrono::steady_clock::now();
    while (ticket.result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (interrupts.arrived()) ticket.cancel = true;
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        bar.show({elapsed.count(), ticket.fraction, ticket.orbit_steps});
    }
    return ticket.result.get();
}

void render_to_file(const RenderArguments& arguments) {
    const Scene scene = scene_of(arguments.scene);
    const Size size = arguments.size.value_or(default_size);
    const HeldInterrupts interrupts;
    Export file(arguments.output, size);
    const OpenBackend opened = open_backend(arguments.engine.backend);
    Engine engine(*opened.backend, arguments.engine.precision);
    const auto ticket = engine.submit({.scene = scene,
                                       .size = size,
                                       .output = file.output(),
                                       .deliver = [&](const Band& band) { file.write(band); },
                                       .samples = arguments.samples});
    file.finish(wait_for(*ticket, interrupts));
}

}  // namespace

Command render_command() {
    const auto arguments = std::make_shared<RenderArguments>();
    Command command{"render", "Render to a file, with no display", {}, [arguments] { render_to_file(*arguments); }};
    add_scene_options(command, arguments->scene);
    add_size_option(command, arguments->size);
    command.options.push_back(
        {"--samples", "N", "The most samples that a pixel gets; 1 turns anti-aliasing off",
         [arguments](Words words) { arguments->samples = static_cast<int>(parse_whole(words[0], 1, max_samples)); }});
    command.options.push_back({"-o,--output", "OUT", "A .png, .jpg, .bmp, .ppm, .pgm, .npy or .toml file",
                               [arguments](Words words) { arguments->output = words[0]; }, true});
    add_engine_options(command, arguments->engine);
    return command;
}

}  // namespace hadal
