// A typed formula's generated source compiles, and on a GPU takes over from the interpreter with the same counts.
#include <fmt/format.h>

#include <list>
#include <set>
#include <thread>

#include "cuda/nvrtc.hpp"
#include "render/paint/shader.hpp"
#include "render/plan/derived/derived_reference.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/plan/pass.hpp"
#include "render/plan/planner.hpp"
#include "render/plan/typed/interpreted_plan.hpp"
#include "tests/support/deep_places.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal::test {
namespace {

constexpr std::array formulas_to_compile{
    "z^3 + c*sin(z)",
    "fold(z)^2 + prev/5 + c",
    "z - (z^3 - 1)/(3z^2)",
    "start z = c\nif re(z) < 0\nw = w + tan(z)\nelse\nv = sqrt(v + z)\nend\nz = z^2.5 + secret*w/(1 + |v|) + c",
};

Scene typed_home(const char* text) {
    Scene scene = scene_at(point("0.013", "0.007"), "1", 300);
    set_typed(scene.formula, TypedFormula(text));
    return scene;
}

TEST(CompiledFormula, ItsSourceCompilesAndHoldsNoneOfItsText) {
    ASSERT_TRUE(nvrtc_version());
    const auto backend = make_cpu_backend();
    for (const char* text : formulas_to_compile) {
        Scene scene = typed_home(text);
        const auto source_now = [&] {
            const Patch patch{scene.view, scene.formula, {16, 9}, 0, 9, 100, {.gradient = text[0] != 'z'}};
            return *interpreted_plan(*backend, patch, Precision::fp32).stages.at(0).source;
        };
        const StageSource source = source_now();
        EXPECT_EQ(source.text.find("secret"), std::string::npos);
        EXPECT_NE(compile_with_nvrtc(with_stage_headers(source.text), 75).find(source.key), std::string::npos);
        if (scene.formula.typed->parameters().empty()) continue;
        scene.formula.typed->set_parameter("secret", parse_complex("0.3-2i"));
        EXPECT_EQ(source_now().key, source.key);
    }
    EXPECT_THROW(compile_with_nvrtc("mistake", 75), DeviceError);
}

Patch hybrid_patch() {
    const Formula hybrid{{step_of(families[1], 2), {{}, 5, {.abs_x = true}, {0.6, -0.8}}, step_of(families[2], 3)}, {}};
    return {home_view(hybrid), hybrid, {160, 90}, 0, 90, 2001};
}

TEST(CompiledFormula, AHybridsSourceCompiles) {
    Patch patch = hybrid_patch();
    for (const bool sloped : {false, true}) {
        patch.channels.gradient = sloped;
        const StageSource source = *direct_stage<float>(patch, {}).source;
        EXPECT_NE(compile_with_nvrtc(with_stage_headers(source.text), 75).find(source.key), std::string::npos);
    }
}

// At a repelling fixed point, where the counts vary at any depth.
Patch deep_typed_patch() {
    Scene scene = scene_at(point("1", "0"), "1e200", 1500);
    set_typed(scene.formula,
              TypedFormula("start w = 1; v = fold(z)^2 + sin(z - 1)/4 + (w - 1)/8; w = z; z = v; until |z| > 9"));
    return {scene.view, scene.formula, {96, 54}, 0, 54, scene.iterations.limit};
}

Patch deep_hybrid_patch() {
    Patch patch = hybrid_patch();
    patch.formula.steps[1] = {{}, 3, {.abs_y = true}, {0.8, 0.3}};
    const auto cpu = make_cpu_backend();
    const Scene scene = DeepPlaceFinder(*cpu, patch.formula, 1).dive_to(100);
    patch.view = scene.view;
    patch.limit = scene.iterations.limit;
    return patch;
}

std::vector<std::pair<Patch, NumberType>> deep_patches() {
    using enum NumberType;
    const Patch hybrid = deep_hybrid_patch();
    Patch ship = deep_typed_patch();
    set_typed(ship.formula, TypedFormula("start z = 0; fold(z)^2 + c"));
    ship.view.center = point("-2", "0");
    const auto sloped = [](Patch patch) {
        patch.channels = {.period = true, .gradient = true, .interior = true};
        return patch;
    };
    return {
        {deep_typed_patch(), fp64}, {sloped(ship), fp32}, {hybrid, fp32}, {hybrid, fp32_pair}, {sloped(hybrid), fp64}};
}

DerivedReference reference_for(Backend& backend, const Patch& patch, NumberType type) {
    BuildControl control;
    return {backend,
            {patch.formula, patch.view.center, sample_spacing(patch.view, patch.picture), patch.limit, type},
            control};
}

TEST(CompiledFormula, ItsPerturbedFormCompilesAndIsTheOneExpected) {
    const auto backend = make_cpu_backend();
    for (const auto& [patch, type] : deep_patches()) {
        const DerivedReference reference = reference_for(*backend, patch, type);
        const Plan plan = reference.plan(patch, 1);
        Pass pass(*backend, plan, patch);
        while (!pass.done()) pass.run_slice(1);
        const std::vector<double> counts = counts_in(*backend, *pass.field());
        EXPECT_GT(std::set(counts.begin(), counts.end()).size(), 100);
        const auto [offsets, direct] = reference.form.sources(patch, type);
        EXPECT_EQ(plan.stages.at(0).source->key, offsets.key);
        EXPECT_EQ(plan.stages.at(1).source->key, direct.key);
        EXPECT_NE(compile_with_nvrtc(with_stage_headers(offsets.text), 75).find(offsets.key), std::string::npos);
    }
}

// One for each kind of walker.
std::vector<Patch> coloured_patches() {
    Look look;
    for (const char* text :
         {"gather last 9; s = s + weight sin(secret arg z); t = t + weight; end; value s/t",
          "colour both; m = 9; gather all; if log_modulus < m then m = log_modulus end; end; turns m"})
        look.layers.push_back(new_layer(TypedColouring(text)));
    const Scene typed = typed_home(formulas_to_compile[0]);
    const Scene deep = scene_at(point("0", "1"), "1e50", 400);
    std::vector<Patch> patches{hybrid_patch(),
                               {typed.view, typed.formula, {32, 18}, 0, 18, 300},
                               {deep.view, deep.formula, {32, 18}, 0, 18, 400},
                               deep_typed_patch()};
    for (Patch& patch : patches) patch.serve(look);
    return patches;
}

Plan awaited_plan(const RenderContext& context, const Patch& patch) {
    Planner planner(context, false);
    std::optional<Plan> plan;
    while (!(plan = planner.plan(patch, patch))) std::this_thread::yield();
    return *plan;
}

TEST(CompiledFormula, ColouringsCompileWithEachWalker) {
    const auto backend = make_cpu_backend();
    for (Patch patch : coloured_patches()) {
        const Plan plan = awaited_plan({*backend}, patch);
        const auto source_now = [&] {
            const Field field(*backend, patch);
            return *ColouringBatch(*backend, field, 0).stage(plan.plain->stages).source;
        };
        const StageSource source = source_now();
        EXPECT_EQ(source.text.find("secret"), std::string::npos);
        EXPECT_NE(compile_with_nvrtc(with_stage_headers(source.text), 75).find(source.key), std::string::npos);
        patch.colourings[0].set_parameter("secret", parse_complex("3"));
        EXPECT_EQ(source_now().key, source.key);
    }
}

using TakeOver = OnEachBackend;
INSTANTIATE_TEST_SUITE_P(, TakeOver, testing::Values("cuda"), [](const auto& about) { return about.param; });

TEST_P(TakeOver, ACompiledHybridGivesTheBuiltInStagesCounts) {
    const Patch patch = hybrid_patch();
    const auto counts_by = [&](const StageCall& stage) {
        Pass pass(backend(), {{stage}, ""}, patch);
        while (!pass.done()) pass.run_slice(1e-5);
        return counts_in(backend(), *pass.field());
    };
    for (StageCall stage : {direct_stage<float>(patch, {}), direct_stage<double>(patch, {})}) {
        StageCall built_in = stage;
        built_in.source.reset();
        stage.key = "not built in";
        stage.source->is_awaited = true;
        const std::vector<double> counts = counts_by(stage);
        EXPECT_EQ(counts, counts_by(built_in));
        EXPECT_GT(std::ranges::count(counts, INFINITY), 100);
    }
}

TEST_P(TakeOver, CompiledOffsetsGiveTheCountsOfTheCpu) {
    for (const auto& deep : deep_patches()) {
        const auto counts_on = [&](Backend& on) {
            const DerivedReference reference = reference_for(on, deep.first, deep.second);
            Plan plan = reference.plan(deep.first, 1);
            plan.stages[0].source->is_awaited = true;
            Pass pass(on, std::move(plan), deep.first);
            while (!pass.done()) pass.run_slice(1e-4);
            return counts_in(on, *pass.field());
        };
        const std::vector<double> counts = counts_on(backend());
        EXPECT_EQ(differing(counts, counts_on(*make_cpu_backend())), 0);
        EXPECT_GT(std::set(counts.begin(), counts.end()).size(), 100);
    }
}

std::vector<double> distances_by(Backend& backend, Plan plan, const Patch& patch) {
    for (StageCall& stage : plan.stages) stage.source->is_awaited = true;
    Pass pass(backend, std::move(plan), patch);
    while (!pass.done()) pass.run_slice(1e-4);
    std::vector<double> distances(patch.size().area());
    backend.fill_host(distances.data(), distances.size(),
                      [&](double* to) { backend.apply(DistanceKernel{view_of(*pass.field()), to}, patch.size()); });
    return distances;
}

TEST_P(TakeOver, CompiledStagesGiveTheDistancesOfTheCpu) {
    const auto cpu = make_cpu_backend();
    const auto expect_same = [&](Patch patch, const auto& plan_on) {
        patch.channels.gradient = true;
        const std::vector<double> expected = distances_by(*cpu, plan_on(*cpu, patch), patch);
        const std::vector<double> found = distances_by(backend(), plan_on(backend(), patch), patch);
        for (size_t i = 0; i < found.size(); ++i)
            ASSERT_TRUE(found[i] == expected[i] || std::abs(found[i] / expected[i] - 1) < 1e-3) << i;
        EXPECT_GT(std::set(found.begin(), found.end()).size(), 100);
    };
    expect_same(hybrid_patch(),
                [](Backend&, const Patch& patch) { return Plan{{direct_stage<double>(patch, {})}, ""}; });
    for (const char* text : formulas_to_compile) {
        const Scene scene = typed_home(text);
        expect_same({scene.view, scene.formula, {160, 90}, 0, 90, 100},
                    [](Backend& on, const Patch& patch) { return interpreted_plan(on, patch, Precision::fp32); });
    }
    for (const auto& deep : deep_patches()) {
        std::list<DerivedReference> references;
        expect_same(deep.first, [&](Backend& on, const Patch& patch) {
            BuildControl control;
            const ReferenceSpec spec{patch.formula, patch.view.center, sample_spacing(patch.view, patch.picture),
                                     patch.limit, deep.second};
            return references.emplace_back(on, spec, control).plan(patch, 1);
        });
    }
}

TEST_P(TakeOver, CompiledColouringsGiveTheInterpretersValues) {
    for (const Patch& patch : coloured_patches()) {
        const Plan plan = awaited_plan(context(), patch);
        Pass pass(backend(), plan, patch);
        while (!pass.done()) pass.run_slice(1);
        const Field& field = *pass.field();
        const ColouringBatch batch(backend(), field, 0);
        const auto values_by = [&](const StageCall& stage) {
            const auto samples = static_cast<uint32_t>(patch.size().area());
            std::vector<float> values(samples * patch.colourings.size());
            backend().clear_bytes(field.channels().typed, values.size() * sizeof(float));
            const auto room = backend().allocate_bytes(
                samples * (sizeof(WorkHeader) + stage.state_bytes + stage.detector_bytes), Side::backend);
            SliceArgs args;
            args.fresh = samples;
            args.own = {room.get(), samples};
            args.seconds = 1;
            const SliceResult result = backend().run(stage, args);
            EXPECT_TRUE(result.taken == samples && result.suspended == 0);
            backend().copy(values.data(), field.channels().typed, values.size());
            std::erase_if(values, [](float value) { return !is_typed_value(value); });
            return values;
        };
        StageCall built_in = batch.stage(plan.plain->stages);
        StageCall compiled = built_in;
        built_in.source.reset();
        compiled.key = "not built in";
        compiled.source->is_awaited = true;
        const std::vector<float> values = values_by(built_in);
        EXPECT_EQ(values_by(compiled), values);
        EXPECT_GT(std::set(values.begin(), values.end()).size(), 100);
    }
}

TEST_P(TakeOver, CodeThatHasGoneUnusedIsUnloadedAndComesBack) {
    const ScratchFolder folder;
    const auto compiling = make_cuda_backend(0, folder.path());
    compiling->await_compiling();
    const auto run = [&](int number, bool only_if_loaded) {
        const Scene scene = typed_home(fmt::format("z^{} + c z + c", number + 2).c_str());
        const Patch patch{scene.view, scene.formula, {16, 16}, 0, 16, 20};
        Plan plan = interpreted_plan(*compiling, patch, Precision::fp64);
        if (only_if_loaded) plan.stages[0].key = std::exchange(plan.stages[0].source, {})->key;
        Pass(*compiling, plan, patch).run_slice(1);
    };
    constexpr int most_loaded = 24;
    for (int number = 0; number < most_loaded; ++number) run(number, false);
    run(0, false);
    run(most_loaded, false);
    EXPECT_NO_THROW(run(0, true));
    EXPECT_THROW(run(1, true), std::out_of_range);
    run(1, false);
    EXPECT_NO_THROW(run(1, true));
}

TEST_P(TakeOver, CompiledCodeIsKeptAndGivesTheInterpretersCounts) {
    constexpr Size size{160, 90};
    for (const Precision precision : {Precision::fp64, Precision::fp32}) {
        for (const char* text : formulas_to_compile) {
            const ScratchFolder folder;
            const Scene scene = typed_home(text);
            const auto compiling = make_cuda_backend(0, folder.path());
            const std::vector<double> interpreted = counts_of({*compiling, precision}, scene, size);
            const auto is_kept = [&] { return !std::filesystem::is_empty(folder.path()); };
            while (!is_kept()) ASSERT_EQ(counts_of({*compiling, precision}, scene, size), interpreted) << text;
            // A new back end finds the code at once.
            const auto fresh = make_cuda_backend(0, folder.path());
            EXPECT_EQ(counts_of({*fresh, precision, 1e-5}, scene, size), interpreted) << text;
            const Patch patch{scene.view, scene.formula, size, 0, size.height, 100};
            Plan plan = interpreted_plan(*fresh, patch, precision);
            Pass(*fresh, plan, patch).run_slice(1);
            plan.stages[0].key = plan.stages[0].source->key;
            plan.stages[0].source.reset();
            EXPECT_NO_THROW(Pass(*fresh, plan, patch).run_slice(1)) << "it was never loaded";
        }
    }
}

}  // namespace
}  // namespace hadal::test
