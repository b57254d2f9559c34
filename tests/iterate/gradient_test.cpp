// The distance from the carried derivative, against differences of the oracle's counts.
#include <numbers>

#include "render/formula/program.hpp"
#include "tests/support/deep_places.hpp"
#include "tests/support/typed_oracle.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(TrueDistance);

constexpr Size distance_size{96, 64};

std::vector<RawSample> raw_of(RenderContext context, const Scene& scene) {
    std::vector<RawSample> raw;
    const auto keep = [&](const Band& band) { raw.insert(raw.end(), band.raw.begin(), band.raw.end()); };
    Runner(std::move(context)).run({scene, distance_size, Output::raw, 1, keep, 1});
    return raw;
}

std::vector<double> distances_of(RenderContext context, const Scene& scene) {
    std::vector<double> values;
    const auto keep = [&](const Band& band) { values.insert(values.end(), band.counts.begin(), band.counts.end()); };
    Runner(std::move(context))
        .run({.scene = scene,
              .size = distance_size,
              .output = Output::counts,
              .deliver = keep,
              .quantity = Quantity::distance});
    return values;
}

// A typed formula's smooth count, but for a constant, as docs/formulas.md defines it for a test of |z| or, if the orbit
// converges, of |z - prev|.
double typed_count(const Scene& scene, const Point& point) {
    TypedOracle oracle(scene.formula, scene.iterations.limit, static_cast<int>(log10_of(scene.view.zoom)) + 12);
    const double count = oracle.count_at(point);
    if (!std::isfinite(count)) return NAN;
    const auto z = [&](int back) { return oracle.z_after(point, static_cast<int>(count) - back); };
    const Point last = z(0);
    const Point before = z(1);
    const auto level = [](const Point& a, const Point& b) {
        return std::asinh(2 * std::numbers::ln2 * log2_of(length(difference(a, b))));
    };
    const std::vector<double> thresholds = scene.formula.typed->program().thresholds(scene.formula.typed->parameters());
    const bool converges = length(difference(last, before)) < WideDouble(1e-3);
    const double from = level(before, converges ? z(2) : Point{});
    const double threshold = converges ? std::ranges::min(thresholds) : std::ranges::max(thresholds);
    return count + (std::asinh(std::log(threshold)) - from) / (level(last, converges ? before : Point{}) - from);
}

// In pixels, pointing away from the set, with y upwards. Not a number where the point does not escape.
Vec2 true_distance(const Scene& scene, int index) {
    constexpr double nudge = 1e-5;
    const int row = index / distance_size.width;
    const auto at = [&](double right, double up) {
        const Vec2 place{index % distance_size.width + 0.5 + right, row + 0.5 - up};
        if (!is_interpreted(scene.formula)) return true_count(scene, distance_size, place.x, place.y);
        return typed_count(scene, true_point(scene.view, distance_size, place.x, place.y));
    };
    const double here = at(0, 0);
    const Vec2 gradient = Vec2{at(nudge, 0) - here, at(0, nudge) - here} * (1 / nudge);
    return gradient * (-1 / (std::log(degree(scene.formula)) * norm(gradient)));
}

// Half of the pixels are those nearest to the set that the precision's shift leaves within the bound. There,
// differences between neighbours are far out. Gives each one's relative error, in ascending order.
std::vector<double> distance_errors(const RenderContext& context, const Scene& scene, double least, size_t checked) {
    const std::vector<RawSample> raw = raw_of(context, scene);
    const std::vector<double> distances = distances_of(context, scene);
    std::vector<int> pixels;
    for (int i = 0; i < static_cast<int>(distances.size()); ++i) {
        if (distances[i] > least && distances[i] < 1e3 && raw[i].count > 3) pixels.push_back(i);
    }
    if (pixels.size() < 160) throw std::runtime_error("the picture is too flat to check");
    std::ranges::sort(pixels, {}, [&](int i) { return distances[i]; });
    std::vector<double> errors;
    for (size_t k = 0; k < checked; ++k) {
        const int i = pixels[k % 2 == 0 ? k : k * pixels.size() / checked];
        const Vec2 truth = true_distance(scene, i);
        const double error = std::max(std::abs(distances[i] - length(truth)),
                                      length(Vec2{raw[i].distance_x, raw[i].distance_y} - truth));
        errors.push_back(std::isfinite(error) ? error / length(truth) : INFINITY);
    }
    std::ranges::sort(errors);
    return errors;
}

void expect_true_distances(const RenderContext& context, const Scene& scene, double least, size_t checked = 16) {
    EXPECT_LT(distance_errors(context, scene, least, checked).back(), 0.02);
}

