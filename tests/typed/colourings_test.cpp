// Typed colourings, against orbits that MPC gives.
#include <complex>
#include <thread>

#include "render/paint/shader.hpp"
#include "render/plan/gather/colouring_cost.hpp"
#include "render/plan/pass.hpp"
#include "render/plan/planner.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/deep_places.hpp"
#include "tests/typed/checks.hpp"
#include "tests/typed/places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(TypedColourings);

using TrueOrbit = std::vector<WideComplex<double>>;

struct KnownColouring {
    std::string text;
    std::function<double(const TrueOrbit&)> truth;
};

double log_modulus_of(const WideComplex<double>& z) {
    return std::log(length(z.mantissa)) + z.exponent * std::numbers::ln2;
}

// A bounded, smooth function of z: re z / (1 + |z|).
double lean_of(const WideComplex<double>& z) { return z.plain().x / (1 + length(z.plain())); }

KnownColouring mean_lean(size_t steps) {
    return {fmt::format("colour both; gather {}; s = s + re z/(1 + |z|); k = k + 1; end; turns s/k",
                        steps == SIZE_MAX ? "all" : fmt::format("last {}", steps)),
            [steps](const TrueOrbit& orbit) {
                const size_t count = std::min(steps, orbit.size() - 1);
                double sum = 0;
                for (const auto& z : std::span(orbit).last(count)) sum += lean_of(z);
                return sum / static_cast<double>(count);
            }};
}

std::vector<KnownColouring> of_last_steps() {
    return {
        mean_lean(5),
        mean_lean(150),
        {"colour both; turns re prev/(1 + |prev|)", [](const TrueOrbit& orbit) { return lean_of(orbit.rbegin()[1]); }},
        {"colour both; turns log_modulus/9", [](const TrueOrbit& orbit) { return log_modulus_of(orbit.back()) / 9; }},
        {"colour both; first = prev; gather last 3; end; turns re first/(1 + |first|)",
         [](const TrueOrbit& orbit) { return orbit.size() > 4 ? lean_of(orbit.rbegin()[4]) : 0; }}};
}

std::vector<KnownColouring> of_whole_orbits() {
    const auto least = [](const TrueOrbit& orbit) {
        return log_modulus_of(std::ranges::min(std::span(orbit).subspan(1), {}, log_modulus_of)) / 9;
    };
    return {mean_lean(SIZE_MAX),
            mean_lean(5),
            {"colour both; m = 1e9; gather all; if log_modulus < m then m = log_modulus end; end; turns m/9", least}};
}

Look look_of(const std::vector<std::string>& texts) {
    Look look = plain_look();
    look.layers.clear();
    for (const std::string& text : texts) look.layers.push_back(new_layer(TypedColouring(text)));
    return look;
}

// Each sample's values, one after the other.
std::vector<float> gathered_by(const RenderContext& context, const Scene& scene, const std::vector<std::string>& texts,
                               Size size = checked_size) {
    Patch patch{scene.view, scene.formula, size, 0, size.height, scene.iterations.limit};
    patch.serve(look_of(texts));
    Planner planner(context, false);
    std::optional<Plan> plan;
    while (!(plan = planner.plan(patch, patch))) std::this_thread::yield();
    Pass pass(context.backend, *plan, patch);
    while (!pass.done()) pass.run_slice(context.slice_seconds);
    std::vector<float> values(size.area() * texts.size());
    context.backend.copy(values.data(), pass.field()->channels().typed, values.size());
    return values;
}

std::vector<std::string> texts_of(const std::vector<KnownColouring>& known) {
    std::vector<std::string> texts;
    std::ranges::transform(known, std::back_inserter(texts), &KnownColouring::text);
    return texts;
}

// A pixel's orbit, and those of two points a twentieth of a pixel away, by which its values may be out.
struct CheckedPixel {
    int index;
    std::array<TrueOrbit, 3> orbits;
};

// Those whose count is the same at all three points.
std::vector<CheckedPixel> calm_pixels(const Scene& scene, const std::string& text) {
    const Formula twin{.julia = scene.formula.julia, .typed = TypedFormula(text)};
    TypedOracle oracle(twin, scene.iterations.limit,
                       2 * static_cast<int>(std::max(log10_of(scene.view.zoom), 0.0)) + 6);
    std::vector<CheckedPixel> pixels;
    for (int index = 5; index < checked_size.width * checked_size.height; index += 17) {
        const auto [row, column] = std::div(index, checked_size.width);
        const auto orbit = [&](double right, double down) {
            return oracle.orbit_at(true_point(scene.view, checked_size, column + 0.5 + right, row + 0.5 + down));
        };
        const std::array orbits{orbit(0, 0), orbit(0.05, 0), orbit(0, -0.05)};
        if (orbits[0].size() == orbits[1].size() && orbits[0].size() == orbits[2].size())
            pixels.push_back({index, orbits});
    }
    return pixels;
}

