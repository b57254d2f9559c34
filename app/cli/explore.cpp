#include <utility>

#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "app/cli/scene_options.hpp"
#include "app/window/explorer.hpp"
#include "render/io/files.hpp"
#include "render/io/film/film_file.hpp"

namespace hadal {

Command explore_command() {
    struct Arguments {
        SceneOptions scene;
        ExplorerOptions explorer;
    };
    const auto arguments = std::make_shared<Arguments>();
    const auto run = [arguments] {
        if (auto& file = arguments->scene.file; file && (open_film(*file) || entries_to_choose(*file)))
            arguments->explorer.file_to_open = *std::exchange(file, std::nullopt);
        arguments->explorer.scene = scene_of(arguments->scene, &arguments->explorer.notice);
        const SceneOptions& given = arguments->scene;
        arguments->explorer.starts_at_home = !given.file && !given.center && !given.zoom;
        run_explorer(arguments->explorer);
    };
    Command command{"hadal", "Hadal, a real-time fractal explorer. With no subcommand it opens its window.", {}, run};
    add_scene_options(command, arguments->scene);
    arguments->explorer.restore = SessionRestore::last_view;
    for (auto& option : command.options) {
        option.take = [arguments, take = option.take](Words words) {
            arguments->explorer.restore = SessionRestore::settings;
            take(words);
        };
    }
    add_size_option(command, arguments->explorer.size);
    command.options.push_back({"--screenshot-dir", "DIR",
                               "Where screenshots, posters and videos go; by default the Pictures folder",
                               [arguments](Words words) { arguments->explorer.screenshot_dir = words[0]; }});
    add_engine_options(command, arguments->explorer.engine);
    command.options.push_back({"--after-failure", "CAUSE",
                               "Go on with the CPU and tell why; Hadal passes it when it has to start again",
                               [arguments](Words words) { arguments->explorer.device_failure = words[0]; }});
    return command;
}

}  // namespace hadal
