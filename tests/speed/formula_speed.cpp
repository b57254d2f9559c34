// Times typed formulas beside hand-written code in the same loops: compiled on the GPU, if there is one, and
// interpreted on one core of the CPU.
#include <fmt/format.h>

#include <algorithm>

#include "cuda/cuda_backend.hpp"
#include "render/cpu/cpu_backend.hpp"
#include "render/cpu/loops/simd_direct.hpp"
#include "render/io/scene/looks.hpp"
#include "render/jobs/runner.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/plan/pass.hpp"
#include "render/plan/stage_source.hpp"
#include "render/plan/typed/interpreted_plan.hpp"
#include "tests/speed/hand_written.hpp"

namespace hadal::test {
namespace {

struct SpeedCase {
    const char* name;
    const char* text;
    const char* step;  // in hand_written_source
    const char* re;
    const char* im;
    double zoom;
};

constexpr const char* ship = "fold(z)^2 + c";
constexpr std::array<SpeedCase, 4> speed_cases{{
    {"ship, home", ship, "ShipStep", "-0.4", "-0.55", 1.3},
    {"ship, hull", ship, "ShipStep", "-0.75", "-0.8", 20},
    {"nova", "start z = 1\nz - (z^3 - 1)/(3z^2) + c\nuntil |z - prev| < 1e-4", "NovaStep", "-0.45", "0", 5},
    {"sine", "start z = pi/2\nc sin z\nuntil |z| > 50", "SineStep", "2", "0", 1.5},
}};

Patch patch_of(const SpeedCase& each, Size size) {
    Patch patch{{}, {}, size, 0, size.height, 2000};
    patch.view.center = {Decimal::parse(each.re), Decimal::parse(each.im)};
    patch.view.zoom = WideDouble(each.zoom);
    set_typed(patch.formula, TypedFormula(each.text));
    return patch;
}

Patch built_in_ship(Patch patch) {
    patch.formula = {{step_of(families[1], 2)}, {}};
    return patch;
}

double median_ms(const std::function<void()>& work) {
    std::array<double, 9> times{};
    for (double& time : times) {
        const double began = steady_seconds();
        work();
        time = (steady_seconds() - began) * 1e3;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

// With a `source`, that is compiled first and runs in the stage's place.
double time_stage(Backend& backend, StageCall stage, const Patch& patch,
                  const std::optional<StageSource>& source = {}) {
    stage.source = source;
    if (source) stage.source->is_awaited = true;
    return median_ms([&] {
        for (Pass pass(backend, {{stage}, ""}, patch); !pass.done();) pass.run_slice(3e-3);
    });
}

template <class Real>
void time_on_gpu(Backend& gpu, const SpeedCase& each, Precision precision) {
    const Patch patch = patch_of(each, {1920, 1080});
    const Plan plan = interpreted_plan(gpu, patch, precision);
    const StageCall& typed = plan.stages[0];
    const std::string definitions = typed.source->text + hand_written_source;
    const auto time_as = [&](const StageCall& stage, const char* type, const char* rule) {
        const std::string name = fmt::format("{}<{}, {}>", type, source_name<Real>, rule);
        return time_stage(gpu, stage, patch, stage_source(stage.arguments.size(), definitions, name));
    };
    const double compiled = time_stage(gpu, typed, patch, typed.source);
    const double by_hand = time_as(typed, "HandWritten", each.step);
    fmt::print("{:11} {:6} interpreted {:7.3f}  compiled {:7.3f}  by hand {:7.3f}  ratio {:.2f}", each.name,
               source_name<Real>, time_stage(gpu, typed, patch), compiled, by_hand, compiled / by_hand);
    if (each.text == std::string_view(ship)) {
        const StageCall direct = direct_stage<Real>(built_in_ship(patch), {});
        fmt::print("  | by hand with no test {:.3f}  built in {:.3f}, compiled {:.3f}",
                   time_as(direct, "Direct", fmt::format("ShipRule<{}>", source_name<Real>).c_str()),
                   time_stage(gpu, direct, patch), time_stage(gpu, direct, patch, direct.source));
    }
    fmt::print("\n");
}

// From a new text to the first samples that the window could show, once the device has started.
void time_first_picture(Backend& gpu, const char* text) {
    const double began = steady_seconds();
    Scene scene = default_scene();
    set_typed(scene.formula, TypedFormula(text));
    Runner runner({.backend = gpu});
    runner.scheduler().aim({home_view(scene.formula), scene.formula, scene.iterations, {1920, 1080}, scene.look, 1});
    while (runner.scheduler().picture().fields.empty()) runner.step();
    fmt::print("{}: first picture {:.1f}", text, (steady_seconds() - began) * 1e3);
    while (!runner.scheduler().picture().settled) runner.step();
    fmt::print(", settled {:.1f}\n", (steady_seconds() - began) * 1e3);
}

void time_on_cpu(const SpeedCase& each) {
    const auto cpu = make_cpu_backend(1, InstructionSet::avx2);
    const Patch patch = patch_of(each, {640, 360});
    const Plan plan = interpreted_plan(*cpu, patch, Precision::fp64);
    const double typed = time_stage(*cpu, plan.stages[0], patch);
    fmt::print("{:11} {}: interpreted {:7.2f}", each.name, cpu->name(), typed);
    if (each.text == std::string_view(ship)) {
        const Patch built_in = built_in_ship(patch);
        const auto stage =
            make_direct_stage<double>(built_in, ShipRule<double>{make_cycle_rule<double>(built_in.formula)});
        const Field field(*cpu, patch);
        SliceArgs args;
        args.channels = field.channels();
        args.fresh = static_cast<uint32_t>(patch.size().area());
        args.limit = patch.limit;
        const double compiled = median_ms([&] {
            Slice slice{args, INFINITY};
            by_hand::SimdDirect(stage, slice).run();
        });
        fmt::print("  compiled SIMD {:7.2f}  ratio {:.2f}", compiled, typed / compiled);
    }
    fmt::print("\n");
}

}  // namespace
}  // namespace hadal::test

int main() try {
    using namespace hadal;
    for (const auto& each : test::speed_cases) test::time_on_cpu(each);
    const auto gpu = make_cuda_backend();
    for (const char* text : {"z^2 + c", "z^3 + c*sin(z)", "z - (z^3 - 1)/(3z^2)", "z^2.5 + c"})
        test::time_first_picture(*gpu, text);
    for (const auto& each : test::speed_cases) {
        test::time_on_gpu<double>(*gpu, each, Precision::fp64);
        test::time_on_gpu<float>(*gpu, each, Precision::fp32);
    }
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
