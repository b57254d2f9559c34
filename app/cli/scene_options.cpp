#include "app/cli/scene_options.hpp"

#include <fmt/format.h>

#include "app/platform/log.hpp"
#include "app/platform/user_folders.hpp"
#include "render/io/colouring/colouring_library.hpp"
#include "render/io/files.hpp"
#include "render/io/formats.hpp"
#include "render/io/lines.hpp"
#include "render/io/own_formulas.hpp"
#include "render/io/own_palettes.hpp"
#include "render/io/palette/palette_formats.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/scene/formula_library.hpp"
#include "render/io/scene/formula_table.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/own_looks.hpp"
#include "render/io/text.hpp"
#include "render/scene/layers.hpp"
#include "render/scene/scene_numbers.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

std::string family_names() {
    std::vector<std::string> names;
    names.reserve(families.size());
    for (const Family& family : families) names.emplace_back(family.name);
    return listed(names, ", ");
}

Point parse_point(Words words) { return {Decimal::parse(words[0]), Decimal::parse(words[1])}; }

Iterations parse_iterations(std::string_view text) {
    if (same_name(text, "auto")) return {};
    return {.automatic = false, .limit = static_cast<uint64_t>(parse_number(text, scene_number("iterations.limit")))};
}

// Returns the line that it writes to standard error, if any.
std::string report_left_out(SceneFile file, bool gradient_chosen) {
    if (!gradient_chosen && file.palettes.size() > 1) {
        file.left_out.push_back(
            fmt::format("{} more gradients (choose with --palette FILE#NAME)", file.palettes.size() - 1));
    }
    std::string line = left_out_line(file);
    if (!line.empty()) log_line(line);
    return line;
}

// `choice` is a gradient's name, or else its number from 1.
const Palette& chosen_gradient(const std::vector<Palette>& palettes, const std::string& choice) {
    if (find_named(palettes, choice) == nullptr && choice.find_first_not_of("0123456789") == std::string::npos) {
        return palettes[static_cast<size_t>(parse_whole(choice, 1, std::ssize(palettes)) - 1)];
    }
    return named(palettes, choice, "gradient");
}

Palette palette_in(const std::filesystem::path& path, const std::optional<std::string>& choice = {}) {
    SceneFile file = open_palette_file(path);
    Palette palette = choice ? chosen_gradient(file.palettes, *choice) : file.palettes.front();
    if (make_opaque(palette)) file.left_out.emplace_back(transparency_left_out);
    report_left_out(file, choice.has_value());
    return palette;
}

// A word with a dot or a slash is a file, unless there is none and one of the user's palettes has that name.
Palette find_palette(const std::string& word) {
    const bool like_path = word.find_first_of("./") != std::string::npos;
    std::error_code fault;
    if (like_path && (std::filesystem::exists(word, fault) || has_entries(word))) return palette_in(word);
    for (size_t at = word.find('#'); like_path && at != std::string::npos; at = word.find('#', at + 1)) {
        const std::string path = word.substr(0, at);
        if (std::filesystem::is_regular_file(path, fault)) return palette_in(path, word.substr(at + 1));
    }
    const PaletteLibrary library = read_palette_library(palette_folder(user_folders().data));
    if (const Palette* found = find_named(library.palettes, word)) return *found;
    if (looks_like_hex_colors(word)) return scene_from_text(word).palettes.at(0);
    if (like_path) return palette_in(word);
    for (const std::string& text : library.faults) log_line("Palette left out: " + text);
    return named(library.palettes, word, "palette");
}

Look find_look(const std::string& name) {
    if (const Look* builtin = find_named(builtin_looks(), name)) return *builtin;
    const LookLibrary library = read_look_library(look_folder(user_folders().data));
    if (find_named(library.looks, name) == nullptr) {
        for (const std::string& text : library.faults) log_line("Look left out: " + text);
    }
    return named(library.looks, name, "Look");
}

// Of FILE or FILE#ENTRY, in a format with entries.
std::optional<TypedFormula> formula_in_file(const std::string& word) {
    if (!has_entries(word)) return std::nullopt;
    const SceneFile file = open_scene_file(word);
    const Formula& formula = file.scene.formula;
    if (!formula.typed) throw InputError(in_quotes(word) + " has no formula of its own");
    report_left_out(file, true);
    return formula.typed;
}

