// The last view comes back at the next start.
#include <utility>

#include "app/features/library/auto_save.hpp"
#include "app/features/registry.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {
namespace {

class LastView final : public Feature {
public:
    explicit LastView(const Context& context)
        : workspace_(&context.workspace),
          file_(context, {context.folders.state / "last-view.toml", whole_scene},
                "This view will not return at the next start") {
        const std::optional<std::string> text = file_.load();
        if (context.restore != SessionRestore::last_view || !text) return;
        workspace_->start_at(whole_scene(*text));
        saved_ = workspace_->scene();
        saved_range_ = saved_->look.range;
        restored_ = true;
    }

    void advance() override {
        if (std::exchange(restored_, false) && !workspace_->at_home()) {
            workspace_->tell({Tone::note, "Back where you left off. Home shows the whole set."});
        }
        file_.advance();
        if (still_for() == 0) save();
    }

    [[nodiscard]] double still_for() const override { return saved_ == workspace_->scene() ? forever : file_.wait(); }

    void finish() override {
        if (file_.failed() || saved_ != workspace_->scene() || saved_range_ != shown_range()) save();
        file_.finish();
    }

private:
    [[nodiscard]] CountRange shown_range() const { return workspace_->services().exact_scene().look.range; }

    void save() {
        Scene shown = workspace_->scene();
        saved_ = shown;
        shown.look.range = saved_range_ = shown_range();
        file_.save([scene = std::move(shown)] { return scene_to_toml(scene); });
    }

    Workspace* workspace_;
    std::optional<Scene> saved_;  // or tried
    CountRange saved_range_;      // the screen's, which that was given
    bool restored_ = false;
    AutoSave file_;
};

}  // namespace

std::unique_ptr<Feature> make_last_view(const Context& context) { return std::make_unique<LastView>(context); }

}  // namespace hadal