TEST_P(TrueDistance, ThroughEveryStageAndJump) {
    std::vector<Scene> scenes;
    for (const Formula& formula : {Formula{}, Formula{{Step{}}, point("-0.8", "0.156")}}) {
        DeepPlaceFinder finder(backend(), formula, 3);
        for (const double zoom_log2 : {1.0, 20.0, 45.0, 150.0}) scenes.push_back(finder.dive_to(zoom_log2));
    }
    scenes.push_back(scene_at(nucleus_near_tip(50), "3e58", 6000));
    scenes.push_back(scene_at(point("0", "1"), "1e400", 3000));
    scenes.push_back(scene_at(point("0", "0"), "1e45", 3000, {{Step{}}, point("0", "1")}));
    for (const double stretch : {3.0, 100.0}) {
        Scene& skewed = scenes.emplace_back(scene_at(point("0", "1"), "1e30", 3000));
        skewed.view = {skewed.view.center, skewed.view.zoom, 70, {stretch, 25}, true};
    }
    for (const Scene& scene : scenes) {
        SCOPED_TRACE(place_of(scene));
        expect_true_distances(context(), scene, 0.1);
        expect_true_distances(context(Precision::fp32), scene, 0.3);
    }
}

TEST_P(TrueDistance, InFoldsPowersAndHybrids) {
    const Step ship = step_of(families[1], 2);
    const std::vector<Step> hybrid{ship, {{}, 5, {.abs_x = true}, {0.6, -0.8}}, step_of(families[2], 3)};
    for (const Formula& formula :
         {Formula{{ship}, {}}, Formula{{step_of(families[0], 3)}, {}}, Formula{{step_of(families[0], 12), Step{}}, {}},
          Formula{hybrid, {}}, Formula{{ship}, point("0.35", "-1.1")}}) {
        DeepPlaceFinder finder(backend(), formula, 3);
        for (const double zoom_log2 : {1.0, 20.0, 45.0, 150.0}) {
            const Scene& scene = finder.dive_to(zoom_log2);
            SCOPED_TRACE(place_of(scene));
            expect_true_distances(context(), scene, 0.1);
            // A twelfth power can bring neighbours nearer again than floats tell apart, after they have gone direct.
            if (formula.steps[0].power == 12) continue;
            SCOPED_TRACE("fp32");
            expect_true_distances(context(Precision::fp32), scene, 0.5);
        }
    }
}

TEST_P(TrueDistance, InTypedFormulas) {
    const std::optional<Point> none;
    for (const auto& [text, seed] : {
             std::pair{"z^3 - z^2 + c", none},
             {"start z = c/2; fold(z)^2 + prev/5 + c", none},
             {"z^2 + c + prev/4", point("-0.7", "0.45")},
             {"start w = z/2; start v = 1; u = z^2 + c + w/8 + conj(v)/9; v = w; w = z; z = u", point("-0.8", "0.35")},
             {"c sin z; until |z| > 20", none},
             {"start z = 1; z - (z^3 - 1)/(3z^2) + c; until |z - prev| < 1e-5 or |z| > 1e10", none},
             {"z - (z^3 - 1)/(3z^2)", none},
         }) {
        Formula formula{{Step{}}, seed};
        set_typed(formula, TypedFormula(text));
        DeepPlaceFinder finder(backend(), formula, 4);
        // Nova's latest orbits lie in smooth basins, where a dive would lose the set.
        const bool is_nova = std::string_view(text).starts_with("start z = 1");
        for (const double zoom_log2 : is_nova ? std::vector{1.0} : std::vector{1.0, 60.0}) {
            const Scene& scene = finder.dive_to(zoom_log2);
            SCOPED_TRACE(place_of(scene));
            expect_true_distances(context(), scene, 0.1, 10);
            // Floats know a last move of 1e-5 only to a hundredth, and the rate at which moves shrink less well.
            const std::vector<double> errors = distance_errors(context(Precision::fp32), scene, 0.5, 10);
            EXPECT_LT(may_converge(formula) ? errors[7] / 10 : errors.back(), 0.02);
        }
    }
}

TEST_P(TrueDistance, ChangesNoCountAndDependsOnNoSliceOrProcessor) {
    const auto plain = make_cpu_backend(1, InstructionSet::baseline);
    Formula typed;
    set_typed(typed, TypedFormula("fold(z)^3 + prev/5 + c"));
    for (Scene scene : {scene_at(point("-0.745", "0.113"), "200", 0), scene_at(nucleus_near_tip(50), "3e58", 6000),
                        DeepPlaceFinder(backend(), {{step_of(families[1], 2)}, {}}, 3).dive_to(70),
                        scene_at({}, "1", 300, typed), DeepPlaceFinder(backend(), typed, 3).dive_to(70)}) {
        for (const Precision precision : {Precision::fp32, Precision::fp64}) {
            const std::vector<double> expected = distances_of({*plain, precision}, scene);
            const std::vector<double> sliced = distances_of({backend(), precision, 1e-6}, scene);
            for (size_t i = 0; i < expected.size(); ++i) ASSERT_NEAR(sliced[i], expected[i], 1e-4 * expected[i]) << i;

            const std::vector<double> counts = counts_of(context(precision), scene, distance_size);
            set_strength(scene.look, Colouring::relief, 1);
            Runner runner(context(precision));
            const Field& field = *settle(runner, scene, distance_size).fields.back();
            ASSERT_NE(field.channels().gradient, nullptr);
            if (!scene.iterations.automatic) {
                EXPECT_EQ(differing(counts_in(backend(), field), counts), 0);
            }
        }
    }
}

}  // namespace
}  // namespace hadal::test
