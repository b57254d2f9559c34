#include "render/io/scene/formula_table.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

constexpr std::array<Named<bool Fold::*>, 4> fold_parts{{
    {"abs-x", &Fold::abs_x},
    {"abs-y", &Fold::abs_y},
    {"negate-x", &Fold::negate_x},
    {"negate-y", &Fold::negate_y},
}};

Fold read_fold(const TomlValue& list) {
    Fold fold;
    for (const TomlValue& item : list.list(0, fold_parts.size())) fold.*item.choice(fold_parts, "fold").value = true;
    return fold;
}

std::string fold_text(const Fold& fold) {
    std::vector<std::string> names;
    for (const auto& [name, part] : fold_parts) {
        if (fold.*part) names.push_back(toml_string(name));
    }
    return fmt::format("[{}]", fmt::join(names, ", "));
}

// The keys that a formula of one step and each step of a cycle have in common.
Step read_family_and_power(const TomlValue& table) {
    Step step;
    if (const auto value = table.find("name")) step = step_of(value->choice(families, "formula"), step.power);
    if (const auto value = table.find("power"))
        step.power = static_cast<int>(value->number(scene_number("formula.power")));
    return step;
}

Step read_step(const TomlValue& table) {
    table.allow_keys({"name", "before", "power", "after", "factor"});
    Step step = read_family_and_power(table);
    if (const auto value = table.find("before")) step.before = read_fold(*value);
    if (const auto value = table.find("after")) step.after = read_fold(*value);
    if (const auto value = table.find("factor")) {
        const std::vector<TomlValue> pair = value->list(2, 2);
        step.factor = {pair[0].real(), pair[1].real()};
    }
    return step;
}

constexpr std::array<Named<Language>, 2> languages{{{"hadal", Language::hadal}, {"fractint", Language::fractint}}};

template <class Typed>
void read_parameters(const TomlValue& table, Typed& typed) {
    const auto parameters = table.find("parameters");
    for (const TomlValue& item : parameters ? parameters->list(0, max_parameters) : std::vector<TomlValue>()) {
        item.allow_keys({"name", "value"});
        const std::vector<TomlValue> pair = item.at("value").list(2, 2);
        const ComplexDecimal value{pair[0].decimal(), pair[1].decimal()};
        with_context(item.where(), [&] { typed.set_parameter(item.at("name").text(), value); });
    }
}

std::string parameter_lines(const std::vector<Parameter>& parameters) {
    if (parameters.empty()) return "";
    std::string text = "parameters = [\n";
    for (const auto& [name, value] : parameters) {
        text += fmt::format("    {{ name = {}, value = [{}, {}] }},\n", toml_string(name), coordinate_text(value.re),
                            coordinate_text(value.im));
    }
    return text + "]\n";
}

// Calls `read`, and names the line of a mistake in the text, and what stands there.
template <class Read>
auto with_place(const std::string& text, std::string_view what, const Read& read) {
    try {
        return read();
    } catch (const FormulaError& error) {
        if (error.end <= error.first) throw;
        const auto line = 1 + std::ranges::count(text.substr(0, error.first), '\n');
        const std::string place =
            text.find('\n') == std::string::npos ? "" : fmt::format("in line {} of the {}, ", line, what);
        throw InputError(fmt::format("{}at {}: {}", place, in_quotes(text.substr(error.first, error.end - error.first)),
                                     error.what()));
    }
}

TypedFormula read_typed(const TomlValue& table) {
    const TomlValue text = table.at("text");
    const auto named_language = table.find("language");
    const Language language = named_language ? named_language->choice(languages, "language").value : Language::hadal;
    TypedFormula typed = with_context(text.where(), [&] { return typed_formula_from(text.text(), language); });
    const auto functions = table.find("functions");
    for (const TomlValue& item : functions ? functions->list(0, 4) : std::vector<TomlValue>()) {
        item.allow_keys({"name", "value"});
        with_context(item.where(), [&] { typed.set_function(item.at("name").text(), item.at("value").text()); });
    }
    read_parameters(table, typed);
    return typed;
}

std::string typed_keys(const TypedFormula& typed) {
    std::string text = fmt::format("text = {}\n", toml_string(typed.text()));
    if (typed.language() == Language::fractint) text += "language = \"fractint\"\n";
    std::vector<std::string> functions;
    for (const auto& [name, function] : typed.functions())
        functions.push_back(fmt::format("{{ name = {}, value = {} }}", toml_string(name), toml_string(function)));
    if (!functions.empty()) text += fmt::format("functions = [{}]\n", fmt::join(functions, ", "));
    return text + parameter_lines(typed.parameters());
}

}  // namespace

TypedFormula typed_formula_from(const std::string& text, Language language) {
    return with_place(text, "formula", [&] { return TypedFormula(text, language); });
}

TypedColouring typed_colouring_from(const std::string& text) {
    return with_place(text, "colouring", [&] { return TypedColouring(text); });
}

TypedColouring read_typed_colouring(const TomlValue& table) {
    const TomlValue value = table.at("text");
    const std::string text = value.text();
    TypedColouring typed = with_context(value.where(), [&] { return typed_colouring_from(text); });
    read_parameters(table, typed);
    return typed;
}

std::string typed_colouring_keys(const TypedColouring& typed) {
    return fmt::format("text = {}\n{}", toml_string(typed.text()), parameter_lines(typed.parameters()));
}

Formula read_formula(const TomlValue& table) {
    table.allow_keys({"name", "power", "steps", "text", "language", "functions", "parameters", "julia"});
    Formula formula;
    if (table.find("text") || table.find("language") || table.find("functions") || table.find("parameters")) {
        if (table.find("name") || table.find("power") || table.find("steps"))
            table.refuse("a formula given as text has no name, power or steps");
        set_typed(formula, read_typed(table));
    } else if (const auto steps = table.find("steps")) {
        if (table.find("name") || table.find("power")) table.refuse("give steps, or a name and a power, but not both");
        formula.steps.clear();
        for (const TomlValue& step : steps->list(1, max_steps)) formula.steps.push_back(read_step(step));
    } else {
        formula.steps = {read_family_and_power(table)};
    }
    if (const auto seed = table.find("julia")) {
        const std::vector<TomlValue> pair = seed->list(2, 2);
        formula.julia = Point{pair[0].decimal(), pair[1].decimal()};
    }
    return formula;
}

std::string formula_keys(const Formula& formula) {
    std::string text;
    if (formula.typed) {
        text = typed_keys(*formula.typed);
    } else if (const Family* family = sole_family(formula.steps)) {
        text = fmt::format("name = \"{}\"\npower = {}\n", family->name, formula.steps[0].power);
    } else {
        text = "steps = [\n";
        for (const Step& step : formula.steps) {
            text +=
                fmt::format("    {{ before = {}, power = {}, after = {}, factor = [{}, {}] }},\n",
                            fold_text(step.before), step.power, fold_text(step.after), step.factor.x, step.factor.y);
        }
        text += "]\n";
    }
    if (formula.julia) {
        text +=
            fmt::format("julia = [{}, {}]\n", coordinate_text(formula.julia->re), coordinate_text(formula.julia->im));
    }
    return text;
}

std::string coordinate_text(const Decimal& value) {
    const bool tiny = value != Decimal() && log10_of(value.wide()) < -20;
    return '"' + (tiny ? value.to_scientific() : value.to_string()) + '"';
}

}  // namespace hadal
