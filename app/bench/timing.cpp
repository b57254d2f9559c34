#include "app/bench/timing.hpp"

#include <algorithm>

#include "render/io/scene/looks.hpp"
#include "render/jobs/runner.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

double seconds_of(const std::function<void()>& work) {
    const double began = steady_seconds();
    work();
    return steady_seconds() - began;
}

// The median of five runs after one to warm up. Quick work gets more, for a steadier figure, and work that has taken
// five seconds gets no more.
double median_ms(const std::function<void()>& work) {
    work();
    std::vector<double> times;
    for (double total = 0; total < (times.size() < 5 ? 5 : 0.1) && times.size() < 101; total += times.back())
        times.push_back(seconds_of(work));
    return percentile(times, 0.5) * 1e3;
}

template <class Real>
double time_textbook(Backend& backend, const Patch& patch) {
    const Field field(backend, patch);
    const Textbook<Real> kernel{make_direct_stage<Real>(patch, QuadraticRule{}).grid,
                                static_cast<uint32_t>(patch.limit), field.samples()};
    return median_ms([&] { backend.apply(kernel, patch.picture); });
}

std::optional<double> time_baseline(Backend& backend, Precision precision, const Scene& scene, Size size) {
    constexpr uint64_t highest_limit = 100'000;  // it runs in one launch, which must stay short of any watchdog
    const Patch patch{scene.view, scene.formula, size, 0, size.height, scene.iterations.limit};
    if (!is_quadratic(scene.formula) || patch.limit > highest_limit ||
        size.area() > RenderContext::default_band_samples)
        return std::nullopt;
    switch (direct_type(patch, resolved(precision, backend))) {
        case DirectType::fp32: return time_textbook<float>(backend, patch);
        case DirectType::fp64: return time_textbook<double>(backend, patch);
        case DirectType::none: break;
    }
    return std::nullopt;
}

}  // namespace

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<size_t>(std::ceil(share * static_cast<double>(values.size() - 1))));
}

Timing time_scene(Backend& backend, Precision precision, const Scene& scene, Size size) {
    Timing timing;
    Scene plain = scene;
    plain.look = plain_look();
    const auto render_afresh = [&](const Scene& shown, int samples) {
        return Runner({.backend = backend, .precision = precision})
            .run({shown, size, Output::pixels, 1, [](const Band&) {}, samples});
    };
    if (plain.iterations.limit == 0) plain.iterations = render_afresh(plain, 1).iterations;
    timing.cold_ms = median_ms([&] { render_afresh(plain, 1); });
    Runner warm({.backend = backend, .precision = precision});
    timing.warm_ms = median_ms([&] { warm.run({plain, size, Output::samples, 1, {}}); });
    timing.longest_slice_ms = warm.longest_step_seconds() * 1e3;
    timing.baseline_ms = time_baseline(backend, precision, plain, size);
    const Scene usual{scene.view, scene.formula, {}, default_scene().look};
    timing.finished_ms = median_ms([&] { render_afresh(usual, default_samples); });
    return timing;
}

}  // namespace hadal
