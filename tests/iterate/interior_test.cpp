// The inside's multiplier, settling and distance to its edge, against plain iteration and known shapes.
#include <set>

#include "render/color/oklab.hpp"
#include "render/paint/shader.hpp"
#include "tests/support/deep_places.hpp"
#include "tests/support/typed_oracle.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Inside);

constexpr Size inside_size{60, 40};

struct InsideSample {
    int column;
    int row;
    uint32_t period;
    Interior interior;
    double distance;  // to the edge, in pixels
};

// Those with a period, from a Field that is copied to the host.
std::vector<InsideSample> inside_samples(const RenderContext& context, Scene scene) {
    set_strength(scene.look, Colouring::settling, 1);
    Runner runner(context);
    const Field& field = *settle(runner, scene, inside_size).fields.back();
    const auto cpu = make_cpu_backend(1);
    const Field copy(*cpu, field.patch);
    for_each_channel(field.patch.channels, [&](auto channel, size_t /*values*/) {
        context.backend.copy(copy.channels().*channel, field.channels().*channel, inside_size.area());
    });
    FieldView view = view_of(field);
    view.channels = copy.channels();
    std::vector<InsideSample> samples;
    for (int row = 0; row < inside_size.height; ++row) {
        for (int column = 0; column < inside_size.width; ++column) {
            const size_t index = view.index(column, row);
            const Sample sample = copy.samples().load(index);
            if (sample.status != SampleStatus::inside || view.channels.period[index] == 0) continue;
            samples.push_back({column, row, view.channels.period[index], view.channels.interior[index],
                               1 / slope_in(view, column, row, sample).steepest});
        }
    }
    return samples;
}

Point point_of(const Scene& scene, const InsideSample& sample) {
    return true_point(scene.view, inside_size, sample.column + 0.5, sample.row + 0.5);
}

// The rate at which a period's moves shrink, over 24 periods that begin after 40.
double true_multiplier(const Scene& scene, const char* text, const InsideSample& sample) {
    Formula formula = scene.formula;
    set_typed(formula, TypedFormula(text));
    TypedOracle oracle(formula, 0, 2 * static_cast<int>(log10_of(scene.view.zoom)) + 60);
    const auto move = [&](int periods) {
        const auto z = [&](int n) {
            return oracle.z_after(point_of(scene, sample), n * static_cast<int>(sample.period));
        };
        return log2_of(length(difference(z(periods + 1), z(periods))));
    };
    return std::exp2((move(64) - move(40)) / 24);
}

