#pragma once

#include <fmt/core.h>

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

// Compares pictures with MPC, and adds up how much that came to.
struct Checks {
    int pictures = 0;
    int detailed = 0;   // pictures in which three different counts were right
    int with_edge = 0;  // and those with two
    int pixels = 0;
    int right = 0;
    int with_inside = 0;  // pictures in which a pixel inside and one outside were right

    void expect_true(const Scene& scene, Size size, const std::vector<double>& counts, int sampled) {
        const TypedVerdict verdict = judge_typed(scene, size, counts, sampled);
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

    void expect_true(const RenderContext& context, const Scene& scene, int sampled = 12) {
        expect_true(scene, checked_size, counts_of(context, scene, checked_size, true), sampled);
    }

    // As shares of the pictures and of the pixels.
    void expect_enough(double least_detailed, double least_right = 0.9) const {
        EXPECT_GT(pictures, 0);
        EXPECT_GE(detailed, least_detailed * pictures);
        EXPECT_GE(right, least_right * pixels);
    }
};

}  // namespace hadal::test
