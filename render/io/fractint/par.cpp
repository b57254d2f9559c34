#include "render/io/fractint/par.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/formula/parse.hpp"
#include "render/io/fractint/par_look.hpp"
#include "render/io/fractint/par_modes.hpp"
#include "render/io/fractint/par_types.hpp"
#include "render/io/fractint/par_view.hpp"

namespace hadal {
namespace {

constexpr int64_t usual_maxiter = 150;

// Those that are read, and then those that say how the picture is computed, saved, cycled or sounded.
constexpr std::string_view settings_not_left_out =
    "reset type formulafile formulaname function params ismand invert initorbit bailout bailoutest maxiter corners "
    "center-mag viewwindows colors map inside outside logmap logmode potential decomp biomorph proximity "
    "float rseed mathtolerance aspectdrift olddemmcolors perturbation bfdigits showdot showorbit orbitdelay "
    "orbitinterval video askvideo batch savename savetime overwrite recordcolors comment maxlinelength textcolors "
    "cyclerange cyclelimit sound hertz volume attenuate polyphony wavetype attack decay sustain srelease scalemap";

bool changes_picture(const ParSetting& setting, const ParSettings& settings) {
    if (std::ranges::count(words_of(settings_not_left_out), setting.key) != 0) return false;
    // Of the ways to save time, these show.
    const std::string passes = settings.word("passes");
    if (setting.key == "passes") return passes == "o";
    if (setting.key == "fillcolor") return (passes == "b" || passes == "t") && !same_name(setting.value, "normal");
    if (setting.key == "periodicity") return setting.value.starts_with('-') || same_name(setting.value, "show");
    return setting.is_on();
}

void name_unread_settings(const ParSettings& settings, std::vector<std::string>& left_out) {
    for (const ParSetting& setting : settings.all()) {
        if (changes_picture(setting, settings) && settings.find(setting.key) == &setting)
            left_out.push_back(setting.value.size() > 8 ? setting.key : setting.text());
    }
}

// The radius is really its square. Without a centre, the circle lies in the middle of the view.
std::string inversion_statement(const ParSettings& settings, const View& view) {
    const ParSetting* invert = settings.find("invert");
    if (invert == nullptr) return "";
    const std::vector<Decimal> n = invert->numbers(1, 3);
    if (n[0] == Decimal()) return "";
    const std::string center =
        fractint_pair(n.size() > 1 ? n[1] : view.center.re, n.size() > 2 ? n[2] : view.center.im);
    return fmt::format("pixel = {0} + {1}/conj(pixel - {0})\n", center, n[0].to_string());
}

std::string text_of_named_formula(const ParSettings& settings, const FractintLibrary& library,
                                  std::vector<std::string>& left_out) {
    const ParSetting* name = settings.find("formulaname");
    if (name == nullptr) throw InputError("type=formula needs a formulaname");
    const ParSetting* file = settings.find("formulafile");
    const FoundFormula found = library.formula(name->value, file != nullptr ? file->value : "");
    if (found.is_stand_in) {
        left_out.push_back(fmt::format("{} (the formula {} is taken from {})", in_quotes(file->value),
                                       in_quotes(name->value), in_quotes(found.file)));
    }
    const auto compile = [&] { return formula_of(found.entry); };
    const TypedFormula formula = found.file.empty() ? compile() : with_context(found.file, compile);
    std::ranges::move(left_out_of_fractint(formula.text()), std::back_inserter(left_out));
    return formula.text();
}

TypedFormula par_formula(const ParSettings& settings, const ParType& type, const View& view) {
    std::string start = inversion_statement(settings, view);
    if (const ParSetting* ismand = settings.find("ismand"); ismand != nullptr && !ismand->is_on())
        start += "ismand = 0\n";
    if (!start.empty() && type.text.find(':') == std::string::npos) start.insert(start.size() - 1, ":");
    TypedFormula formula(start + type.text, Language::fractint);

    const std::vector<std::string> functions =
        ParSetting{"function", settings.word("function", type.usual_functions)}.words();
    for (const FunctionChoice& usual : std::vector(formula.functions())) {
        const auto index = static_cast<size_t>(usual.name.back() - '1');
        if (index < functions.size() && !functions[index].empty() && functions[index] != usual.function)
            formula.set_function(usual.name, functions[index]);
    }
    for (const Parameter& usual : formula.usual_parameters()) {
        const auto index = static_cast<size_t>(usual.name.back() - '1');
        formula.set_parameter(usual.name, {type.params[2 * index], type.params[2 * index + 1]});
    }
    return formula;
}

// The built-in z^2 + c goes to any depth. Nothing if the parameter set is not that.
std::optional<Formula> built_in_quadratic(const ParSettings& settings, const ParType& type, const View& view) {
    const std::string name = settings.word("type", "mandel");
    const Point p1{type.params[0], type.params[1]};
    if (!inversion_statement(settings, view).empty()) return std::nullopt;
    if (name == "julia") return Formula{.julia = p1};
    if (name == "mandel" && p1 == Point{} && settings.word("initorbit", "pixel") == "pixel") return Formula{};
    return std::nullopt;
}

// Fractint does not count the first step. And each step doubles log |z|, from the bailout's radius to Hadal's of 256.
int built_in_shift(double bailout) {
    return -1 - static_cast<int>(std::round(std::log2(std::log(65536.0) / std::log(std::max(bailout, 4.0)))));
}

SceneFile read_parameter_set(const FractintEntry& entry, const FractintLibrary& library) {
    if (!entry.is_closed) throw InputError("its '}' is missing");
    const ParSettings settings(entry.body);
    if (const ParSetting* relief = settings.find("3d"); relief != nullptr && relief->is_on())
        throw InputError("Hadal does not draw Fractint's 3D views");
    SceneFile file{.scene = {}, .has_view = true, .has_palette = true};
    Palette palette = par_palette(settings, library, file.left_out);
    palette.name = palette_name(entry.name);
    if (settings.find("type") == nullptr && settings.find("corners", "center-mag") == nullptr) {
        if (settings.find("colors") == nullptr) throw InputError("it has no type, place or colours");
        return palettes_alone({{palette}, file.left_out});
    }

    Scene& scene = file.scene;
    ParType type = par_type(settings);
    if (!type.left_out.empty()) file.left_out.push_back(type.left_out);
    scene.view = par_view(settings, type.usual_corners);
    // The modes read the orbit as Fractint takes it, up to its own bailout.
    const bool built_in_serves = log10_of(scene.view.zoom) > max_direct_zoom_log10 && !has_modes(settings);
    if (const auto quadratic = built_in_serves ? built_in_quadratic(settings, type, scene.view) : std::nullopt) {
        scene.formula = *quadratic;
        type.shift = built_in_shift(type.bailout);
        file.left_out.emplace_back("the bailout (so a band may be a count or two off)");
    } else {
        if (type.text.empty()) type.text = text_of_named_formula(settings, library, file.left_out);
        set_typed(scene.formula, par_formula(settings, type, scene.view));
    }
    const ParSetting* maxiter = settings.find("maxiter");
    const int64_t limit = maxiter != nullptr ? maxiter->whole(2, max_iterations) : usual_maxiter;
    scene.iterations = {.automatic = false, .limit = static_cast<uint64_t>(limit)};
    scene.look = par_look(settings, std::move(palette), limit, type, file.left_out);
    name_unread_settings(settings, file.left_out);
    validate(scene);
    return file;
}

}  // namespace

SceneFile scene_of_parameter_set(const FractintEntry& entry, const FractintLibrary& library) {
    SceneFile file =
        with_context("parameter set " + in_quotes(entry.name), [&] { return read_parameter_set(entry, library); });
    const auto is_unprintable = [](char c) { return c < ' ' || c > '~'; };
    for (std::string& item : file.left_out) std::ranges::replace_if(item, is_unprintable, '?');
    return file;
}

}  // namespace hadal
