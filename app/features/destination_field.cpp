#include "app/features/destination_field.hpp"

#include "app/panels/widgets.hpp"

namespace hadal {

namespace fs = std::filesystem;

void DestinationField::suggest(const fs::path& path) {
    folder_ = path.parent_path();
    text_ = {};
    path.filename().native().copy(text_.data(), text_.size() - 1);
}

fs::path DestinationField::path() const {
    const std::string_view typed = text_.data();
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? fs::path(home) / typed.substr(2) : folder_ / typed;
}

void DestinationField::make_folder() const {
    if (std::error_code fault; path().parent_path() == folder_) fs::create_directories(folder_, fault);
}

bool DestinationField::advance() {
    const std::optional<fs::path> chosen = chooser_.take();
    if (chosen) suggest(*chosen);
    return chosen.has_value();
}

bool DestinationField::draw() {
    const float button = px(76);
    row_label("File");
    ImGui::SetNextItemWidth(share_of_row(1) - button - ImGui::GetStyle().ItemSpacing.x);
    const bool changed = ImGui::InputText("##file", text_.data(), text_.size());
    ImGui::SameLine();
    if (choice("Choose...", chooser_.showing(), button)) {
        workspace_->attempt([&] { chooser_.ask_to_save(title_, path(), {filter_}); });
    }
    row_label("");
    paragraph("in " + path().parent_path().string(), ink::quiet);
    return changed;
}

}  // namespace hadal
