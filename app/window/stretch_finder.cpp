#include "app/window/stretch_finder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/deep/auto_stretch.hpp"
#include "render/engine/system_memory.hpp"

namespace hadal {
namespace {

// Leaves room for the orbit's growth, and for the engine's own orbits.
constexpr size_t budget_bytes_per_step = 256;

bool has_ended(const std::future<Stretch>& result) {
    return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

// Whether a stretch that suits `then` is still wanted: a little wheeling or dragging does not end the search.
bool is_near(const View& now, const View& then) {
    constexpr double most_doublings = 8;
    constexpr double most_heights = 4;
    return now.stretch == then.stretch && now.rotation == then.rotation &&
           std::abs(log2_of(now.zoom / then.zoom)) < most_doublings &&
           length(position_of(then, {1, 1}, now.center)) < most_heights;
}

}  // namespace

void StretchFinder::start(const View& view, const Formula& formula, uint64_t limit) {
    cancel();
    const auto control = std::make_shared<BuildControl>();
    control->most_steps = std::min<uint64_t>(control->most_steps, available_memory() / budget_bytes_per_step);
    const auto find = [=] { return automatic_stretch(view, formula, limit, *control); };
    search_ = Search{view, formula, control, std::async(std::launch::async, find)};
}

void StretchFinder::cancel() {
    if (!search_) return;
    search_->control->cancel = true;
    cancelled_.push_back(std::move(search_->result));
    search_.reset();
}

void StretchFinder::update(Workspace& workspace) {
    std::erase_if(cancelled_, has_ended);
    if (!search_) return;
    if (search_->formula != workspace.scene().formula || !is_near(workspace.scene().view, search_->view)) {
        cancel();
        return;
    }
    if (!has_ended(search_->result)) return;
    try {
        const Stretch stretch = search_->result.get();
        workspace.edit([&](Scene& scene) { scene.view.stretch = stretch; });
        if (stretch == Stretch{}) workspace.tell({Tone::note, "No stretch was found for this view"});
    } catch (const std::exception& error) {
        workspace.tell({Tone::failure, fmt::format("No automatic stretch: {}", error.what())});
    }
    search_.reset();
}

std::optional<double> StretchFinder::steps() const {
    if (!search_) return std::nullopt;
    return static_cast<double>(search_->control->steps.load());
}

}  // namespace hadal
