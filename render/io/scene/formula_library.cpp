#include "render/io/scene/formula_library.hpp"

#include "embedded/formulas.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/toml_reader.hpp"

namespace hadal {

const std::vector<LibraryFormula>& formula_library() {
    static const std::vector<LibraryFormula> library = [] {
        std::vector<LibraryFormula> list;
        read_toml(embedded::formulas(), [&](const TomlValue& top) {
            for (const TomlValue& entry : top.at("formulas").list(1, SIZE_MAX)) {
                entry.allow_keys({"name", "scene"});
                list.push_back({entry.at("name").text(), read_scene(entry.at("scene")).scene});
            }
        });
        return list;
    }();
    return library;
}

const LibraryFormula* find_in_library(const Formula& formula) {
    if (!formula.typed) return nullptr;
    for (const LibraryFormula& entry : formula_library()) {
        const Formula& known = entry.scene.formula;
        const bool same_text = known.typed && known.typed->text() == formula.typed->text();
        if (same_text && known.julia.has_value() == formula.julia.has_value()) return &entry;
    }
    return nullptr;
}

View library_home(const Formula& formula) {
    const LibraryFormula* entry = find_in_library(formula);
    return entry != nullptr ? entry->scene.view : home_view(formula);
}

}  // namespace hadal
