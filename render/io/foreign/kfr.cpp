#include "render/io/foreign/kfr.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "render/color/gradient.hpp"
#include "render/io/foreign/foreign.hpp"
#include "render/io/foreign/kfr_formula.hpp"
#include "render/io/foreign/kfr_recognition.hpp"
#include "render/io/scene/looks.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

constexpr std::array<std::string_view, 6> place_keys{"Re", "Im", "Zoom", "FractalType", "Power", "HybridFormula"};
constexpr double entries = 1024;  // in one turn of its gradient

// Its ColorMethod: what is done to the count before it is divided by IterDiv.
enum Method : uint8_t { plain_count = 0, square_root = 1, logarithm = 3, stretched = 4 };

// It shows F Str(StretchAngle) Rot(RotateAngle) (u, v), with v downwards and F the mirror if the axis points up.
// Str(a) Rot(r) = Rot(r) Str(a - r), and moving F to the right negates both angles.
void read_transform(const KfrFields& fields, View& view) {
    view.mirror = !fields.flag("ImagPointsUp");
    const double sign = view.mirror ? 1 : -1;
    const double turn = fields.real("RotateAngle", -fields.real("Rotate") * 180 / std::numbers::pi);
    view.rotation = sign * turn + 0.0;
    if (const double amount = fields.real("StretchAmount"); amount != 0) {
        view.stretch = {std::exp2(amount), sign * (fields.real("StretchAngle") - turn) + 0.0};
    }
}

std::string transform_keys(const View& view) {
    const double sign = view.mirror ? 1 : -1;
    const double along = view.stretch.factor == 1 ? 0 : view.stretch.angle + view.rotation;
    return fmt::format("RotateAngle: {}\nStretchAngle: {}\nStretchAmount: {}\nImagPointsUp: {:d}\n",
                       std::fmod(sign * view.rotation, 360) + 0.0, std::fmod(sign * along, 360) + 0.0,
                       std::log2(view.stretch.factor), !view.mirror);
}

// Triples of blue, green and red.
std::vector<Srgb8> parse_colors(std::string_view text) {
    const std::vector<std::string_view> words = words_of(text, ",; \t");
    if (words.empty() || words.size() % 3 != 0 || words.size() > 3 * max_stops) {
        throw InputError(fmt::format("{} numbers are not 1 to {} colours of three each", words.size(), max_stops));
    }
    const auto part = [&](size_t i) { return static_cast<uint8_t>(parse_whole(words[i], 0, 255)); };
    std::vector<Srgb8> colors;
    for (size_t i = 0; i < words.size(); i += 3) colors.push_back({part(i + 2), part(i + 1), part(i)});
    return colors;
}

std::string colors_text(const std::vector<Srgb8>& colors) {
    std::string text;
    for (const Srgb8 color : colors) text += fmt::format("{},{},{},", color.blue, color.green, color.red);
    return text;
}

// The stops themselves if they are evenly spaced, as its keys are.
std::vector<Srgb8> keys_of(const Palette& palette) {
    std::vector<Srgb8> keys;
    keys.reserve(palette.stops.size());
    for (const Stop& stop : palette.stops) keys.push_back(stop.color);
    if (static_cast<double>(keys.size()) <= entries && evenly_spaced(keys) == palette.stops) return keys;
    keys.clear();
    for (const Srgb color : sample_gradient(palette, 256)) keys.push_back(to_srgb8(color));
    return keys;
}

std::optional<Palette> read_gradient(const KfrFields& fields) {
    const auto keys = fields.read("Colors", parse_colors);
    if (!keys) return std::nullopt;
    const auto inside = fields.read("InteriorColor", parse_colors);
    return Palette{"Kalles Fraktaler", evenly_spaced(*keys), inside ? inside->front() : Srgb8{}};
}

