// The ways round long orbits and slow places: that they are taken, and that the counts stay true.
#include "render/deep/minibrot_finder.hpp"
#include "render/deep/quadratic_orbit.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/plan/pass.hpp"
#include "render/plan/reference.hpp"
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Shortcuts);

constexpr Size patch_size{96, 64};

// The whole of the minibrot that the finder takes for that view.
Scene minibrot_in(Scene scene, uint64_t periods) {
    BuildControl control;
    const FoundMinibrot found = find_minibrot(scene.view, scene.formula, control);
    scene.view = view_of(found, scene.view, {.upright = true});
    scene.iterations = {false, periods * found.period};
    return scene;
}

std::shared_ptr<const Reference> reference_for(Backend& backend, const Scene& scene, NumberType type) {
    BuildControl control;
    const WideDouble spacing = sample_spacing(scene.view, patch_size);
    return build_reference(backend, {scene.formula, scene.view.center, spacing, scene.iterations.limit, type, {}, true},
                           control);
}

Patch patch_of(const Scene& scene) {
    return {scene.view, scene.formula, patch_size, 0, patch_size.height, scene.iterations.limit};
}

// A small one beside the cusp of one whose period is 393. Its orbit comes near 0 in each of those periods.
Scene minibrot_within_a_minibrot() {
    Scene scene = minibrot_in(scene_at(point("-1.79", "0"), "1e40", 1), 1);
    // The view is 5 high in the minibrot's own units.
    scene.view.center = point_at(scene.view, {5, 5}, {2.5 + 0.2549870375144766, 2.5 + 0.0005679790528465});
    scene.view.zoom = scene.view.zoom * 1e7;
    return minibrot_in(scene, 6);
}

TEST_P(Shortcuts, AnOrbitThatRepeatsItselfIsShortAndItsPicturesAreTrue) {
    const Scene deepest = minibrot_within_a_minibrot();
    const auto reference = reference_for(backend(), deepest, NumberType::fp64);
    EXPECT_GT(reference->steps, 3 * reference->points);
    // A reference also serves wider views, whose samples are too far out for its repeats.
    for (const double zoom : {1.0, 1e-3, 1e-7, 1e-30, 1e-60}) {
        SCOPED_TRACE(zoom);
        Scene scene = deepest;
        scene.view.zoom = scene.view.zoom * zoom;
        if (zoom == 1) expect_true_in_each_precision(scene, patch_size, 6);
        const Patch patch = patch_of(scene);
        Pass pass(backend(), reference->plan(patch, 4096), patch);
        while (!pass.done()) pass.run_slice(0.01);
        expect_true(scene, patch_size, counts_in(backend(), *pass.field()), 0.01, 6);
    }
}

TEST(RepeatedOrbit, HasThePointsOfPlainIteration) {
    const Scene scene = minibrot_within_a_minibrot();
    const WideDouble spacing = scaled(sample_spacing(scene.view, patch_size), -20);
    BuildControl control;
    const Point zero;
    const Orbit orbit =
        compute_orbit({zero, scene.view.center, true, {}, spacing, scene.iterations.limit, true}, control).orbit;
    ASSERT_GT(orbit.ends().size(), 20);

    BigComplex z(1024), c(1024);
    assign_point(c, scene.view.center);
    WideComplex<double> slope;
    for (size_t index = 1, steps = 0; index <= orbit.last(); ++index) {
        for (; steps < orbit.steps_to(index); ++steps) {
            slope = (z.wide() * slope * WideDouble(2) + WideComplex<double>{{1, 0}, 0}).normalized();
            z.square();
            z.add(c);
        }
        const WideDouble allowed = scaled(modulus(z.wide()), -51) + scaled(modulus(slope) * spacing, -16);
        ASSERT_TRUE(modulus(joined(orbit.wide(index)) - z.wide()) < allowed) << index;
    }
}

TEST_P(Shortcuts, MinibrotsOfHigherPowersGoAPeriodAtATime) {
    unsigned seed = 0;
    for (const Step& step :
         {Step{{}, 3, {}}, Step{{}, 5, {}}, Step{{}, 4, {}, {0.6, -0.9}}, Step{{}, 2, {}, {-1.5, 0.5}}}) {
        SCOPED_TRACE(step.power);
        const Scene scene = minibrot_in(DeepPlaceFinder(backend(), {{step}, {}}, ++seed).dive_to(60), 25);
        for (const NumberType type : {NumberType::fp32, NumberType::fp64}) {
            const Plan plan = reference_for(backend(), scene, type)->plan(patch_of(scene), 4096);
            EXPECT_TRUE(plan.stages[0].key.starts_with("power_minibrot")) << plan.stages[0].key;
        }
        expect_true_in_each_precision(scene, patch_size, 24);
        const std::vector<double> counts = counts_of(context(), scene, patch_size);
        EXPECT_GT(std::ranges::count(counts, INFINITY), 100);
    }
}

// The minibrot is 6e-16 across, so its periods differ from z^2 + c by 1e-7 of its size.
TEST_P(Shortcuts, FarDownInsideAMinibrotItsPeriodsKeepTheirNextTerms) {
    Scene scene =
        minibrot_in(scene_at(point("-0.74364388703715870475219150611477", "0.13182590420531197049"), "3e10", 1), 150);
    scene.view.center = point_at(scene.view, {5, 5}, {2.5 - 0.1010963638, 2.5 - 0.9562865108});
    scene.view.zoom = scene.view.zoom * 3e5;
    const Plan plan = reference_for(backend(), scene, NumberType::fp64)->plan(patch_of(scene), 4096);
    EXPECT_EQ(plan.stages[0].key, "bent_minibrot_fp64");
    expect_true_in_each_precision(scene, patch_size, 12);
}

// How many moves the middle samples of the top and the bottom row take as offsets.
int moves_of_two_samples(const Scene& scene) {
    const auto cpu = make_cpu_backend();
    const auto reference = reference_for(*cpu, scene, NumberType::fp64);
    const Plan plan = reference->plan(patch_of(scene), 4096);
    Perturbed<double, CycleShape> stage;
    std::memcpy(static_cast<void*>(&stage), plan.stages.at(0).arguments.data(), sizeof stage);
    int moves = 0;
    for (const int row : {0, patch_size.height - 1}) {
        decltype(stage)::Lane lane;
        stage.load({{scene.iterations.limit, static_cast<uint32_t>(row * patch_size.width + patch_size.width / 2),
                     Origin::fresh}},
                   lane);
        while (stage.move(lane)) ++moves;
    }
    return moves;
}

TEST_P(Shortcuts, SamplesJumpAlongAFoldOnTheRealAxis) {
    const Step ship = step_of(families[1], 2);
    const Step negated{{.abs_y = true}, 2, {.abs_y = true, .negate_y = true}};
    for (const Formula& formula : {Formula{{ship}, {}}, Formula{{negated}, {}}, Formula{{Step{}, ship}, {}}}) {
        // On the axis, some pixels off it either way, and well clear of it.
        for (const char* height : {"0", "1e-300", "-7e-301", "3e-297"}) {
            SCOPED_TRACE(testing::Message() << formula.steps.size() << " steps at " << height);
            const Scene scene = scene_at(point("-1.9", height), "1e300", 4000, formula);
            expect_true_in_each_precision(scene, patch_size, 12);
            EXPECT_LT(moves_of_two_samples(scene), 200);
        }
    }
}

}  // namespace
}  // namespace hadal::test