// `twin` is the scene's formula as text.
void expect_true_values(Backend& backend, const Scene& scene, std::string twin = "") {
    if (twin.empty()) twin = scene.formula.typed ? scene.formula.typed->text() : "start z = 0; z^2 + c";
    SCOPED_TRACE(fmt::format("{} at 1e{:.0f}", twin, log10_of(scene.view.zoom)));
    const std::vector<CheckedPixel> pixels = calm_pixels(scene, twin);
    int close = 0;
    int all = 0;
    for (const Precision precision : {Precision::fp64, Precision::fp32}) {
        for (const std::vector<KnownColouring>& known : {of_last_steps(), of_whole_orbits()}) {
            const std::vector<float> values = gathered_by({backend, precision}, scene, texts_of(known));
            EXPECT_EQ(std::ranges::count_if(values, is_typed_value), values.size());
            for (const auto& [index, orbits] : pixels) {
                for (size_t k = 0; k < known.size(); ++k, ++all) {
                    const double truth = known[k].truth(orbits[0]);
                    const double room = 2e-4 + std::abs(known[k].truth(orbits[1]) - truth) +
                                        std::abs(known[k].truth(orbits[2]) - truth);
                    EXPECT_NEAR(values[index * known.size() + k], truth, room)
                        << known[k].text << ", sample " << index << (precision == Precision::fp32 ? ", fp32" : "");
                    close += room < 0.02 ? 1 : 0;
                }
            }
        }
    }
    EXPECT_GE(pixels.size(), 4);
    EXPECT_GE(close, all / 2);
}

Scene deep_place(const RenderContext& context, Scene scene, double depth) {
    Dice dice;
    EXPECT_TRUE(dive(context, scene, depth, dice));
    return scene;
}

const Formula ship_then_cubic{{step_of(families[1], 2), step_of(families[0], 3)}, {}};
constexpr const char* ship_then_cubic_text = "start z = 0; if odd then z^3 + c else abs(z)^2 + c end; odd = 1 - odd";
constexpr const char* two_variables = "start z = 0; z^2 + c + 0.01 prev";
constexpr const char* four_variables = "start z = 0; z = z^2 + c + 0.01 w; w = v; v = u; u = z/2";

TEST_P(TypedColourings, AreTrueInShallowViews) {
    const Point home = point("-0.5", "0.1");
    expect_true_values(backend(), scene_at(home, "1.5", 700));
    expect_true_values(backend(), scene_at(point("0", "0"), "2", 701, {{Step{}}, point("-0.12", "0.75")}));
    expect_true_values(backend(), scene_at(home, "1.5", 601, ship_then_cubic), ship_then_cubic_text);
    expect_true_values(backend(), scene_at(home, "1", 300, {{step_of(families[0], 16)}, {}}), "start z = 0; z^16 + c");
    for (const char* text : {two_variables, four_variables})
        expect_true_values(backend(), scene_of(text, home, "1.5", 600));
    expect_true_values(backend(), scene_of("z - (z^3 - 1)/(3z^2); until |z - prev| < 0.001", home, "1", 200));
}

TEST_P(TypedColourings, AreTrueAtAnyDepthOfTheQuadratic) {
    expect_true_values(backend(), scene_at(point("0", "1"), "1e50", 400));
    expect_true_values(backend(), scene_at(point("0", "1"), "1e400", 1500));
    expect_true_values(backend(), scene_at(nucleus_near_tip(50), "3e58", 3007));
    expect_true_values(backend(), scene_at(nucleus_near_tip(90), "4e106", 4000));
    expect_true_values(backend(), scene_at(point("0", "0"), "1e45", 600, {{Step{}}, point("0", "1")}));
    expect_true_values(backend(), deep_place(context(), scene_at(point("-0.5", "0"), "1", 300), 20));
}

TEST_P(TypedColourings, AreTrueAtAnyDepthOfOtherFormulas) {
    const Point home = point("-0.5", "0");
    const Scene hybrid = deep_place(context(), scene_at(home, "1", 300, ship_then_cubic), 20);
    expect_true_values(backend(), hybrid, ship_then_cubic_text);
    for (const char* text : {two_variables, four_variables})
        expect_true_values(backend(), deep_place(context(), scene_of(text, home, "1", 300), 20));
    // Half of its samples need a second reference.
    expect_true_values(backend(), scene_of("start z = 0; z^2 + sqrt(c)", point("-1", "0"), "1e40", 600));
    expect_true_values(backend(), scene_of("start z = 0; c + z*z*1", nucleus_near_tip(50), "3e58", 3007));
}

