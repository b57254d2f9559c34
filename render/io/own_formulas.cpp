#include "render/io/own_formulas.hpp"

#include <fmt/format.h>

#include "render/io/input_file.hpp"
#include "render/io/lines.hpp"
#include "render/io/own_folder.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/toml_reader.hpp"

namespace hadal {
namespace {

std::string free_formula_name(const std::vector<OwnFormula>& taken, const std::string& wanted) {
    return free_name(wanted, [&](std::string_view name) {
        return find_named(taken, name) != nullptr || find_named(formula_library(), name) != nullptr ||
               find_named(families, name) != nullptr;
    });
}

OwnFormula read_own_formula(const std::filesystem::path& path) {
    OwnFormula own{{path.stem().string(), {}}, path};
    read_toml(read_text(open_input(path).get()), [&](const TomlValue& top) {
        own.scene = read_scene(top).scene;
        if (const auto listing = top.find("listing")) own.name = listing->at("name").text();
    });
    if (!own.scene.formula.typed) throw InputError("it has no formula text");
    return own;
}

}  // namespace

OwnFormulas read_own_formulas(const std::filesystem::path& folder) {
    OwnFormulas list;
    list.faults = read_own_files(folder, [&](const std::filesystem::path& path) {
        OwnFormula own = with_context(path.string(), [&] { return read_own_formula(path); });
        own.name = free_formula_name(list.formulas, own.name);
        list.formulas.push_back(std::move(own));
    });
    return list;
}

OwnFormula save_own_formula(const std::filesystem::path& folder, const std::string& name, Scene scene) {
    if (same_name(name, "")) throw InputError("give the formula a name");
    if (!scene.formula.typed) throw InputError("type a formula first");
    scene.view = library_home(scene.formula);
    forget_automatic(scene);
    const std::string given = free_formula_name(read_own_formulas(folder).formulas, std::string(trimmed(name)));
    const std::string text = fmt::format("{}\n[listing]\nname = {}\n", scene_to_toml(scene), toml_string(given));
    return {{given, std::move(scene)}, write_own_file(folder, given, "formula", text)};
}

}  // namespace hadal
