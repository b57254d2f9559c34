#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "render/formula/typed_formula.hpp"
#include "render/scene/step.hpp"
#include "render/scene/view.hpp"

namespace hadal {

struct Formula {
    std::vector<Step> steps = std::vector<Step>(1);  // applied in a cycle; more than one makes a hybrid
    std::optional<Point> julia;                      // the seed; without one, c is the point
    // If there is one, it is the formula. `steps` then says the same if it can, and is otherwise not used.
    std::optional<TypedFormula> typed{};
    bool operator==(const Formula&) const = default;
};

// Gives `formula` this text, and keeps its seed.
void set_typed(Formula& formula, TypedFormula typed);

// True for a typed formula that the built-in steps cannot express.
inline bool is_interpreted(const Formula& formula) { return formula.typed && !formula.typed->plain_power(); }
// Where doubles end, for a typed formula with no perturbed form.
constexpr double max_direct_zoom_log10 = 10;
constexpr double max_parameter_size = 1e30;

// False if its test can only end an orbit that escapes.
bool may_converge(const Formula& formula);

Formula without_seed(const Formula& formula);

// A named way to fold, at any power.
struct Family {
    std::string_view name;   // on the command line and in files
    std::string_view title;  // in the window
    Fold before;
    Fold after;
};

inline constexpr std::array<Family, 5> families{{
    {"mandelbrot", "Mandelbrot", {}, {}},
    {"burning-ship", "Burning Ship", {.abs_x = true, .abs_y = true}, {}},
    {"tricorn", "Tricorn", {.negate_y = true}, {}},
    {"celtic", "Celtic", {}, {.abs_x = true}},
    {"buffalo", "Buffalo", {}, {.abs_x = true, .abs_y = true}},
}};

inline Step step_of(const Family& family, int power) { return {family.before, power, family.after}; }

// Null if the step folds in another way or has a factor.
const Family* family_of(const Step& step);
// Null for a hybrid too.
const Family* sole_family(const std::vector<Step>& steps);

// True for z^2 + c and its Julia sets.
bool is_quadratic(const Formula& formula);

// True for the parameter plane of z^d + c, with any factor.
bool is_multibrot(const Formula& formula);

// True if no step folds.
bool is_conformal(const std::vector<Step>& steps);

// True if the samples are orbits' starts in one map: in a Julia set, or a typed formula whose steps do not read c.
bool is_dynamical_plane(const Formula& formula);

// The geometric mean of the powers.
double degree(const Formula& formula);

}  // namespace hadal
