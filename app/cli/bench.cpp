#include "app/bench/report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "render/io/text.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

struct BenchArguments {
    std::vector<std::string> scenes;
    bool gallery = false;
    std::optional<Size> size;
    std::optional<std::filesystem::path> json;
    std::optional<std::string> only;
    std::optional<std::string> latency;
    std::optional<std::string> dive;
    std::optional<std::filesystem::path> preview;
    DiveSpan span;
    EngineOptions engine;
};

std::string run_chosen(const BenchArguments& arguments) {
    std::vector<BenchScene> scenes = arguments.gallery ? gallery_bench_scenes() : load_bench_scenes(arguments.scenes);
    const Size size = arguments.size.value_or(default_size);
    if (arguments.preview) return report_preview(*arguments.preview, size, arguments.engine, print_result);
    if (arguments.dive) {
        return report_dive(named(scenes, *arguments.dive, "scene"), arguments.span, size, arguments.engine,
                           print_result);
    }
    if (arguments.latency) {
        return report_latency(named(scenes, *arguments.latency, "scene"), size, arguments.engine, print_result);
    }
    if (arguments.only) scenes = {named(scenes, *arguments.only, "scene")};
    return report_renders(scenes, size, arguments.engine, print_result);
}

void run_bench(const BenchArguments& arguments) {
    const std::array kinds{arguments.only.has_value(), arguments.latency.has_value(), arguments.dive.has_value(),
                           arguments.preview.has_value()};
    if (std::ranges::count(kinds, true) > 1)
        throw InputError("give only one of --only, --latency, --dive and --preview");
    if ((arguments.span.from || arguments.span.to) && !arguments.dive) {
        throw InputError("--dive-from and --dive-to need --dive");
    }
    if (arguments.gallery && !arguments.scenes.empty()) throw InputError("give either files or --gallery");
    if (arguments.json) require_writable(*arguments.json);
    const std::string json = run_chosen(arguments);
    if (arguments.json) save_text(*arguments.json, json);
}

}  // namespace

Command bench_command() {
    const auto arguments = std::make_shared<BenchArguments>();
    const auto into = [](auto& value) { return [&value](Words words) { value = words[0]; }; };
    const auto zoom_into = [](std::optional<WideDouble>& zoom) {
        return [&zoom](Words words) { zoom = Decimal::parse(words[0]).wide(); };
    };
    Command command{"bench", "Time the benchmark's scenes", {}, [arguments] { run_bench(*arguments); }};
    command.options = {
        {"SCENES", "FILE", "Scene files or JSON lists of scenes, in place of the built-in ones",
         [arguments](Words words) { arguments->scenes.assign(words.begin(), words.end()); }, false, true},
        {"--gallery", "", "The gallery's places, in place of the built-in scenes",
         [arguments](Words) { arguments->gallery = true; }},
        {"--json", "OUT", "Also write the figures to this file", into(arguments->json)},
        {"--only", "NAME", "Time just this scene", into(arguments->only)},
        {"--latency", "NAME", "Open the window at this scene and time its frames while zooming",
         into(arguments->latency)},
        {"--dive", "NAME", "Open the window and time a zoom from home to this scene", into(arguments->dive)},
        {"--dive-from", "ZOOM", "Start the dive at this zoom", zoom_into(arguments->span.from)},
        {"--dive-to", "ZOOM", "End the dive at this zoom", zoom_into(arguments->span.to)},
        {"--preview", "FILM", "Open the window and time its frames while this film plays", into(arguments->preview)},
    };
    add_size_option(command, arguments->size);
    add_engine_options(command, arguments->engine);
    return command;
}

}  // namespace hadal
