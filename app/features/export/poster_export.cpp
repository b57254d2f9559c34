// Exports posters in the background.
#include <fmt/format.h>

#include <list>

#include "app/features/export/export_progress.hpp"
#include "app/features/export/poster_dialog.hpp"
#include "app/features/registry.hpp"
#include "app/features/report.hpp"
#include "app/platform/held_interrupts.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"
#include "render/io/file_render.hpp"

namespace hadal {
namespace {

constexpr int poster_priority = Thumbnail::usual_priority + 1;
constexpr size_t most_posters = 4;  // each holds a few bands

class Posters final : public Feature {
public:
    explicit Posters(const Context& context)
        : context_(context), dialog_(context, [this](const PosterRequest& request) { start(request); }) {}

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::file,
             .title = "Export a poster…",
             .shortcuts = {{'P', true}},
             .run = [this] { dialog_.open(); },
             .hint = "This view at any size, rendered while you go on exploring"},
        };
    }

    void advance() override {
        posters_.remove_if([&](const Poster& poster) {
            const bool ended = poster.render->ended();
            if (ended) report_end(poster);
            return ended;
        });
        dialog_.advance();
    }

    [[nodiscard]] double still_for() const override { return posters_.empty() ? forever : ExportProgress::period; }

    void draw(const FreeArea& area) override {
        for (const auto& [name, render, card] : posters_) {
            if (card.draw(area, context_.workspace, render->fraction(), render->orbit_steps())) render->cancel();
        }
        dialog_.draw(area);
    }

    void adjust_status(Status& status) const override {
        for (const Poster& poster : posters_) status.exports.push_back(poster.name);
    }

    void cancel_exports() override {
        for (const Poster& poster : posters_) poster.render->cancel();
    }

    void finish() override {
        for (const Poster& poster : posters_) {
            if (!poster.render->ended() && !interrupted()) {
                log_line("Finishing " + poster.name + " before quitting; Ctrl+C cancels");
            }
            while (!poster.render->ended(std::chrono::milliseconds(50))) {
                if (interrupted()) poster.render->cancel();
            }
            report_end(poster);
        }
        posters_.clear();
    }

private:
    struct Poster {
        std::string name;
        std::unique_ptr<FileRender> render;
        ExportProgress card;
    };

    void start(const PosterRequest& request) {
        if (posters_.size() >= most_posters) {
            throw InputError(fmt::format("{} posters are still being rendered", posters_.size()));
        }
        auto file = std::make_unique<Export>(request.path, request.size, request.depth);
        const FileRequest render{context_.workspace.services().exact_scene(), request.size, request.samples,
                                 poster_priority, request.if_taken};
        const std::string name = request.path.filename().string();
        posters_.push_back({name, std::make_unique<FileRender>(context_.engine, std::move(file), render),
                            ExportProgress(name, context_.workspace.now())});
    }

    // Waits for it to end.
    void report_end(const Poster& poster) {
        try {
            report(context_.workspace, {Tone::success, "Exported " + poster.render->finish().string()});
        } catch (const Cancelled&) {
            report(context_.workspace, {Tone::note, "Cancelled " + poster.name});
        } catch (const std::exception& error) {
            report(context_.workspace, {Tone::failure, fmt::format("{} not exported: {}", poster.name, error.what())});
        }
    }

    Context context_;
    PosterDialog dialog_;
    std::list<Poster> posters_;  // a card's address is its ImGui name
};

}  // namespace

std::unique_ptr<Feature> make_poster_export(const Context& context) { return std::make_unique<Posters>(context); }

}  // namespace hadal
