// The distance from the carried derivative, against differences of the oracle's counts.
#include <numbers>

#include "tests/support/deep_places.hpp"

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

// In pixels, pointing away from the set, with y upwards. Not a number where the point does not escape.
Vec2 true_distance(const Scene& scene, int index) {
    constexpr double nudge = 1e-5;
    const int row = index / distance_size.width;
    const auto at = [&](double x, double y) {
        return true_count(scene, distance_size, index % distance_size.width + 0.5 + x, row + 0.5 - y);
    };
    const double here = at(0, 0);
    const Vec2 gradient = Vec2{at(nudge, 0) - here, at(0, nudge) - here} * (1 / nudge);
    return gradient * (-1 / (std::numbers::ln2 * norm(gradient)));
}

// Half of the pixels are those nearest to the set that the precision's shift leaves within the bound. There,
// differences between neighbours are far out.
void expect_true_distances(const RenderContext& context, const Scene& scene, double least) {
    const std::vector<RawSample> raw = raw_of(context, scene);
    const std::vector<double> distances = distances_of(context, scene);
    std::vector<int> pixels;
    for (int i = 0; i < static_cast<int>(distances.size()); ++i) {
        if (distances[i] > least) pixels.push_back(i);
    }
    constexpr size_t checked = 16;
    ASSERT_GT(pixels.size(), 10 * checked);
    std::ranges::sort(pixels, {}, [&](int i) { return distances[i]; });
    for (size_t k = 0; k < checked; ++k) {
        const int i = pixels[k % 2 == 0 ? k : k * pixels.size() / checked];
        const Vec2 truth = true_distance(scene, i);
        EXPECT_NEAR(distances[i] / length(truth), 1, 0.02) << i;
        EXPECT_LT(length(Vec2{raw[i].distance_x, raw[i].distance_y} - truth), 0.02 * length(truth)) << i;
    }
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
        SCOPED_TRACE(scene_to_toml(scene));
        expect_true_distances(context(), scene, 0.1);
        expect_true_distances(context(Precision::fp32), scene, 0.3);
    }
}

TEST_P(TrueDistance, ChangesNoCountAndDependsOnNoSliceOrProcessor) {
    const auto plain = make_cpu_backend(1, InstructionSet::baseline);
    for (Scene scene : {scene_at(point("-0.745", "0.113"), "200", 0), scene_at(nucleus_near_tip(50), "3e58", 6000)}) {
        for (const Precision precision : {Precision::fp32, Precision::fp64}) {
            const std::vector<double> expected = distances_of({*plain, precision}, scene);
            const std::vector<double> sliced = distances_of({backend(), precision, 1e-6}, scene);
            for (size_t i = 0; i < expected.size(); ++i) ASSERT_NEAR(sliced[i], expected[i], 1e-4 * expected[i]) << i;

            const std::vector<double> counts = counts_of(context(precision), scene, distance_size);
            scene.look.relief.depth = 1;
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
