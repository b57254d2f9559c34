#pragma once

#include <gtest/gtest.h>

#include "cuda/cuda_backend.hpp"
#include "render/cpu/cpu_backend.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/jobs/runner.hpp"
#include "render/scene/layers.hpp"
#include "tests/support/oracle.hpp"

namespace hadal::test {

inline Point point(std::string_view re, std::string_view im) { return {Decimal::parse(re), Decimal::parse(im)}; }

inline Scene scene_at(const Point& center, std::string_view zoom, uint64_t limit, Formula formula = {}) {
    Scene scene = default_scene();
    scene.look = plain_look();
    scene.view.center = center;
    scene.view.zoom = Decimal::parse(zoom).wide();
    scene.iterations = {limit == 0, limit};
    scene.formula = std::move(formula);
    return scene;
}

// Its file, up to the Look.
inline std::string place_of(const Scene& scene) {
    const std::string text = scene_to_toml(scene);
    return text.substr(0, text.find("[look]"));
}

inline std::vector<double> counts_of(RenderContext context, const Scene& scene, Size size, bool whole = false) {
    std::vector<double> counts;
    const auto keep = [&](const Band& band) { counts.insert(counts.end(), band.counts.begin(), band.counts.end()); };
    Runner(std::move(context))
        .run({.scene = scene,
              .size = size,
              .output = Output::counts,
              .deliver = keep,
              .quantity = whole ? Quantity::whole_count : Quantity::smooth_count});
    return counts;
}

inline std::vector<Pixel> pixels_of(RenderContext context, const Scene& scene, Size size, int samples = 1) {
    std::vector<Pixel> pixels;
    const auto keep = [&](const Band& band) { pixels.insert(pixels.end(), band.pixels.begin(), band.pixels.end()); };
    Runner(std::move(context)).run({scene, size, Output::pixels, 1, keep, samples});
    return pixels;
}

inline std::vector<double> counts_in(Backend& backend, const Field& field) {
    const Size size = field.patch.size();
    std::vector<double> counts(size.area());
    backend.fill_host(counts.data(), counts.size(),
                      [&](double* to) { backend.apply(CountKernel{field.samples(), to, size.width}, size); });
    return counts;
}

// How many differ by more than the two back ends' logarithms do, which is far less than one iteration.
inline int differing(const std::vector<double>& a, const std::vector<double>& b) {
    EXPECT_EQ(a.size(), b.size());
    int count = 0;
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        count += a[i] == b[i] || std::abs(a[i] - b[i]) < 1e-5 ? 0 : 1;
    return count;
}

inline const Picture& settle(Runner& runner, const Scene& scene, Size size, int samples = 1) {
    runner.scheduler().aim({scene.view, scene.formula, scene.iterations, size, scene.look, samples});
    const Picture& picture = runner.scheduler().picture();
    while (!picture.settled && picture.error.empty()) runner.step();
    EXPECT_EQ(picture.error, "");
    return picture;
}

// Runs a test on each back end. The CUDA one is skipped where there is no GPU.
class OnEachBackend : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        try {
            backend_ = GetParam() == "cuda" ? make_cuda_backend() : make_cpu_backend();
        } catch (const DeviceError& error) {
            GTEST_SKIP() << error.what();
        }
    }

    Backend& backend() { return *backend_; }
    RenderContext context(Precision precision = Precision::automatic) {
        return {.backend = *backend_, .precision = precision};
    }

    // Checks `pixels` of the counts against the oracle, and that enough of them were compared, and escaped, for that
    // to mean something.
    static void expect_true(const Scene& scene, Size size, const std::vector<double>& counts, double shift,
                            int pixels = 40) {
        const Verdict verdict = judge(scene, size, counts, pixels, shift);
        EXPECT_EQ(verdict.faults, "") << scene_to_toml(scene);
        EXPECT_LE(verdict.excused, pixels / 6);
        EXPECT_GE(verdict.escaped, pixels / 3);
        EXPECT_GE(verdict.matched, pixels / 10);
    }

    void expect_true_in_each_precision(const Scene& scene, Size size, int pixels = 40) {
        for (const Precision precision : {Precision::automatic, Precision::fp32}) {
            SCOPED_TRACE(precision == Precision::fp32 ? "fp32" : "automatic precision");
            expect_true(scene, size, counts_of(context(precision), scene, size),
                        precision == Precision::fp32 ? 0.05 : 0.01, pixels);
        }
    }

private:
    std::unique_ptr<Backend> backend_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define HADAL_SUITE_ON_EACH_BACKEND(Suite) \
    using Suite = OnEachBackend;           \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "cuda"), [](const auto& about) { return about.param; })

// NOLINTEND(bugprone-macro-parentheses)

}  // namespace hadal::test
