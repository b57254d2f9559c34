#include "app/features/export/destination_field.hpp"

#include <fmt/format.h>
#include "app/features/export/screenshots.hpp"
#include "app/ui/text_input.hpp"
#include "app/ui/widgets.hpp"
#include "render/system/clock.hpp"

namespace hadal {

namespace fs = std::filesystem;

DestinationField::DestinationField(const Context& context, std::string title, FileFilter filter)
    : workspace_(&context.workspace),
      title_(std::move(title)),
      filter_(std::move(filter)),
      chooser_(context.wake),
      pictures_((context.folders.pictures / "").parent_path()),
      folder_(pictures_) {}

void DestinationField::suggest(const fs::path& path) {
    folder_ = path.parent_path();
    text_ = path.filename().string();
    agreed_.clear();
    withdraw();
}

void DestinationField::suggest_new(std::string_view ending) {
    const std::string name = screenshot_name(workspace_->scene().formula, local_time());
    suggest(path().parent_path() / fmt::format("{}{}", name, ending));
}

fs::path DestinationField::path() const {
    const std::optional<fs::path> home = home_folder();
    return text_.starts_with("~/") && home ? *home / text_.substr(2) : folder_ / text_;
}

bool DestinationField::must_ask_about(const fs::path& file) const {
    std::error_code fault;
    return file != agreed_ && fs::is_regular_file(file, fault);
}

void DestinationField::make_folder() const {
    if (std::error_code fault; path().parent_path() == pictures_) fs::create_directories(pictures_, fault);
}

void DestinationField::refuse(std::string reason, const char* answer) {
    reason_ = std::move(reason);
    answer_ = answer;
}

void DestinationField::advance(bool wanted) {
    if (!wanted) chooser_.close();
    const std::optional<fs::path> chosen = chooser_.take();
    if (!chosen) return;
    suggest(*chosen);
    if (must_ask_about(*chosen)) agreed_ = *chosen;
}

void DestinationField::draw_name() {
    const float button = px(76);
    row_label("File");
    const bool one_row = share_of_row(1) > 3 * button;
    const float width = share_of_row(1) - (one_row ? button + ImGui::GetStyle().ItemSpacing.x : 0);
    if (input_text("##file", text_, ImGuiInputTextFlags_None, width)) withdraw();
    tooltip(text_);
    one_row ? ImGui::SameLine() : row_label("");
    if (choice("Choose…", chooser_.showing(), button)) {
        make_folder();  // or the dialog would open somewhere else
        workspace_->attempt([&] { chooser_.ask_to_save(title_, path(), {filter_}); });
    }
    row_label("");
    paragraph("in " + path().parent_path().string(), ink::quiet);
}

DestinationField::Click DestinationField::draw() {
    draw_name();
    ImGui::Spacing();
    Click click = choice("Export", true, share_of_row(1)) ? Click::start : Click::none;
    // Below Export, so that a double click on that destroys nothing.
    if (!reason_.empty()) paragraph(reason_, ink::failure);
    if (answer_ != nullptr && choice(answer_, false, share_of_row(1))) click = Click::answer;
    if (std::exchange(reason_shown_, reason_) != reason_) ImGui::SetScrollHereY(1);
    return click;
}

}  // namespace hadal