TEST_P(Inside, TheMultiplierIsTheRateAtWhichOrbitsSettle) {
    struct Case {
        const char* text;
        Scene scene;
        double tolerance;  // that rate is even only where the multiplier is a complex number
    };
    const auto typed = [](const char* text, const Point& center, const char* zoom) {
        Scene scene = scene_at(center, zoom, 20'000);
        set_typed(scene.formula, TypedFormula(text));
        return scene;
    };
    const Formula ship{{step_of(families[1], 2)}, {}};
    // On the real axis the first of these has the same minibrots as z^2 + c.
    const char* folded = "start z = 0; fold(z)^2 + c";
    const char* quadratic = "start z = 0; z (z + 1) - z + c";
    for (const auto& [text, scene, tolerance] : {
             Case{"z^2 + c", scene_at(point("-0.6", "0"), "2", 5000), 0.002},
             {"z^2 + c", scene_at(point("-0.12", "0.75"), "15", 5000), 0.002},
             {"z^2 + c", scene_at(nucleus_near_tip(12), "3e12", 20'000), 0.002},
             {"z^2 + c", scene_at(nucleus_near_tip(50), "2e58", 50'000), 0.002},
             {"z^3 + c", scene_at({}, "2", 5000, {{step_of(families[0], 3)}, {}}), 0.002},
             {folded, scene_at(point("-0.4", "-0.3"), "2", 5000, ship), 0.05},
             {folded, scene_at(nucleus_near_tip(30), "2e34", 20'000, ship), 0.05},
             {quadratic, typed(quadratic, point("-0.6", "0"), "2"), 0.002},
             {quadratic, typed(quadratic, nucleus_near_tip(30), "2e34"), 0.002},
             {"z^2 + c + prev/4", typed("z^2 + c + prev/4", point("-0.3", "0"), "3"), 0.12},
         }) {
        for (const Precision precision : {Precision::fp64, Precision::fp32}) {
            SCOPED_TRACE(place_of(scene) + (precision == Precision::fp32 ? "fp32" : "fp64"));
            std::vector<InsideSample> samples = inside_samples(context(precision), scene);
            std::erase_if(samples,
                          [](const auto& each) { return each.interior.pull < 0.2 || each.interior.pull > 0.7; });
            ASSERT_GT(samples.size(), 20);
            for (size_t i = 0; i < 6; ++i) {
                const InsideSample& sample = samples[i * samples.size() / 6];
                EXPECT_NEAR(1 - sample.interior.pull, true_multiplier(scene, text, sample), tolerance) << i;
            }
        }
    }
}

TEST_P(Inside, TheDistanceToTheEdgeOfTheDiscOfPeriodTwo) {
    for (const auto& [re, zoom] : {std::pair{"-1", "6"}, {"-1.2499", "1e4"}}) {
        const Scene scene = scene_at(point(re, "0"), zoom, 5000);
        int checked = 0;
        for (const InsideSample& sample : inside_samples(context(), scene)) {
            const double pixel = pixel_size(scene.view, inside_size).plain();
            const double from_middle = length(plain(point_of(scene, sample)) + Vec2{1, 0}) / pixel;
            const double distance = 0.25 / pixel - from_middle;
            if (sample.period != 2 || distance < 1.5 || from_middle < 6) continue;
            EXPECT_NEAR(sample.distance / distance, 1, 0.07) << sample.column << ' ' << sample.row;
            ++checked;
        }
        EXPECT_GT(checked, 300);
    }
}

TEST_P(Inside, AJuliaSetsSettlingIsTheStepsToItsCycleAtAnyDepth) {
    for (const char* text : {"z^2 + c", "z (z + 1) - z + c"}) {
        for (const char* zoom : {"1.5", "1e7", "1e40"}) {
            for (const Precision precision : {Precision::fp64, Precision::fp32}) {
                // The fixed point -0.6 lies between two parts of the inside, with the cycle near 0 and -1.
                Scene scene = scene_at(point("-0.6", "0"), zoom, 5000, {{Step{}}, point("-0.96", "0")});
                set_typed(scene.formula, TypedFormula(text));
                SCOPED_TRACE(place_of(scene) + (precision == Precision::fp32 ? "fp32" : "fp64"));
                const std::vector<InsideSample> samples = inside_samples(context(precision), scene);
                ASSERT_GT(samples.size(), 100);
                EXPECT_TRUE(std::ranges::all_of(samples, [](const auto& each) { return each.distance > 1e-6; }));
                TypedOracle oracle(scene.formula, 0, 100);
                for (size_t i = 0; i < 12; ++i) {
                    const InsideSample& sample = samples[i * samples.size() / 12];
                    EXPECT_EQ(sample.period, 2);
                    EXPECT_NEAR(sample.interior.pull, 1 - 4 * 0.04, 1e-3);
                    const auto move_from = [&](int steps) {
                        const Point place = point_of(scene, sample);
                        return length(difference(oracle.z_after(place, steps + 2), oracle.z_after(place, steps)))
                            .plain();
                    };
                    const int steps = 2 * static_cast<int>(std::ceil(sample.interior.settling));
                    EXPECT_LT(move_from(steps), 0.84 / 16 * 1.05);
                    EXPECT_TRUE(sample.interior.settling < 0.01 || move_from(steps - 2) > 0.84 / 16 * 0.95);
                }
            }
        }
    }
}

TEST_P(Inside, AJuliaSetsEdgeIsFoundWithinASmallFactor) {
    const Scene scene = scene_at({}, "1.8", 5000, {{Step{}}, point("0", "0")});
    const std::vector<InsideSample> samples = inside_samples(context(), scene);
    ASSERT_GT(samples.size(), 900);
    for (const InsideSample& sample : samples) {
        const double distance =
            (1 - length(plain(point_of(scene, sample)))) / pixel_size(scene.view, inside_size).plain();
        EXPECT_LT(sample.distance, 1.5 * distance);
        EXPECT_GT(sample.distance, 0.24 * distance);
    }
}

TEST_P(Inside, TheDefaultLookShowsItInJuliaSetsAndLeavesMinibrotsDark) {
    Scene scene = default_scene();
    EXPECT_FALSE(channels_for(scene.look, scene.formula).period);
    const auto brightness_in_the_middle = [&] {
        std::set<int> levels;
        const std::vector<Pixel> pixels = pixels_of(context(), scene, inside_size);
        for (int i = -5; i <= 5; ++i) {
            const Pixel pixel = pixels[inside_size.area() / 2 + inside_size.width / 2 + i];
            levels.insert(pixel.red + pixel.green + pixel.blue);
        }
        return levels;
    };
    scene.view = scene_at(nucleus_near_tip(12), "1e14", 0).view;
    EXPECT_LT(*brightness_in_the_middle().rbegin(), 30);
    scene.view = scene_at({}, "1.5", 0).view;
    scene.formula.julia = point("-0.4", "0.3");
    const std::set<int> levels = brightness_in_the_middle();
    EXPECT_GT(levels.size(), 4);
    EXPECT_GT(*levels.rbegin(), 100);
}

TEST(PeriodColours, TheEyeCanTellThemApart) {
    std::vector<Oklab> seen{to_oklab({})};
    for (uint32_t period = 2; period <= 12; ++period) {
        const Oklab color = to_oklab(to_srgb8(to_srgb(mix({}, period_color(period), static_cast<float>(period_tint)))));
        for (const Oklab& other : seen)
            EXPECT_GT(std::hypot(color[0] - other[0], color[1] - other[1], color[2] - other[2]), 0.06) << period;
        seen.push_back(color);
    }
}

}  // namespace
}  // namespace hadal::test
