#include "app/features/feature_set.hpp"

#include <algorithm>
#include <ranges>

#include "app/ui/dialog.hpp"

namespace hadal {

FeatureSet::FeatureSet(const Context& context)
    : workspace_(&context.workspace), all_(make_features(context)), actions_(basic_actions(context.workspace)) {
    // Before the features, which have uses for Escape too.
    actions_.push_back(closing_action(context.workspace.layout()));
    for (const auto& feature : all_.features) std::ranges::move(feature->actions(), std::back_inserter(actions_));
    std::ranges::move(window_actions(context.workspace), std::back_inserter(actions_));
    std::ranges::stable_partition(actions_, &Action::leads_menu);
}

bool FeatureSet::take(const Event& event) {
    bool taken = false;
    for (const auto& feature : all_.features) {
        if (!taken) workspace_->attempt([&] { taken = feature->take(event); });
    }
    return taken;
}

void FeatureSet::advance() {
    for (const auto& feature : all_.features) workspace_->attempt([&] { feature->advance(); });
}

double FeatureSet::still_for() const {
    double seconds = forever;
    for (const auto& feature : all_.features) seconds = std::min(seconds, feature->still_for());
    return seconds;
}

bool FeatureSet::in_gesture() const { return std::ranges::any_of(all_.features, &Feature::in_gesture); }

void FeatureSet::interrupt() { std::ranges::for_each(all_.features, &Feature::interrupt); }

void FeatureSet::cancel_exports() { std::ranges::for_each(all_.features, &Feature::cancel_exports); }

FreeArea FeatureSet::draw(FreeArea area) {
    for (const auto& feature : std::views::reverse(all_.features)) feature->reserve(area);
    workspace_->set_free_area(area);
    for (const auto& feature : all_.features) feature->draw(area);
    return area;
}

Scene FeatureSet::painted(Scene scene) const {
    for (const auto& feature : all_.features) feature->adjust_painted(scene);
    return scene;
}

int FeatureSet::samples() const {
    int samples = default_samples;
    for (const auto& feature : all_.features) feature->adjust_samples(samples);
    return samples;
}

void FeatureSet::adjust_status(Status& status) const {
    status.exports.clear();
    for (const auto& feature : all_.features) feature->adjust_status(status);
}

void FeatureSet::finish() { std::ranges::for_each(all_.features, &Feature::finish); }

}  // namespace hadal