TEST_P(TypedColourings, DependOnNeitherSlicesNorCompany) {
    std::vector<std::string> texts = texts_of(of_last_steps());
    for (size_t steps = 20; steps < 27; ++steps) texts.push_back(mean_lean(steps).text);  // more than one batch
    for (const Scene& scene :
         {scene_at(point("-0.745", "0.113"), "200", 2000), scene_at(nucleus_near_tip(50), "3e58", 3007),
          scene_of("start z = 0; z^2 + sqrt(c)", point("-1", "0"), "1e40", 600)}) {
        const std::vector<float> values = gathered_by(context(), scene, texts);
        EXPECT_EQ(gathered_by({backend(), Precision::automatic, 1e-7}, scene, texts), values);
        const std::vector<float> alone = gathered_by(context(), scene, {texts.back()});
        for (size_t i = 0; i < alone.size(); ++i) ASSERT_NEAR(values[(i + 1) * texts.size() - 1], alone[i], 1e-3);
    }
}

// Floats have lost most of these orbits long before they end.
TEST_P(TypedColourings, EndWithTheOrbitWhereRoundingDecidesTheCount) {
    const Scene scene =
        scene_at(point("-0.743643887037158704752191506114774", "0.131825904205311970493132056385139"), "1e14", 20'000);
    for (const char* steps : {"all", "last 4000"}) {
        const std::vector<float> values =
            gathered_by(context(Precision::fp32), scene,
                        {fmt::format("gather {}; k = k + (|z| >= 256); end; turns k", steps), "turns n == count"});
        int escaped = 0;
        int ended_once = 0;
        for (size_t i = 0; i < values.size(); i += 2) {
            escaped += is_typed_value(values[i]) ? 1 : 0;
            ended_once += values[i] == 1 ? 1 : 0;
        }
        EXPECT_GT(escaped, checked_size.area() / 2);
        EXPECT_GE(ended_once, escaped * 0.99);
    }
}

// The limits are far more steps than could be taken.
TEST_P(TypedColourings, AnOrbitInsideEndsAtTheLimitsPointOfItsCycle) {
    const std::vector<std::string> texts{"colour inside; turns |z|", "colour inside; turns period", "value 1",
                                         "colour inside; m = 9; gather all; if |z| < m then m = |z|; at = n end; end; "
                                         "turns at/period - floor(at/period)"};
    Scene typed = scene_of("start z = 0; c + z*z*1", point("-0.1225", "0.7448"), "2000", 0);
    for (auto [scene, period] : {std::pair{scene_at(typed.view.center, "2000", 0), 3},
                                 {typed, 3},
                                 {scene_at(nucleus_near_tip(50), "1e61", 0), 50}}) {
        for (const uint64_t past : {0, 1}) {
            scene.iterations = {false, 300'000'000'000 + past};
            const std::vector<float> values = gathered_by(context(), scene, texts, {4, 4});
            for (size_t i = 0; i < values.size(); i += texts.size()) {
                EXPECT_EQ(values[i] < 0.01, past == 0);
                EXPECT_EQ(values[i + 1], period);
                EXPECT_FALSE(is_typed_value(values[i + 2]));
                EXPECT_EQ(values[i + 3], 0);
            }
        }
    }
}

TEST_P(TypedColourings, AWeightedMeanHasNoBands) {
    const auto mean = [](const char* steps, const char* weight) {
        return fmt::format("gather {0}; s = s + {1} re z/|z|; t = t + {1}; end; turns s/t", steps, weight);
    };
    const std::vector<std::string> texts{mean("last 4", "weight"), mean("all", "weight"), "turns count + age",
                                         mean("all", "1")};
    const Point center = point("0.9", "1.1");
    for (const Scene& scene :
         {scene_at(center, "4000", 99), scene_at(center, "4000", 99, ship_then_cubic),
          scene_at(center, "4000", 99, {{step_of(families[0], 5)}, {}}), scene_of(two_variables, center, "4000", 99)}) {
        const std::vector<float> values = gathered_by(context(), scene, texts, {1200, 1});
        std::array<float, 4> leap{};
        for (size_t i = leap.size(); i < values.size(); ++i)
            leap[i % leap.size()] = std::max(leap[i % leap.size()], std::abs(values[i] - values[i - leap.size()]));
        EXPECT_LT(std::max({leap[0], leap[1], leap[2]}), 0.02) << testing::PrintToString(leap);
        EXPECT_GT(leap[3], 0.06);
    }
}

std::optional<double> position_for(Runner& runner, Backend& backend, Look look, uint64_t limit = 50) {
    Scene scene = scene_at(point("1", "1"), "100", limit);
    look.range = {false, 0, 5, 3};
    scene.look = look;
    const auto field = settle(runner, scene, {8, 8}).fields.back();
    return gradient_position(backend, *field, 5, 6, look, look.layers.back());
}

TEST_P(TypedColourings, PickTheirPlaceInTheGradient) {
    Runner runner(context());
    const auto position = [&](const char* text) {
        Look look = look_of({"value 0.9", text});
        look.palette.stops.resize(band_entries, look.palette.stops.back());
        return position_for(runner, backend(), look);
    };
    EXPECT_EQ(position("value 0.25"), 0.25);
    EXPECT_EQ(position("value -3"), 0);
    EXPECT_GT(position("value 3.25"), 0.999);
    EXPECT_EQ(position("turns -3.25"), 0.75);
    EXPECT_EQ(position("entry 7.9"), 7 / 256.0);
    EXPECT_EQ(position("entry 256"), 1 / 256.0);
    EXPECT_EQ(position("entry -2"), 0);
    for (const char* text : {"value 1/0", "turns 1e30*1e30", "if inside then value 0 end", "colour inside; value 0"})
        EXPECT_EQ(position(text), std::nullopt) << text;
    // With bands, a count that reaches the limit is inside.
    Look banded = look_of({"value 0.5"});
    banded.curve = Curve::bands;
    EXPECT_EQ(position_for(runner, backend(), banded, 6), 0.5);
    EXPECT_EQ(position_for(runner, backend(), banded, 5), std::nullopt);
    for (const bool shown : {false, true}) {
        Look look = look_of({"value 0.5"});
        look.layers[0].mask = {.colouring = Colouring::typed,
                               .typed = TypedColouring(shown ? "value 0.8" : "value 0.2")};
        EXPECT_EQ(position_for(runner, backend(), look).has_value(), shown);
    }
}

TEST_P(TypedColourings, OnlyANewTextOrParameterIterates) {
    Scene scene = scene_at(point("1", "1"), "100", 50);
    scene.look = look_of({"value 0.125", "value k/4"});
    Runner runner(context());
    const auto field = settle(runner, scene, {16, 16}).fields.back();
    Layer& layer = scene.look.layers[1];
    layer.opacity = 0.5;
    layer.blend = Blend::screen;
    layer.gradient = Gradient{palette_named("moss")};
    EXPECT_EQ(settle(runner, scene, {16, 16}).fields.back(), field);
    layer.typed->set_parameter("k", {Decimal::parse("2")});
    const auto changed = settle(runner, scene, {16, 16}).fields.back();
    EXPECT_EQ(gradient_position(backend(), *changed, 1, 1, scene.look, layer), 0.5);
    // An older Field still serves.
    EXPECT_EQ(gradient_position(backend(), *field, 1, 1, scene.look, layer), 0.25);
    scene.look.layers[0].visible = false;
    EXPECT_EQ(gradient_position(backend(), *changed, 1, 1, scene.look, layer), 0.5);
}

TEST_P(TypedColourings, PostersInBandsAndAntiAliasingAgreeWithTheWhole) {
    Scene scene = scene_at(point("-0.5", "0"), "1.3", 0);
    scene.look = look_of({"turns arg(z)/(2pi)", "colour inside; turns 3|z|"});
    RenderContext in_bands = context();
    in_bands.band_samples = size_t{48} * 12;
    const std::vector<Pixel> whole = pixels_of(context(), scene, {48, 32}, 4);
    EXPECT_EQ(pixels_of(in_bands, scene, {48, 32}, 4), whole);
    EXPECT_NE(pixels_of(context(), scene, {48, 32}, 1), whole);
}

TEST(ColouringCost, IsNotedForTheWholeOrbitAlone) {
    const TypedColouring whole("gather all; end; value 1");
    const Scene deep = scene_at(point("0", "1"), "1e50", 12345);
    EXPECT_EQ(cost_note(TypedColouring("gather last 9; end; value 1"), deep), std::nullopt);
    EXPECT_NE(cost_note(whole, deep).value().find("12345. At this depth"), std::string::npos);
    EXPECT_EQ(cost_note(whole, default_scene()).value().find("jumps"), std::string::npos);
}

}  // namespace
}  // namespace hadal::test
