#include "render/io/foreign/f3.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numbers>

#include "render/io/foreign/foreign.hpp"
#include "render/io/foreign/step_builder.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/toml_reader.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

struct FoldPart {
    std::string_view name;  // as an opcode; `key` without its underscore
    std::string_view key;
    bool Fold::* part;
};

constexpr std::array<FoldPart, 4> f3_fold_parts{{
    {"absx", "abs_x", &Fold::abs_x},
    {"absy", "abs_y", &Fold::abs_y},
    {"negx", "neg_x", &Fold::negate_x},
    {"negy", "neg_y", &Fold::negate_y},
}};

// It works out a rotation in floats. Their rounding is part of the formula: a deep place is lost without it.
Vec2 rotation_factor(float degrees) {
    const float radians = degrees * std::numbers::pi_v<float> / 180;
    return {std::cos(radians), std::sin(radians)};
}

float parse_rotation(std::string_view word) {
    const double degrees = parse_real(word.substr(4, word.size() - 5));
    if (std::abs(degrees) > max_angle) throw InputError(in_quotes(word) + " is too large");
    return static_cast<float>(degrees);
}

Step parse_opcodes(std::string_view text, const View& view) {
    std::vector<std::string_view> words = words_of(text, " \t\n");
    if (!same_name(words.back(), "add")) throw InputError("should end in 'add'");
    words.pop_back();
    StepBuilder z;
    StepBuilder stored;
    for (const std::string_view word : words) {
        if (const FoldPart* found = find_named(f3_fold_parts, word)) {
            Fold fold;
            fold.*found->part = true;
            z.fold(fold);
        } else if (same_name(word, "sqr")) {
            z.raise(2);
        } else if (same_name(word, "store")) {
            stored = z;
        } else if (same_name(word, "mul")) {
            z.multiply(stored);
        } else if (same_name(word.substr(0, 4), "rot{") && word.size() > 4 && word.ends_with('}')) {
            z.scale(rotation_factor(parse_rotation(word)));
        } else {
            throw InputError("Hadal lacks this formula: it has the opcode " + in_quotes(word));
        }
    }
    return z.finish(view);
}

Step read_f3_step(const TomlValue& block, const View& view) {
    block.allow_keys({"abs_x", "abs_y", "neg_x", "neg_y", "power", "opcodes"});
    if (const auto opcodes = block.find("opcodes")) {
        const std::string text = opcodes->text();
        if (!trimmed(text, " \t\n").empty()) {
            return with_context(opcodes->where(), [&] { return parse_opcodes(text, view); });
        }
    }
    Step step;
    for (const FoldPart& fold : f3_fold_parts) {
        if (const auto value = block.find(fold.key)) step.before.*fold.part = value->flag();
    }
    if (const auto value = block.find("power"))
        step.power = static_cast<int>(value->number(scene_number("formula.power")));
    return step;
}

std::vector<Step> read_steps(const TomlValue& blocks, const View& view) {
    constexpr size_t most_blocks = 1000;
    std::vector<Step> steps;
    for (const TomlValue& block : blocks.list(0, most_blocks)) steps.push_back(read_f3_step(block, view));
    return steps.empty() ? std::vector{Step{}} : shortest_cycle(steps);
}

void read_location(const TomlValue& table, View& view) {
    table.allow_keys({"real", "imag", "zoom"});
    if (const auto value = table.find("real")) view.center.re = value->decimal();
    if (const auto value = table.find("imag")) view.center.im = value->decimal();
    if (const auto value = table.find("zoom")) view.zoom = value->decimal().wide();
}

void read_f3_transform(const TomlValue& table, SceneFile& file) {
    table.allow_keys({"reflect", "rotate", "stretch_angle", "stretch_amount", "exponential_map", "vertical_flip"});
    const auto flag = [&](const char* key) { return table.find(key) && table.at(key).flag(); };
    const auto real = [&](const char* key) { return table.find(key) ? table.at(key).real() : 0.0; };
    View& view = file.scene.view;
    view.mirror = flag("reflect") != flag("vertical_flip");
    view.rotation = (flag("reflect") ? -real("rotate") : real("rotate")) + 0.0;
    view.stretch = {std::exp2(real("stretch_amount") / 100), real("stretch_angle")};
    if (flag("exponential_map")) file.left_out.emplace_back("the exponential map");
}

