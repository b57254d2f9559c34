// The back end hears of a formula's deep stages while the user is still zooming towards them.
#include <gtest/gtest.h>

#include <set>

#include "app/window/failover/watched_backend.hpp"
#include "render/cpu/cpu_backend.hpp"
#include "render/io/scene/looks.hpp"
#include "render/jobs/runner.hpp"

namespace hadal {
namespace {

class ExpectingBackend final : public WatchedBackend {
public:
    ExpectingBackend() : WatchedBackend(make_cpu_backend()) {}

    void expect(const StageSource& source) override { expected.insert(source.key); }
    SliceResult run(const StageCall& stage, const SliceArgs& args) override {
        if (stage.source) used.insert(stage.source->key);
        return WatchedBackend::run(stage, args);
    }

    std::set<std::string> expected;
    std::set<std::string> used;
};

TEST(ExpectedStages, AreThoseThatTheDeepViewRuns) {
    for (const Precision precision : {Precision::automatic, Precision::fp32}) {
        for (const char* text : {"z^3 + c", "start z = 0; z^2 + c - prev/2"}) {
            ExpectingBackend backend;
            Runner runner({.backend = backend, .precision = precision});
            Scene scene = default_scene();
            set_typed(scene.formula, TypedFormula(text));
            const auto settle_at = [&](double zoom) {
                scene.view.zoom = WideDouble(zoom);
                runner.scheduler().aim({scene.view, scene.formula, {false, 100}, {32, 18}});
                while (!runner.scheduler().picture().settled) runner.step();
            };
            settle_at(1);
            EXPECT_TRUE(backend.expected.empty());
            settle_at(4);
            EXPECT_EQ(backend.expected.size(), 2);
            backend.used.clear();
            settle_at(1e30);
            EXPECT_EQ(backend.used, backend.expected) << text;
        }
    }
}

}  // namespace
}  // namespace hadal