void read_spread(const KfrFields& fields, SceneFile& file) {
    Look& look = file.scene.look;
    const double divisor = fields.real("IterDiv", 1);
    if (!(divisor > 0)) throw InputError("IterDiv must be above zero");
    look.curve = Curve::linear;
    look.range = {.automatic = false, .start = 0, .span = entries, .octaves = 1};
    look.density = 1 / divisor;
    look.offset = std::fmod(fields.real("ColorOffset"), entries) / entries;
    switch (const int64_t method = fields.whole("ColorMethod", 0, INT32_MAX)) {
        case plain_count: break;
        case square_root:
            look.curve = Curve::root;
            look.range.span = entries * entries;
            break;
        case logarithm:
            look.curve = Curve::logarithmic;
            look.range = {.automatic = false, .start = 1, .span = 1, .octaves = 1};
            look.density *= std::numbers::ln2 / entries;
            break;
        case stretched: look.range = {}; break;
        default: file.left_out.push_back(fmt::format("colour method {}", method));
    }
    constexpr SceneNumber density = scene_number("look.density");
    look.density = std::clamp(look.density, density.least, density.most);
}

// Other curves become linear, with one turn of the gradient over about the middle half of theirs.
std::string spread_keys(const Look& look) {
    const CountRange& range = look.range;
    const double octaves = look.curve == Curve::linear ? range.octaves : range.octaves * 0.75;
    const double counts = range.span == 0 ? entries : range.span * (std::exp2(octaves) - 1);
    const double turns = look.offset - range.start / counts * look.density;
    const auto offset = [](double place) { return std::lround((place - std::floor(place)) * entries) % 1024; };
    const char* keys = "ColorMethod: {}\nIterDiv: {}\nColorOffset: {}\n";
    if (look.curve == Curve::cycle)
        return fmt::format(fmt::runtime(keys), int{plain_count}, look.cycle_iterations / entries, offset(look.offset));
    if (look.curve == Curve::root && range.start == 0 && range.span != 0) {
        const double divisor = std::sqrt(range.span * (std::exp2(range.octaves) - 1)) / entries / look.density;
        return fmt::format(fmt::runtime(keys), int{square_root}, divisor, offset(look.offset));
    }
    return fmt::format(fmt::runtime(keys), int{plain_count}, counts / entries / look.density, offset(turns));
}

void note_effects(const KfrFields& fields, std::vector<std::string>& left_out) {
    constexpr std::array<Named<std::string_view>, 6> effects{{
        {"UseOpenGL", "the shader"},
        {"MultiColor", "colour waves"},
        {"Slopes", "slope shading"},
        {"TextureEnabled", "the texture"},
        {"Flat", "flat bands"},
        {"ColorPhaseStrength", "phase colouring"},
    }};
    for (const auto& [key, effect] : effects) {
        if (fields.real(key) != 0) left_out.emplace_back(effect);
    }
}

void note_geometry(const KfrFields& fields, std::vector<std::string>& left_out) {
    const auto note = [&](bool applies, const char* what) {
        if (applies) left_out.emplace_back(what);
    };
    note(fields.real("ExponentialMap") != 0, "the exponential map");
    note(fields.real("Ratio", 360) != 360, "the pixel ratio of old versions");
    const bool round =
        fields.real("BailoutNormPreset", 1) == 1 && fields.real("real", 1) == 1 && fields.real("imag", 1) == 1;
    const bool small = fields.real("BailoutRadiusPreset") == 3 && fields.real("BailoutRadiusCustom", 2) < 2;
    note(!round || small, "the shape of the bailout");
    const bool buffalo =
        !fields.flag("UseHybridFormula") && fields.real("FractalType") == 2 && fields.real("Power", 2) == 2;
    const bool old = fields.has("Version") ? fields.real("Version") < 2'150'100 : fields.has("Ratio");
    note(buffalo && old, "the different Buffalo formula of versions before 2.15.1");
}

}  // namespace