// Words with no operator, of which none is z or a product such as "cz". The language would read them as parameters.
bool is_meant_as_name(std::string_view text) {
    const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    const auto in_name = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::isspace(letter) != 0 || letter == '-' || letter == '_' ||
               letter == '\'';
    };
    if (!std::ranges::all_of(text, in_name)) return false;
    for (const auto* at = text.begin(); at != text.end();) {
        const auto* end = std::find_if_not(at, text.end(), is_letter);
        const std::string_view word(at, end);
        if (word.find_first_not_of("zciZCI") == std::string::npos && word.find_first_of("zZ") != std::string::npos)
            return false;
        at = std::find_if(end, text.end(), is_letter);
    }
    return true;
}

// In the library, or among the user's own.
std::optional<Scene> listed_formula(const std::string& name) {
    if (const LibraryFormula* entry = find_named(formula_library(), name)) return entry->scene;
    const OwnFormulas own = read_own_formulas(formula_folder(user_folders().data));
    if (const OwnFormula* entry = find_named(own.formulas, name)) return entry->scene;
    if (is_meant_as_name(name)) {
        for (const std::string& fault : own.faults) log_line("Formula left out: " + fault);
    }
    return std::nullopt;
}

void choose_formula(SceneOptions& options, const std::string& word) {
    options.family.reset();
    options.from_library.reset();
    options.typed = formula_in_file(word);
    if (options.typed) return;
    if (const Family* family = find_named(families, word)) {
        options.family = *family;
    } else if (const std::optional<Scene> listed = listed_formula(word)) {
        options.typed = listed->formula.typed;
        options.from_library = listed;
    } else if (is_meant_as_name(word)) {
        throw InputError(
            fmt::format("unknown formula {}; give {}, a name from the library, such as newton, or text in z",
                        in_quotes(word), family_names()));
    } else {
        options.typed = typed_formula_from(word, Language::hadal);
    }
}

// A text has a statement that gives its result, so a few words without one are meant as a name.
Layer colouring_layer(const std::string& word) {
    const std::string lower = lower_case(word);
    const auto has = [&](const char* statement) { return lower.find(statement) != std::string::npos; };
    if (word.find_first_of("=(\n") == std::string::npos && !has("value") && !has("turns") && !has("entry"))
        return named(colouring_library(), word, "colouring");
    return new_layer(typed_colouring_from(word));
}

void add_parameter(SceneOptions& options, std::string_view word) {
    const size_t equals = word.find('=');
    if (equals == std::string_view::npos) throw InputError(in_quotes(word) + " is not of the form NAME=VALUE");
    const std::string name(trimmed(word.substr(0, equals)));
    const std::string value(trimmed(word.substr(equals + 1)));
    // Hadal's own language may have a number called fn1.
    if (lower_case(name).starts_with("fn") && value.size() > 2 &&
        std::isalpha(static_cast<unsigned char>(value[0])) != 0) {
        options.functions.push_back({name, value});
    } else {
        options.parameters.push_back({name, parse_complex(value)});
    }
}

bool has_parameter(const Layer& layer, std::string_view name) {
    return layer.typed && find_named(layer.typed->parameters(), name) != nullptr;
}

// Those of `--param` that are not for a `--colouring` alone.
std::vector<Parameter> formula_parameters(const SceneOptions& options, const Formula& formula) {
    std::vector<Parameter> parameters = options.parameters;
    std::erase_if(parameters, [&](const Parameter& given) {
        return (!formula.typed || find_named(formula.typed->parameters(), given.name) == nullptr) &&
               std::ranges::any_of(options.colourings,
                                   [&](const Layer& layer) { return has_parameter(layer, given.name); });
    });
    return parameters;
}

void add_colourings(const SceneOptions& options, Look& look) {
    for (Layer layer : options.colourings) {
        for (const auto& [name, value] : options.parameters) {
            if (layer.typed && has_parameter(layer, name)) layer.typed->set_parameter(name, value);
        }
        look.layers.push_back(std::move(layer));
    }
}

void override_formula(const SceneOptions& options, Formula& formula) {
    if (options.family) formula = {{step_of(*options.family, formula.steps.front().power)}, formula.julia};
    if (options.typed) set_typed(formula, *options.typed);
    if (formula.typed && options.power)
        throw InputError("--power is for the built-in formulas; a typed one has its own");
    const std::vector<Parameter> parameters = formula_parameters(options, formula);
    if (!formula.typed && !(parameters.empty() && options.functions.empty()))
        throw InputError("--param is for a typed formula, or a --colouring that has this parameter");
    for (const auto& [name, function] : options.functions) formula.typed->set_function(name, function);
    for (const auto& [name, value] : parameters) formula.typed->set_parameter(name, value);
    for (Step& step : formula.steps) step.power = options.power.value_or(step.power);
    if (options.from_library && options.from_library->formula.julia)
        formula.julia = options.from_library->formula.julia;
    if (options.julia) formula.julia = options.julia;
}

