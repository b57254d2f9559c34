#pragma once

#include <fmt/format.h>

#include "render/io/scene/formula_library.hpp"
#include "tests/support/backend_fixture.hpp"
#include "tests/support/typed_oracle.hpp"

namespace hadal::test {

constexpr Size checked_size{24, 16};

inline Scene scene_of(const std::string& text, const Point& center, std::string_view zoom, uint64_t limit) {
    Scene scene = scene_at(center, zoom, limit);
    set_typed(scene.formula, TypedFormula(text));
    return scene;
}

inline Scene at_depth(Scene scene, int depth) {
    scene.view.zoom = Decimal::parse(fmt::format("1e{}", depth)).wide();
    return scene;
}

// Floats know a last move of 1e-5 only to a hundredth, which shifts the edges between whole counts.
inline int float_slack(const Scene& scene) { return may_converge(scene.formula) ? 1 : 0; }

// Compares pictures with MPC, and adds up how much that came to.
struct Checks {
    int pictures = 0;
    int detailed = 0;   // pictures in which three different counts were right
    int with_edge = 0;  // and those with two
    int pixels = 0;
    int right = 0;
    int with_inside = 0;  // pictures in which a pixel inside and one outside were right

    void expect_true(const Scene& scene, Size size, const std::vector<double>& counts, int sampled, int slack = 0) {
        const TypedVerdict verdict = judge_typed(scene, size, counts, sampled, slack);
        EXPECT_EQ(verdict.faults, "") << fmt::format(
            "--formula '{}' --center {} {} --zoom {} --iterations {} --size {}x{}", scene.formula.typed->text(),
            scene.view.center.re.to_string(), scene.view.center.im.to_string(),
            Decimal::shortest(scene.view.zoom).to_scientific(), scene.iterations.limit, size.width, size.height);
        ++pictures;
        detailed += verdict.counts.size() >= 3 ? 1 : 0;
        with_edge += verdict.counts.size() >= 2 ? 1 : 0;
        with_inside += verdict.counts.size() >= 2 && verdict.counts.contains(INFINITY) ? 1 : 0;
        pixels += sampled;
        right += verdict.right;
    }

    // In floats too, unless they give the same counts.
    void expect_true(RenderContext context, const Scene& scene, int sampled = 12) {
        const std::vector<double> counts = counts_of(context, scene, checked_size, true);
        expect_true(scene, checked_size, counts, sampled);
        if (log10_of(scene.view.zoom) < 4) return;  // where floats iterate directly
        SCOPED_TRACE("--precision fp32");
        context.precision = Precision::fp32;
        const std::vector<double> in_floats = counts_of(context, scene, checked_size, true);
        if (in_floats != counts) Checks().expect_true(scene, checked_size, in_floats, sampled, float_slack(scene));
    }

    // As shares of the pictures and of the pixels.
    void expect_enough(double least_detailed, double least_right = 0.9) const {
        EXPECT_GT(pictures, 0);
        EXPECT_GE(detailed, least_detailed * pictures);
        EXPECT_GE(right, least_right * pixels);
    }
};

}  // namespace hadal::test
