#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/scene_options.hpp"
#include "render/deep/minibrot_finder.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/system/task.hpp"

namespace hadal {
namespace {

FoundMinibrot find_with_progress(const Scene& scene) {
    BuildControl control;
    Task<FoundMinibrot> search([&](const std::stop_token& stop) {
        control.stop = stop;
        return find_minibrot(scene.view, scene.formula, control);
    });
    show_progress([&](auto moment) { return search.ended(moment); },
                  [&] { return WorkDone{0, static_cast<double>(control.steps.load()), "searching"}; });
    return search.get();
}

double parse_way(const std::string& word) {
    const double share = Decimal::parse(word).to_double();
    if (share < 0 || share > 1) throw InputError("must be from 0 to 1");
    return share;
}

std::string found_scene(Scene scene, const FoundMinibrot& minibrot, MinibrotApproach approach) {
    scene.view = view_of(minibrot, scene.view, approach);
    scene.iterations = {};  // a limit that suited the start is too low for the minibrot
    forget_automatic(scene);
    validate(scene);
    // These keys are at the top level, so they go before the first table.
    std::string text = scene_to_toml(scene);
    const std::string keys = fmt::format("period = {}\nsize = \"{}\"\n", minibrot.period, size_text(minibrot));
    return text.insert(text.find('\n', text.find("format = ")) + 1, keys);
}

}  // namespace

Command find_command() {
    struct Arguments {
        SceneOptions scene;
        EngineOptions engine;
        double way = 1;
    };
    const auto arguments = std::make_shared<Arguments>();
    Command command{"find", "Print the nearest minibrot as a scene, with its period and size", {}, {}};
    command.options.push_back({"--way", "SHARE",
                               "Stops at this share of the depth from where the shapes begin to double, such as 0.5",
                               [&way = arguments->way](Words words) { way = parse_way(words[0]); }});
    add_scene_options(command, arguments->scene);
    add_engine_options(command, arguments->engine);
    command.run = [arguments] {
        const Scene scene = scene_of(arguments->scene);
        require_demanded_device(arguments->engine);
        const MinibrotApproach approach{arguments->way, !arguments->scene.rotation};
        print_result(found_scene(scene, find_with_progress(scene), approach));
    };
    return command;
}

}  // namespace hadal
