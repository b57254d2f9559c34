#include <fmt/core.h>

#include "app/bench/report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/common_options.hpp"
#include "render/io/output_file.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

struct BenchArguments {
    std::optional<std::filesystem::path> scenes;
    std::optional<Size> size;
    std::optional<std::filesystem::path> json;
    std::optional<std::string> only;
    std::optional<std::string> latency;
    EngineOptions engine;
};

void run_bench(const BenchArguments& arguments) {
    std::vector<BenchScene> scenes = load_bench_scenes(arguments.scenes);
    if (arguments.only) scenes = {named(scenes, *arguments.only, "scene")};
    const Size size = arguments.size.value_or(default_size);
    std::optional<OutputFile> file;
    if (arguments.json) file.emplace(*arguments.json);

    const std::string json = arguments.latency ? report_latency(named(scenes, *arguments.latency, "scene"), size,
                                                                arguments.engine, print_result)
                                               : report_renders(scenes, size, arguments.engine, print_result);
    if (file) {
        file->write(json);
        file->commit();
    }
}

}  // namespace

Command bench_command() {
    const auto arguments = std::make_shared<BenchArguments>();
    const auto into = [](auto& value) { return [&value](Words words) { value = words[0]; }; };
    Command command{"bench", "Time the benchmark's scenes", {}, [arguments] { run_bench(*arguments); }};
    command.options = {
        {"SCENES", "FILE", "A JSON list of scenes, in place of the built-in ones", into(arguments->scenes)},
        {"--json", "OUT", "Also write the figures to this file", into(arguments->json)},
        {"--only", "NAME", "Time just this scene", into(arguments->only)},
        {"--latency", "NAME", "Open the window at this scene and time its frames while zooming",
         into(arguments->latency)},
    };
    add_size_option(command, arguments->size);
    add_engine_options(command, arguments->engine);
    return command;
}

}  // namespace hadal
