// The session's last view. It is stored as it changes, and not only at the end, so that it outlives a crash.
#include <utility>

#include "app/features/io_queue.hpp"
#include "app/features/library/stored_file.hpp"
#include "app/features/registry.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {
namespace {

constexpr double shortest_gap = 0.5;  // seconds between two saves

class LastView final : public Feature {
public:
    explicit LastView(const Context& context)
        : workspace_(&context.workspace),
          file_(context.folders.state / "last-view.toml", whole_scene),
          io_queue_(context) {
        const StoredFile::Loaded loaded = file_.load();
        for (const std::string& fault : loaded.faults) report(*workspace_, {Tone::failure, fault});
        if (context.restore != SessionRestore::last_view || !loaded.text) return;
        workspace_->start_at(whole_scene(*loaded.text));
        saved_ = workspace_->scene();
        saved_range_ = saved_->look.range;
        restored_ = true;
    }

    void advance() override {
        if (std::exchange(restored_, false) && !workspace_->at_home()) {
            workspace_->tell({Tone::note, "Back where you left off. Home shows the whole set."});
        }
        io_queue_.deliver();
        if (still_for() == 0) save();
    }

    [[nodiscard]] double still_for() const override {
        if (saving_ || saved_ == workspace_->scene()) return forever;
        return std::max(0.0, next_save_ - workspace_->now());
    }

    void finish() override {
        if (failed_ || saved_ != workspace_->scene() || saved_range_ != shown_range()) save();
        io_queue_.finish();
    }

private:
    [[nodiscard]] CountRange shown_range() const { return workspace_->services().exact_scene().look.range; }

    void save() {
        Scene shown = workspace_->scene();
        saved_ = shown;
        shown.look.range = saved_range_ = shown_range();
        saving_ = true;
        next_save_ = workspace_->now() + shortest_gap;
        io_queue_.post({}, [this, scene = std::move(shown)]() -> IoQueue::Reply {
            try {
                file_.save(scene_to_toml(scene));
                return [this] { saving_ = failed_ = false; };
            } catch (const std::exception& error) {
                return [this, cause = std::string(error.what())] { fail(cause); };
            }
        });
    }

    // Later changes try again, but only the first failure of a run of them is told.
    void fail(const std::string& cause) {
        if (!failed_) report(*workspace_, {Tone::failure, "This view will not return at the next start: " + cause});
        saving_ = false;
        failed_ = true;
    }

    Workspace* workspace_;
    StoredFile file_;
    std::optional<Scene> saved_;  // or tried
    CountRange saved_range_;      // the screen's, which that was given
    double next_save_ = 0;
    bool restored_ = false;
    bool saving_ = false;
    bool failed_ = false;
    IoQueue io_queue_;
};

}  // namespace

std::unique_ptr<Feature> make_last_view(const Context& context) { return std::make_unique<LastView>(context); }

}  // namespace hadal