// The file's Look if it has one, or else the library formula's, with the palette of a file that holds nothing else.
Look first_look(const SceneOptions& options, const SceneFile& file) {
    if (!options.from_library) return file.scene.look;
    Look look = options.from_library->look;
    if (!file.palettes.empty()) {
        look.palette = file.scene.look.palette;
    } else if (file.has_palette || file.scene.look != default_scene().look) {
        look = file.scene.look;
    }
    return look;
}

void override_view(const SceneOptions& options, View& view) {
    view.center = options.center.value_or(view.center);
    view.zoom = options.zoom.value_or(view.zoom);
    view.rotation = options.rotation.value_or(view.rotation);
    view.stretch = options.stretch.value_or(view.stretch);
    view.mirror = options.mirror || view.mirror;
}

}  // namespace

void add_scene_options(Command& command, SceneOptions& options) {
    const auto add = [&](const char* name, const char* values, std::string help, std::function<void(Words)> take) {
        command.options.push_back({name, values, std::move(help), std::move(take)});
    };
    add("FILE", "FILE",
        fmt::format("A scene ({}), an image with one inside, FILE.par#ENTRY, coordinates, or a palette",
                    listed_endings(scene_text_formats(), ", ")),
        [&](Words words) { options.file = words[0]; });
    add("--formula", "NAME|TEXT|FILE",
        family_names() + " or a library formula such as newton; or text such as 'z^3 + c*sin(z)'; or FILE.frm#ENTRY",
        [&](Words words) { choose_formula(options, words[0]); });
    add("--param", "NAME=VALUE",
        "A typed formula's or colouring's parameter, such as a=0.5+0.2i or fn1=cos; may be repeated", [&](Words words) {
            for (const std::string& word : words) add_parameter(options, word);
        });
    command.options.back().repeats = true;
    static constexpr SceneNumber power = scene_number("formula.power");
    add("--power", "N", fmt::format("From {} to {}", power.least, power.most),
        [&](Words words) { options.power = static_cast<int>(parse_number(words[0], power)); });
    add("--julia", "RE IM", "The Julia set with this seed", [&](Words words) { options.julia = parse_point(words); });
    add("--center", "RE IM", "Decimals of any length", [&](Words words) { options.center = parse_point(words); });
    add("--zoom", "Z", "The view is 4 / Z high", [&](Words words) { options.zoom = Decimal::parse(words[0]).wide(); });
    add("--rotate", "DEGREES", "Turns the view anticlockwise over the plane",
        [&](Words words) { options.rotation = parse_real(words[0]); });
    add("--stretch", "FACTOR ANGLE", "Shows more of the plane along ANGLE, and less across it",
        [&](Words words) { options.stretch = Stretch{parse_real(words[0]), parse_real(words[1])}; });
    add("--mirror", "", "The imaginary axis points down", [&](Words) { options.mirror = true; });
    add("--iterations", "N|auto", "The iteration limit",
        [&](Words words) { options.iterations = parse_iterations(words[0]); });
    add("--look", "NAME", "A named Look, or one of your own: a palette and its layers",
        [&](Words words) { options.look = find_look(words[0]); });
    add("--palette", "NAME|FILE", "A named palette, a palette or scene file, FILE#GRADIENT, or hex colours",
        [&](Words words) { options.palette = find_palette(words[0]); });
    add("--colouring", "NAME|TEXT",
        "Adds a layer: one of the library, such as ring-trap, or text such as 'turns arg(z)/(2pi)'; may be repeated",
        [&](Words words) { std::ranges::transform(words, std::back_inserter(options.colourings), colouring_layer); });
    command.options.back().repeats = true;
}

Scene scene_of(const SceneOptions& options, std::string* notice) {
    SceneFile start = options.file ? open_scene_file(*options.file) : SceneFile{default_scene()};
    if (!start.palettes.empty() && make_opaque(start.scene.look.palette))
        start.left_out.emplace_back(transparency_left_out);
    const std::string left_out = report_left_out(start, false);
    if (notice != nullptr) *notice = left_out;
    Scene scene = start.scene;
    scene.look = first_look(options, start);
    override_formula(options, scene.formula);
    if (!start.has_view || start.place) scene.view = library_home(scene.formula);
    if (start.place) scene = moved_to(scene, *start.place);
    override_view(options, scene.view);
    if (scene.view != start.scene.view || scene.formula != start.scene.formula) forget_automatic(scene);
    scene.iterations = options.iterations.value_or(scene.iterations);
    if (options.look) scene.look = restyled(scene.look, *options.look);
    scene.look.palette = options.palette.value_or(scene.look.palette);
    add_colourings(options, scene.look);
    validate(scene);
    return scene;
}

}  // namespace hadal
