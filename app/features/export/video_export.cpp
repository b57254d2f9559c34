// Exports a video in the background.
#include <fmt/format.h>

#include "app/features/export/export_progress.hpp"
#include "app/features/export/video_dialog.hpp"
#include "app/features/registry.hpp"
#include "app/video/work_folder.hpp"

namespace hadal {
namespace {

class VideoExporter final : public Feature {
public:
    VideoExporter(Context context, Timeline& timeline)
        : context_(std::move(context)),
          dialog_(context_, timeline, [this](const VideoRequest& request) { start(request); }) {
        timeline.export_with([this] { open(); });
    }

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::file,
             .title = "Export a video…",
             .shortcuts = {{'E', true}},
             .run = [this] { open(); },
             .hint = "The timeline's film, a dive to this view, or a Julia set whose seed moves"},
        };
    }

    void advance() override {
        if (export_ && export_->ended()) conclude();
        dialog_.advance();
    }

    [[nodiscard]] double still_for() const override { return export_ ? ExportProgress::period : forever; }

    void draw(const FreeArea& area) override {
        if (export_ && card_->draw(area, context_.workspace, export_->fraction(), export_->orbit_steps())) {
            export_->cancel();
        }
        dialog_.draw(area);
    }

    void adjust_status(Status& status) const override {
        if (export_) status.exports.push_back(name());
    }

    void cancel_exports() override {
        if (export_) export_->cancel();
    }

    // A video may take hours, and it can be resumed, so quitting does not wait for it.
    void finish() override {
        if (!export_) return;
        export_->cancel();
        conclude();
    }

private:
    // One at a time, since a map takes much of the device's memory.
    void open() {
        if (export_) throw InputError(name() + " is still being rendered");
        dialog_.open();
    }

    void start(const VideoRequest& request) {
        export_.emplace(context_.engine, request, context_.wake);
        card_.emplace(name(), context_.workspace.now());
    }

    [[nodiscard]] std::string name() const { return export_->request().output.filename().string(); }

    void fail(const std::exception& error, bool offers_restart) {
        log_line(fmt::format("{} not exported: {}", name(), error.what()));
        dialog_.reopen(error.what(), offers_restart);
    }

    void conclude() {
        const std::filesystem::path& output = export_->request().output;
        try {
            const VideoReport done = export_->finish();
            dialog_.forget_name();
            report(context_.workspace,
                   {Tone::success, fmt::format("Exported {}, {} frames", output.string(), done.rendered + done.kept)});
            if (!done.remark.empty()) report(context_.workspace, {Tone::note, done.remark});
        } catch (const Cancelled&) {
            const char* advice = unfinished_film(output) ? ". Export it again to go on from there." : "";
            report(context_.workspace, {Tone::note, "Stopped " + name() + advice});
        } catch (const DeviceError& error) {
            // The dialog does not outlast the device, but a toast does.
            report(context_.workspace, {Tone::failure, fmt::format("{} not exported: {}", name(), error.what())});
        } catch (const OtherVideo& error) {
            fail(error, true);
        } catch (const std::exception& error) {
            fail(error, false);
        }
        export_.reset();
    }

    Context context_;
    VideoDialog dialog_;
    std::optional<VideoExport> export_;
    std::optional<ExportProgress> card_;
};

}  // namespace

std::unique_ptr<Feature> make_video_export(const Context& context, Timeline& timeline) {
    return std::make_unique<VideoExporter>(context, timeline);
}

}  // namespace hadal
