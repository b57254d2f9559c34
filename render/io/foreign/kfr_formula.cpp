#include "render/io/foreign/kfr_formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/foreign/foreign.hpp"
#include "render/io/foreign/step_builder.hpp"

namespace hadal {
namespace {

struct FractalType {
    int number = 0;
    Fold before;
    Fold after;
    int lowest_power = 2;
    int highest_power = lowest_power;
};

constexpr Fold abs_x{.abs_x = true};
constexpr Fold abs_y{.abs_y = true};
constexpr Fold abs_both{.abs_x = true, .abs_y = true};
constexpr Fold conjugate{.negate_y = true};
constexpr Fold abs_x_conjugate{.abs_x = true, .negate_y = true};
constexpr Fold abs_y_conjugate{.abs_y = true, .negate_y = true};
constexpr int mandelbar = 4;
constexpr int last_quadratic_type = 9;

// Those left out, such as 14 and 23 to 26, take the absolute value of only one factor of a part.
constexpr auto types = std::to_array<FractalType>({
    {0, {}, {}, 2, max_power},  // Mandelbrot
    {1, abs_both, {}, 2, 5},    // Burning Ship
    {2, {}, abs_both, 2, 5},    // Buffalo
    {3, {}, abs_x, 2, 5},       // Celtic
    {mandelbar, conjugate, {}, 2, 5},
    {5, {}, abs_x_conjugate},         // Mandelbar Celtic
    {6, abs_x_conjugate, {}},         // Perpendicular Mandelbrot
    {7, abs_y_conjugate, {}},         // Perpendicular Burning Ship
    {8, abs_x_conjugate, abs_x},      // Perpendicular Celtic
    {9, abs_y_conjugate, abs_x},      // Perpendicular Buffalo
    {10, abs_x, abs_y_conjugate, 3},  // Cubic Quasi Burning Ship
    {11, abs_x, {}, 3},               // Cubic Partial Burning Ship Real
    {12, abs_y, {}, 3},               // Cubic Partial Burning Ship Imag
    {13, {}, abs_y, 3},               // Cubic Flying Squirrel
    {15, abs_y, {}, 4},               // 4th Burning Ship Partial Imag
    {16, abs_x, {}, 4},               // 4th Burning Ship Partial Real
    {17, abs_x_conjugate, {}, 4},     // 4th Burning Ship Partial Real Mbar
    {18, abs_y, abs_x, 4},            // 4th Celtic Burning Ship Partial Imag
    {19, abs_x, abs_x, 4},            // 4th Celtic Burning Ship Partial Real
    {20, abs_x_conjugate, abs_x, 4},  // 4th Celtic Burning Ship Partial Real Mbar
    {21, {}, abs_y, 4},               // 4th Buffalo Partial Imag
    {22, conjugate, abs_x, 4},        // 4th Celtic Mbar
    {27, abs_x, {}, 5},               // 5th Burning Ship Partial
    {28, abs_x_conjugate, {}, 5},     // 5th Burning Ship Partial Mbar
    {29, conjugate, abs_x, 5},        // 5th Celtic Mbar
    {30, abs_x, abs_y_conjugate, 5},  // 5th Quasi Burning Ship
});

Step step_of_type(const FractalType& type, int power) {
    // The cubic Mandelbar negates the other part, which turns the set by a quarter.
    if (type.number == mandelbar && power == 3) return {{.negate_x = true}, power, {}};
    return {type.before, power, type.after};
}

std::string type_name(int64_t type) {
    const bool rider = type >= 42 && type <= 50;
    return fmt::format("FractalType {}{}", type, rider ? fmt::format(" (TheRedshiftRider {})", type - 41) : "");
}

// A hybrid is "loop start/stanza/stanza...", a stanza "repeats|line|line...", a line "term;term;mode", and a term
// "abs x,abs y,negate x,negate y,power,factor's re,factor's im".
std::vector<std::string_view> parts_of(std::string_view text, const char* separator, size_t least, size_t most) {
    std::vector<std::string_view> parts = words_of(text, separator);
    if (parts.size() < least || parts.size() > most) {
        throw InputError(fmt::format("{} has too {} parts between '{}'", in_quotes(text),
                                     parts.size() < least ? "few" : "many", separator));
    }
    return parts;
}

// Nothing if the term is absent.
std::optional<StepBuilder> after_term(StepBuilder z, std::string_view term) {
    const auto parts = parts_of(term, ",", 7, 7);
    const Vec2 factor{parse_real(parts[5]), parse_real(parts[6])};
    if (factor == Vec2{}) return std::nullopt;
    const auto flag = [&](size_t i) { return parse_whole(parts[i], 0, 1) == 1; };
    z.fold({flag(0), flag(1), flag(2), flag(3)});
    z.raise(static_cast<int>(parse_whole(parts[4], 0, INT32_MAX)));
    z.scale(factor);
    return z;
}

StepBuilder after_line(const StepBuilder& z, std::string_view line) {
    enum Mode : uint8_t { add, subtract, multiply };
    const auto parts = parts_of(line, ";", 3, 3);
    const int64_t mode = parse_whole(parts[2], add, multiply);
    std::optional<StepBuilder> first = after_term(z, parts[0]);
    std::optional<StepBuilder> second = after_term(z, parts[1]);
    if (first && second) {
        if (mode != multiply) throw InputError("Hadal lacks this formula: it is a sum of two powers");
        first->multiply(*second);
    }
    if (first) return *first;
    if (!second || mode == multiply) throw InputError("a line of the hybrid is empty");
    if (mode == subtract) second->scale({-1, 0});
    return *second;
}

std::vector<Step> read_hybrid(std::string_view text, const View& view) {
    constexpr size_t most_parts = 100;
    constexpr int64_t most_repeats = 1000;
    const auto stanzas = parts_of(text, "/", 2, most_parts);
    const auto loop_start = static_cast<size_t>(parse_whole(stanzas[0], 0, std::ssize(stanzas) - 2));
    std::vector<Step> lead;
    std::vector<Step> loop;
    for (size_t i = 1; i < stanzas.size(); ++i) {
        const auto lines = parts_of(stanzas[i], "|", 2, most_parts);
        StepBuilder z;
        for (size_t k = 1; k < lines.size(); ++k) z = after_line(z, lines[k]);
        std::vector<Step>& steps = i > loop_start ? loop : lead;
        steps.insert(steps.end(), static_cast<size_t>(parse_whole(lines[0], 1, most_repeats)), z.finish(view));
    }
    // A lead fits if the cycle, run backwards, gives it. Its first step does not count: any takes 0 to c.
    loop = shortest_cycle(loop);
    for (size_t i = lead.size(); i-- > 0;) {
        std::rotate(loop.begin(), loop.end() - 1, loop.end());
        if (i > 0 && lead[i] != loop.front()) {
            throw InputError("Hadal lacks this formula: it starts with steps that do not repeat");
        }
    }
    return loop;
}

std::string line_text(Fold fold, int power, Vec2 factor) {
    return fmt::format("|{:d},{:d},{:d},{:d},{},{},{};0,0,0,0,0,0,0;0", fold.abs_x, fold.abs_y, fold.negate_x,
                       fold.negate_y, power, factor.x, factor.y);
}

std::string hybrid_text(const std::vector<Step>& steps) {
    std::string text = "0";
    for (const Step& step : steps) {
        const bool folds_again = step.after != Fold{};
        text += "/1" + line_text(step.before, step.power, folds_again ? Vec2{1, 0} : step.factor);
        if (folds_again) text += line_text(step.after, 1, step.factor);
    }
    return text;
}

}  // namespace

std::vector<Step> read_kfr_steps(const KfrFields& fields, const View& view) {
    if (fields.real("SeedR") != 0 || fields.real("SeedI") != 0) {
        throw InputError("Hadal lacks this formula: SeedR and SeedI start z away from 0");
    }
    const int64_t type = fields.whole("FractalType", 0, INT32_MAX);
    const auto* known = std::ranges::find(types, type, &FractalType::number);
    if (fields.flag("UseHybridFormula")) {
        const auto read = [&] {
            const auto steps =
                fields.read("HybridFormula", [&](std::string_view text) { return read_hybrid(text, view); });
            if (!steps) throw InputError("UseHybridFormula is 1, but there is no HybridFormula");
            return *steps;
        };
        return known != types.end() ? read() : with_context(type_name(type), read);
    }
    if (known == types.end()) throw InputError("Hadal lacks this formula: " + type_name(type));
    // These have the power in their name. Old versions wrote "Power: 2" beside them all the same.
    if (type > last_quadratic_type) return {step_of_type(*known, known->lowest_power)};
    const int64_t power = fields.whole("Power", min_power, INT32_MAX, 2);
    const int highest = known->highest_power;
    if (power > highest) {
        throw InputError(fmt::format("Hadal lacks this formula: {} with Power {}; the highest is {}", type_name(type),
                                     power, highest));
    }
    return {step_of_type(*known, static_cast<int>(power))};
}

std::string kfr_formula_keys(const std::vector<Step>& steps, const View& view) {
    for (const Step& step : steps) {
        const Vec2 as_floats{static_cast<float>(step.factor.x), static_cast<float>(step.factor.y)};
        require_fine_factor(length(as_floats - step.factor), view, ".kfr");
    }
    // Fraktaler 3 reads no hybrids, so a hybrid still gets the type that folds like its first step.
    const Step& first = steps.front();
    int number = 0;
    bool plain = false;
    for (const FractalType& type : types) {
        const bool has_power = first.power >= type.lowest_power && first.power <= type.highest_power;
        const bool is_step = first == step_of_type(type, first.power);
        const bool folds_alike = is_step || first == Step{type.before, first.power, type.after};
        if (folds_alike && (has_power || type.number <= last_quadratic_type)) {
            number = type.number;
            plain = steps.size() == 1 && has_power && is_step;
        }
    }
    return fmt::format("Power: {}\nFractalType: {}\nUseHybridFormula: {:d}\nHybridFormula: {}\n", first.power, number,
                       !plain, hybrid_text(steps));
}

}  // namespace hadal
