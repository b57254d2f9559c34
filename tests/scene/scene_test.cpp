#include "render/scene/scene.hpp"

#include <gmock/gmock.h>

#include <complex>

#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

using Plain = std::complex<double>;

Plain folded_by(const Fold& fold, Plain z) {
    const double x = fold.abs_x ? std::abs(z.real()) : z.real();
    const double y = fold.abs_y ? std::abs(z.imag()) : z.imag();
    return {fold.negate_x ? -x : x, fold.negate_y ? -y : y};
}

bool lingers(const Formula& formula, Plain point) {
    const Step& step = formula.steps[0];
    const Plain c = formula.julia ? Plain(formula.julia->re.to_double(), formula.julia->im.to_double()) : point;
    Plain z = point;
    for (int n = 0; n < 12 && std::norm(z) < 100; ++n) {
        z = Plain(step.factor.x, step.factor.y) *
                folded_by(step.after, std::pow(folded_by(step.before, z), step.power)) +
            c;
    }
    return std::norm(z) < 100;
}

// In a 4:3 window, the set keeps off the edges and spans at least half the height.
void expect_framed(const Formula& formula) {
    constexpr int width = 80;
    constexpr int height = 60;
    const View view = home_view(formula);
    const Plain center(view.center.re.to_double(), view.center.im.to_double());
    const double pixel = 4 / (view.zoom.plain() * height);
    int rows_with_set = 0;
    for (int row = 0; row <= height; ++row) {
        bool found = false;
        for (int column = 0; column <= width; ++column) {
            if (!lingers(formula, center + pixel * Plain(column - width / 2.0, row - height / 2.0))) continue;
            found = true;
            ASSERT_TRUE(row % height != 0 && column % width != 0) << "cut off at " << column << ", " << row;
        }
        rows_with_set += found ? 1 : 0;
    }
    EXPECT_GE(rows_with_set, height / 2);
}

TEST(HomeView, FramesEveryFamilyAndPower) {
    EXPECT_EQ(home_view({}), View());
    for (const Family& family : families) {
        for (const int power : {2, 3, 4, 7, 16}) {
            SCOPED_TRACE(std::string(family.name) + " " + std::to_string(power));
            expect_framed({{step_of(family, power)}, {}});
        }
    }
}

TEST(HomeView, FramesJuliaSetsAndStepsWithFactors) {
    expect_framed({{Step{}}, Point{Decimal::parse("-0.8"), Decimal::parse("0.156")}});
    expect_framed({{Step{}}, Point{Decimal::parse("0.285"), Decimal::parse("0.01")}});
    expect_framed({{step_of(families[0], 5)}, Point{Decimal::parse("0.5"), Decimal::parse("0.5")}});
    expect_framed({{Step{{}, 3, {}, {0, 0.25}}}, {}});
}

using Change = void (*)(Scene&);

std::string verdict_after(Change change) {
    Scene scene;
    scene.look.palette.stops = {{}};
    change(scene);
    return refusal([&] { validate(scene); });
}

TEST(Validate, AcceptsValuesAtTheLimits) {
    const std::vector<Change> changes{
        [](Scene& s) { s.view.zoom = Decimal::parse("0.01").wide(); },
        [](Scene& s) { s.view.zoom = Decimal::parse("1e200000").wide(); },
        [](Scene& s) { s.view.center = {Decimal::parse("1e4"), Decimal::parse("1e-500000")}; },
        [](Scene& s) { s.view.stretch.factor = 1e-5; },
        [](Scene& s) { s.formula.steps.assign(max_steps, {{}, max_power, {}, {0, -4}}); },
        [](Scene& s) { s.formula.julia = Point{Decimal::parse("60"), Decimal::parse("-80")}; },
        [](Scene& s) { s.iterations = {false, max_iterations}; },
        [](Scene& s) { s.look.palette.stops.resize(max_stops); },
    };
    for (size_t i = 0; i < changes.size(); ++i) EXPECT_EQ(verdict_after(changes[i]), "accepted") << i;
}

TEST(Validate, NamesWhatIsPastALimit) {
    const std::vector<std::pair<const char*, Change>> cases{
        {"zoom", [](Scene& s) { s.view.zoom = {}; }},
        {"zoom", [](Scene& s) { s.view.zoom = WideDouble(-1); }},
        {"zoom", [](Scene& s) { s.view.zoom = WideDouble(0.0099); }},
        {"zoom", [](Scene& s) { s.view.zoom = Decimal::parse("1.001e200000").wide(); }},
        {"centre", [](Scene& s) { s.view.center.im = Decimal::parse("-10001"); }},
        {"decimal places", [](Scene& s) { s.view.center.im = Decimal::parse("1e-500001"); }},
        {"rotation", [](Scene& s) { s.view.rotation = NAN; }},
        {"stretch", [](Scene& s) { s.view.stretch.factor = 0; }},
        {"angle", [](Scene& s) { s.view.stretch.angle = INFINITY; }},
        {"steps", [](Scene& s) { s.formula.steps.clear(); }},
        {"steps", [](Scene& s) { s.formula.steps.resize(max_steps + 1); }},
        {"power", [](Scene& s) { s.formula.steps[0].power = 17; }},
        {"factor", [](Scene& s) { s.formula.steps[0].factor = {0.2, 0}; }},
        {"seed", [](Scene& s) { s.formula.julia = Point{Decimal::parse("100.1"), {}}; }},
        {"iteration limit", [](Scene& s) { s.iterations = {false, 0}; }},
        {"iteration limit", [](Scene& s) { s.iterations = {true, max_iterations + 1}; }},
        {"stops", [](Scene& s) { s.look.palette.stops.clear(); }},
        {"stops", [](Scene& s) { s.look.palette.stops.resize(max_stops + 1); }},
        {"position", [](Scene& s) { s.look.palette.stops[0].position = NAN; }},
        {"order", [](Scene& s) { s.look.palette.stops = {{0.6, {}}, {0.5, {}}}; }},
        {"density", [](Scene& s) { s.look.density = -1; }},
        {"offset", [](Scene& s) { s.look.offset = NAN; }},
        {"span", [](Scene& s) { s.look.range = {false, 0, 0}; }},
    };
    for (const auto& [name, change] : cases) EXPECT_THAT(verdict_after(change), testing::HasSubstr(name));
}

}  // namespace
}  // namespace hadal
