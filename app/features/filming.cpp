// Exports a video in the background.
#include <fmt/core.h>

#include "app/features/export_progress.hpp"
#include "app/features/feature_set.hpp"
#include "app/features/video_dialog.hpp"
#include "app/video/work_folder.hpp"
#include "cuda/cuda_backend.hpp"

namespace hadal {
namespace {

class Filming final : public Feature {
public:
    explicit Filming(Context context)
        : context_(std::move(context)), dialog_(context_, [this](const VideoOrder& order) { start(order); }) {}

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::file,
             .title = "Export a video…",
             .shortcuts = {{'E', true}},
             .run = [this] { open(); },
             .hint = "A dive to this view, or a Julia set whose seed moves"},
        };
    }

    void advance() override {
        if (shoot_ && shoot_->ends_within({})) conclude();
        dialog_.advance();
    }

    [[nodiscard]] double still_for() const override { return shoot_ ? ExportProgress::period : forever; }

    void draw(const Room& room) override {
        if (shoot_ && card_->draw(room, context_.workspace, shoot_->fraction(), shoot_->orbit_steps())) {
            shoot_->cancel();
        }
        dialog_.draw(room);
    }

    void cancel_exports() override {
        if (shoot_) shoot_->cancel();
    }

    // A video may take hours, and it can be resumed, so quitting does not wait for it.
    void finish() override {
        if (!shoot_) return;
        shoot_->cancel();
        conclude();
    }

private:
    // One at a time, since a dive takes much of the device's memory.
    void open() {
        if (shoot_) throw InputError(name() + " is still being rendered");
        dialog_.open();
    }

    void start(const VideoOrder& order) {
        shoot_.emplace(context_.engine, order, context_.wake);
        card_.emplace(name(), context_.workspace.now());
    }

    [[nodiscard]] std::string name() const { return shoot_->order().output.filename().string(); }

    void fail(const std::exception& error, bool offers_restart) {
        log_line(fmt::format("{} not exported: {}", name(), error.what()));
        dialog_.reopen(error.what(), offers_restart);
    }

    void conclude() {
        const std::filesystem::path& output = shoot_->order().output;
        try {
            const VideoReport done = shoot_->finish();
            dialog_.forget_name();
            report(context_.workspace,
                   {Tone::success, fmt::format("Exported {}, {} frames", output.string(), done.rendered + done.kept)});
        } catch (const Cancelled&) {
            const char* advice = unfinished_scene(output) ? ". Export it again to go on from there." : "";
            report(context_.workspace, {Tone::note, "Stopped " + name() + advice});
        } catch (const CudaError& error) {
            // The dialog does not outlast the device, but a toast does.
            report(context_.workspace, {Tone::failure, fmt::format("{} not exported: {}", name(), error.what())});
        } catch (const OtherVideo& error) {
            fail(error, true);
        } catch (const std::exception& error) {
            fail(error, false);
        }
        shoot_.reset();
    }

    Context context_;
    VideoDialog dialog_;
    std::optional<Shoot> shoot_;
    std::optional<ExportProgress> card_;
};

}  // namespace

Features filming_features(const Context& context) { return sole_feature<Filming>(context); }

}  // namespace hadal
