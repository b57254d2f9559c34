#include "app/features/library/gallery.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/features/report.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

std::string depth_text(const View& view) {
    const int decades = static_cast<int>(std::floor(log10_of(view.zoom) + 1e-9));
    return decades < 1 ? "" : "10" + superscript(decades);
}

std::string description(const GalleryPlace& place) {
    const Formula& formula = place.scene.formula;
    return formula_title(formula) + (formula.julia && !formula.typed ? ", Julia set" : "");
}

}  // namespace

Gallery::Gallery(const Context& context)
    : workspace_(&context.workspace),
      grid_(context.engine),
      dialog_(context.workspace, "gallery"),
      flight_(context.workspace) {
    for (const GalleryPlace& place : gallery_places()) {
        grid_.add({.scene = place.scene,
                   .title = place.name,
                   .mark = depth_text(place.scene.view),
                   .detail = description(place),
                   .hint = place.credit});
    }
}

std::vector<Action> Gallery::actions() {
    return {{.menu = Menu::go,
             .title = "Gallery",
             .shortcuts = {{'G'}},
             .run = [this] { dialog_.showing() ? dialog_.close() : open(); },
             .checked = [this] { return dialog_.showing(); },
             .hint = "Places worth seeing, shallow and deep",
             .starts_group = true}};
}

void Gallery::open() {
    dialog_.open();
    seen_ = true;
}

void Gallery::visit(const GalleryPlace& place) {
    dialog_.close();
    flight_.start(place.scene);
    destination_ = &place;
}

void Gallery::advance() {
    if (!dialog_.showing()) grid_.cancel();
    if (!flight_.advance()) return;
    report(*workspace_, {Tone::note, fmt::format("Arrived at {}. {}", destination_->name, destination_->credit)});
}

void Gallery::draw_invitation(const FreeArea& area) {
    ImGui::SetNextWindowPos({area.left + px(window_margin), area.bottom - px(window_margin)}, ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(5), px(5)});
    if (ImGui::Begin("gallery button", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::PushFont(theme().strong);
        if (choice("Explore the gallery", true, px(150))) open();
        ImGui::PopFont();
        tooltip("Fly to places worth seeing, shallow and deep (G)");
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

void Gallery::draw(const FreeArea& area) {
    // Messages and the timeline appear where the invitation lies.
    const Layout& layout = workspace_->layout();
    const bool clear = layout.dialog.expired() && !layout.help && workspace_->toasts().showing().empty() &&
                       workspace_->frame_share() == 1;
    if (!seen_ && layout.panels && clear) draw_invitation(area);
    dialog_.draw(area, {Dialog::Side::middle, px(SceneGrid::widest), FLT_MAX}, "Gallery", "Choose a place to fly there",
                 [this] {
                     if (const auto clicked = grid_.draw()) visit(gallery_places()[clicked->card]);
                 });
}

}  // namespace hadal
