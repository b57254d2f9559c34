#include "app/bench/scenes.hpp"

#include <nlohmann/json.hpp>

#include "embedded/bench_scenes.hpp"
#include "render/io/files.hpp"
#include "render/io/formats.hpp"
#include "render/io/input_file.hpp"
#include "render/io/scene/formula_table.hpp"
#include "render/io/scene/gallery.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

std::string text_at(const nlohmann::json& entry, const char* key) {
    if (!entry.contains(key)) throw InputError(std::string("a scene has no '") + key + "'");
    const nlohmann::json& value = entry[key];
    if (value.is_structured()) throw InputError(std::string("'") + key + "' should be text or a number");
    // The parser has rounded a bare number to a double by now, which a deep place would not survive.
    if (value.is_number_float() && (key == std::string_view("re") || key == std::string_view("im"))) {
        throw InputError(std::string("write '") + key + "' in quotes, so that it keeps all its digits");
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

BenchScene scene_from(const nlohmann::json& entry) {
    BenchScene result{text_at(entry, "name"), default_scene()};
    with_context(in_quotes(result.name), [&] {
        Scene& scene = result.scene;
        if (entry.contains("formula"))
            set_typed(scene.formula, typed_formula_from(text_at(entry, "formula"), Language::hadal));
        scene.view.center = {Decimal::parse(text_at(entry, "re")), Decimal::parse(text_at(entry, "im"))};
        scene.view.zoom = Decimal::parse(text_at(entry, "zoom")).wide();
        scene.iterations = {false, static_cast<uint64_t>(parse_whole(text_at(entry, "iterations"), 1, max_iterations))};
        validate(scene);
    });
    return result;
}

std::vector<BenchScene> scenes_from(std::string_view text) {
    try {
        const nlohmann::json list = nlohmann::json::parse(text);
        if (!list.is_array() || list.empty()) throw InputError("expected a list of scenes");
        std::vector<BenchScene> scenes;
        for (const nlohmann::json& entry : list) scenes.push_back(scene_from(entry));
        return scenes;
    } catch (const nlohmann::json::exception& error) {
        throw InputError(error.what());
    }
}

std::vector<BenchScene> scenes_in(const std::filesystem::path& path) {
    const std::string ending = file_and_entry(path).first.extension().string();
    if (find_format(opened_formats({Holds::scene, Holds::picture}), ending) != nullptr || has_entries(path))
        return {{path.stem().string(), open_scene(path)}};
    return with_context(path.string(), [&] { return scenes_from(read_text(open_input(path).get())); });
}

}  // namespace

std::vector<BenchScene> load_bench_scenes(std::span<const std::string> paths) {
    if (paths.empty()) return scenes_from(embedded::bench_scenes());
    std::vector<BenchScene> scenes;
    for (const std::string& path : paths) std::ranges::move(scenes_in(path), std::back_inserter(scenes));
    return scenes;
}

std::vector<BenchScene> gallery_bench_scenes() {
    std::vector<BenchScene> scenes;
    for (const GalleryPlace& place : gallery_places()) scenes.push_back({place.name, place.scene});
    return scenes;
}

}  // namespace hadal
