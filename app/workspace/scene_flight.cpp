#include "app/workspace/scene_flight.hpp"

#include <utility>

#include "render/io/scene/formula_library.hpp"

namespace hadal {

void SceneFlight::start(Scene destination) {
    destination.view = workspace_->around_frame(destination.view);
    const Scene& here = workspace_->scene();
    Scene first = destination;
    if (destination_ != destination) {
        // No way leads from one formula to another, so such a flight starts from the new formula's whole set.
        first.view = first.formula == here.formula ? here.view : library_home(first.formula);
    }
    const bool flies = first.view != destination.view;
    if (flies) {
        first.iterations = {};
        first.look.range = {};
    }
    workspace_->replace(first);
    if (flies) workspace_->camera().fly(first.view, destination.view, workspace_->now());
    destination_ = destination;
}

bool SceneFlight::advance() {
    if (!destination_ || workspace_->camera().flying()) return false;
    const Scene destination = *std::exchange(destination_, std::nullopt);
    const Scene& here = workspace_->scene();
    if (here.view != destination.view || here.formula != destination.formula) return false;
    workspace_->edit([&](Scene& scene) {
        scene.iterations = destination.iterations;
        scene.look.range = destination.look.range;
    });
    return true;
}

}  // namespace hadal
