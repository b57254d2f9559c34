// Dives in typed formulas, past each change of method, against MPC.
#include "render/formula/functions.hpp"
#include "tests/typed/checks.hpp"
#include "tests/typed/places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(TypedDives);

// False if the detail gave out on the way.
bool check_dive(const RenderContext& context, Scene scene, std::initializer_list<int> depths, Dice& dice,
                Checks& checks) {
    for (const int depth : depths) {
        if (!dive(context, scene, depth, dice)) return false;
        checks.expect_true(context, scene, 8);
    }
    return true;
}

TEST_P(TypedDives, EveryFormulaOfTheLibrary) {
    Dice dice;
    Checks checks;
    for (const auto& [name, home] : formula_library()) {
        SCOPED_TRACE(name);
        Scene scene = scene_at({}, "1", 150, home.formula);
        scene.view = home.view;
        const int before = checks.right;
        EXPECT_TRUE(check_dive(context(), scene, {9, 12, 22}, dice, checks));
        EXPECT_GE(checks.right - before, 12);
    }
    checks.expect_enough(0.7);
}

class FormulaWriter {
public:
    // A power, for detail, and the function, with a branch or a second variable in some.
    std::string with(std::string_view function) {
        const int power = dice_.whole(2, 3);
        const std::string call = fmt::format("{}({})", function, inner());
        const std::string step = fmt::format("z^{} + {} {} + c", power, constant(0.3), call);
        const std::string start = fmt::format("start z = {}\n", constant(0.3));
        switch (dice_.whole(0, 4)) {
            case 0: return start + fmt::format("if re({}) < 0 then {} else z^2 + c end", linear(), step);
            case 1: return start + fmt::format("z = {} + w/4; w = w/3 + {}", step, linear());
            case 2: return start + step + "\nuntil |z| > 30 or |z - prev| < 1e-4";
            default: return start + step;
        }
    }

private:
    std::string constant(double most) {
        const double re = dice_.real(-most, most);
        return fmt::format("({:.3f}{:+.3f}i)", re, dice_.real(-most, most));
    }

    std::string linear() {
        const std::string factor = constant(1);
        return fmt::format("{} z + {}", factor, constant(0.6));
    }

    std::string inner() {
        std::string first = linear();
        switch (dice_.whole(0, 4)) {
            case 0: return fmt::format("({})/({})", first, linear());
            case 1: return fmt::format("({})^{}", first, constant(1.5));
            case 2: return fmt::format("{} + c prev/2", first);
            default: return first;
        }
    }

    Dice dice_;
};

TEST_P(TypedDives, RandomFormulasWithEveryFunction) {
    Dice dice;
    FormulaWriter writer;
    Checks checks;
    for (const Function& function : functions()) {
        bool has_dived = false;
        for (int tries = 0; tries < 3 && !has_dived; ++tries) {
            Scene scene = scene_of(writer.with(function.name), {}, "1.2", 150);
            if (dice.whole(0, 2) == 0) scene.formula.julia = point("-0.6", "0.45");
            scene.view.rotation = dice.real(0, 360);
            if (dice.whole(0, 3) == 0) scene.view.stretch = {dice.real(1, 5), dice.real(0, 180)};
            SCOPED_TRACE(testing::Message() << "Julia set: " << scene.formula.julia.has_value());
            has_dived = check_dive(context(), scene, {11, 25}, dice, checks);
        }
        EXPECT_TRUE(has_dived) << function.name;
    }
    checks.expect_enough(0.5);
}

Scene library_scene(std::string_view name) {
    const Scene& home = std::ranges::find(formula_library(), name, &LibraryFormula::name)->scene;
    Scene scene = scene_at({}, "1", 150, home.formula);
    scene.view = home.view;
    return scene;
}

// Offsets become wide near 1e150, and no double holds the spacing past 1e308.
TEST_P(TypedDives, PastTheRangeOfDoubles) {
    Dice dice;
    Checks checks;
    for (const char* name : {"Phoenix", "Barnsley 1", "Sierpinski Carpet"}) {
        SCOPED_TRACE(name);
        EXPECT_TRUE(check_dive(context(), library_scene(name), {145, 155, 310}, dice, checks));
    }
    checks.expect_enough(0.7);
}

TEST_P(TypedDives, To1e400AtPointsWhoseOrbitsRepeat) {
    Checks checks;
    for (const auto& [name, guess] :
         std::vector<std::pair<const char*, Point>>{{"Lambda", point("2.8393", "1.2126")},
                                                    {"Nova", point("-0.5956", "-0.477")},
                                                    {"Sine", point("-2.703", "0.5536")},
                                                    {"Magnet 1", point("2.7189", "-0.746")},
                                                    {"Fractional Power", point("-0.077", "-1.3509")},
                                                    {"Upright Burning Ship", point("-0.2282", "-1.1151")},
                                                    {"McMullen", point("0.0373", "-0.2621")}}) {
        SCOPED_TRACE(name);
        Scene scene = library_scene(name);
        scene.view.center = point_that_repeats(scene.formula, guess, 3, 1, 410);
        scene.iterations.limit = 3000;
        for (const int depth : {148, 153, 306, 311, 400}) checks.expect_true(context(), at_depth(scene, depth), 5);
    }
    checks.expect_enough(0.4);
}

}  // namespace
}  // namespace hadal::test