SceneFile scene_from_kfr(std::string_view text) {
    const KfrFields fields(text);
    require_kfr_words(text);
    if (std::ranges::none_of(place_keys, [&](std::string_view key) { return fields.has(key); })) {
        if (fields.has("Colors")) return palette_from_kfp(text);
        throw InputError("not a Kalles Fraktaler file: it has no line such as 'Re: -0.75'");
    }
    if (fields.has("Re") != fields.has("Im")) throw InputError("only one of Re and Im is given");
    SceneFile file{default_scene(), true};
    Scene& scene = file.scene;
    const std::optional<Decimal> zoom = fields.decimal("Zoom");
    if (zoom) scene.view.zoom = zoom->wide();
    scene.formula.steps = read_kfr_steps(fields, scene.view);
    validate(scene);
    scene.view = home_view(scene.formula);
    if (zoom) scene.view.zoom = zoom->wide();
    if (fields.has("Re")) scene.view.center = {*fields.decimal("Re"), *fields.decimal("Im")};
    read_transform(fields, scene.view);
    if (const int64_t limit = fields.whole("Iterations", 1, max_iterations)) {
        scene.iterations = {.automatic = false, .limit = static_cast<uint64_t>(limit)};
    }
    note_geometry(fields, file.left_out);
    if (const std::optional<Palette> palette = read_gradient(fields)) {
        file.has_palette = true;
        scene.look = plain_look();
        scene.look.palette = *palette;
        read_spread(fields, file);
    }
    note_effects(fields, file.left_out);
    validate(scene);
    return file;
}

// The program writes Re, Im, Zoom, Iterations, the colours and then FractalType, and ends every line with CR LF.
// People and other programs may leave out any of them, and the last line end.
SceneFile scene_from_whole_kfr(std::string_view text) {
    constexpr size_t shallow_digits = 18;
    const KfrFields fields(text);
    const std::vector<Line> lines = lines_of(text);
    if (lines.empty()) throw InputError("the file is empty");
    const std::string_view last = lines.back().text;
    const auto last_is = [&](std::string_view key) { return same_name(last.substr(0, last.find(':')), key); };
    const bool open_ended = !trimmed(tidied(text)).ends_with('\n');
    const auto digits = [](std::string_view value) { return trimmed(value, "+-").size(); };
    const auto re = fields.read("Re", digits);
    const bool place_only = re && !fields.has("Iterations") && !has_kfr_settings(text);
    const bool deep = re > shallow_digits;
    const bool as_written = text.find("\r\n") != std::string_view::npos;
    const bool ends_early = open_ended && (as_written || !last_is("Im") || fields.read("Im", digits) < re);
    if (place_only && !fields.has("Zoom") && (ends_early || deep)) {
        throw InputError(fmt::format("the file seems cut off at line {}: it has no Zoom", lines.back().number));
    }
    if (place_only && open_ended && last_is("Zoom") && as_written && deep) {
        throw InputError(fmt::format("the file seems cut off inside line {}; if that Zoom is whole, end its line",
                                     lines.back().number));
    }
    SceneFile file = scene_from_kfr(text);
    if (open_ended && (!fields.has("FractalType") || last_is("FractalType"))) {
        file.left_out.push_back(
            fmt::format("whatever followed line {}, where the file may be cut off", lines.back().number));
    }
    return file;
}

SceneFile palette_from_kfp(std::string_view text) {
    const KfrFields fields(text);
    std::optional<Palette> palette = read_gradient(fields);
    if (!palette) throw InputError("not a Kalles Fraktaler palette: it has no 'Colors:' line");
    palette->name.clear();
    SceneFile file = palettes_alone({.palettes = {*palette}});
    note_effects(fields, file.left_out);
    return file;
}

std::string scene_to_kfr(const Scene& scene) {
    if (is_interpreted(scene.formula)) throw InputError("a .kfr file cannot hold a typed formula");
    if (scene.formula.julia) throw InputError("a .kfr file cannot hold a Julia set");
    const View& view = scene.view;
    const Palette& palette = scene.look.palette;
    const std::string text = fmt::format(
        "Re: {}\nIm: {}\nZoom: {}\nIterations: {}\n{}{}{}Colors: {}\nInteriorColor: {}\nSmooth: 1\nSmoothMethod: 0\n",
        view.center.re.to_string(), view.center.im.to_string(),
        replaced(Decimal::shortest(view.zoom).to_scientific(), "e", "E"), limit_to_write(scene.iterations),
        kfr_formula_keys(scene.formula.steps, view), transform_keys(view), spread_keys(scene.look),
        colors_text(keys_of(palette)), colors_text({palette.inside}));
    return replaced(text, "\n", "\r\n");  // it splits lines on nothing else
}

}  // namespace hadal