// It passes over a float that is written as an integer.
std::string float_text(double value) {
    const std::string text = fmt::format("{}", value + 0.0);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string fold_opcodes(Fold fold) {
    std::string text;
    for (const FoldPart& part : f3_fold_parts) {
        if (fold.*part.part) text.append(part.name).append(" ");
    }
    return text;
}

std::string power_opcodes(int power) {
    const auto bits = static_cast<unsigned>(power);
    std::string text = std::has_single_bit(bits) ? "" : "store ";
    for (unsigned bit = std::bit_floor(bits) / 2; bit != 0; bit /= 2) text += (bits & bit) != 0 ? "sqr mul " : "sqr ";
    return text;
}

// Looks for the float angle whose factor is nearest, which is the same factor if it came from such a file.
std::string factor_opcodes(Vec2 factor, const View& view) {
    if (factor == Vec2{1, 0}) return "";
    if (factor == Vec2{-1, 0}) return "negx negy ";
    const double angle = std::atan2(factor.y, factor.x) * 180 / std::numbers::pi;
    const auto error = [&](float degrees) { return length(rotation_factor(degrees) - factor); };
    auto best = static_cast<float>(angle);
    for (const double turns : {0, 1, -1}) {
        const auto bits = std::bit_cast<uint32_t>(static_cast<float>(angle + 360 * turns));
        for (uint32_t nearby = bits - 4; nearby != bits + 5; ++nearby) {
            if (error(std::bit_cast<float>(nearby)) < error(best)) best = std::bit_cast<float>(nearby);
        }
    }
    if (error(best) > 1e-4) throw InputError("a .f3.toml file cannot hold a step whose factor is not of size 1");
    require_fine_factor(error(best), view, ".f3.toml");
    return fmt::format("rot{{{}}} ", best);
}

std::string step_block(const Step& step, const View& view) {
    if (step.after != Fold{} || !(step.factor == Vec2{1, 0})) {
        return fmt::format("\n[[formula]]\nopcodes = \"{}{}{}{}add\"\n", fold_opcodes(step.before),
                           power_opcodes(step.power), fold_opcodes(step.after), factor_opcodes(step.factor, view));
    }
    std::string text = fmt::format("\n[[formula]]\npower = {}\n", step.power);
    for (const FoldPart& fold : f3_fold_parts) {
        if (step.before.*fold.part) text += fmt::format("{} = true\n", fold.key);
    }
    return text;
}

}  // namespace

bool is_f3(const TomlValue& top) {
    if (top.find("format") || top.find("view")) return false;
    const auto formula = top.find("formula");
    const auto has = [&](const char* key) { return top.find(key).has_value(); };
    return (formula && formula->is_list()) ||
           std::ranges::any_of(std::array{"program", "location", "bailout", "transform", "image", "colour"}, has);
}

SceneFile read_f3(const TomlValue& top) {
    top.allow_keys({"program", "version", "location", "reference", "bailout", "transform", "image", "algorithm",
                    "render", "opencl", "newton", "postprocessing", "colour", "formula"});
    SceneFile file{default_scene(), true};
    Scene& scene = file.scene;
    scene.view.center = {};
    scene.view.zoom = WideDouble(1);
    scene.iterations = {.automatic = false, .limit = 1024};
    if (const auto table = top.find("location")) read_location(*table, scene.view);
    if (const auto table = top.find("transform")) read_f3_transform(*table, file);
    if (const auto blocks = top.find("formula")) scene.formula.steps = read_steps(*blocks, scene.view);
    if (const auto table = top.find("bailout"); table && table->find("iterations")) {
        scene.iterations.limit =
            static_cast<uint64_t>(table->at("iterations").number(scene_number("iterations.limit")));
    }
    if (const auto table = top.find("colour"); table && table->find("shader")) file.left_out.emplace_back("the shader");
    if (top.find("postprocessing")) file.left_out.emplace_back("postprocessing");
    validate(scene);
    return file;
}

std::string scene_to_f3(const Scene& scene) {
    if (is_interpreted(scene.formula)) throw InputError("a .f3.toml file cannot hold a typed formula");
    if (scene.formula.julia) throw InputError("a .f3.toml file cannot hold a Julia set");
    const View& view = scene.view;
    std::string text = fmt::format(
        "program = \"fraktaler-3\"\nlocation.real = \"{}\"\nlocation.imag = \"{}\"\nlocation.zoom = \"{}\"\n",
        view.center.re.to_string(), view.center.im.to_string(), Decimal::shortest(view.zoom).to_scientific());
    // It draws a sample that passes any of the four as inside.
    for (const char* key :
         {"iterations", "maximum_reference_iterations", "maximum_perturb_iterations", "maximum_bla_steps"}) {
        text += fmt::format("bailout.{} = {}\n", key, limit_to_write(scene.iterations));
    }
    text += fmt::format(
        "transform.reflect = {}\ntransform.rotate = {}\ntransform.stretch_angle = {}\ntransform.stretch_amount = {}\n",
        view.mirror, float_text(std::fmod(view.mirror ? -view.rotation : view.rotation, 360)),
        float_text(std::fmod(view.stretch.angle, 360)), float_text(100 * std::log2(view.stretch.factor)));
    for (const Step& step : scene.formula.steps) text += step_block(step, view);
    return text;
}

}  // namespace hadal
