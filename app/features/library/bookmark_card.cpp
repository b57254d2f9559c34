#include "app/features/library/bookmark_card.hpp"

#include <algorithm>

#include "app/ui/text_input.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

constexpr float bookmarks_width = 308;
constexpr float picture_width = 96;
constexpr float picture_height = 60;

}  // namespace

float BookmarkCard::width() { return px(bookmarks_width) + px(window_margin); }

void BookmarkCard::keep_only(const BookmarkList& bookmarks) {
    std::erase_if(thumbnails_, [&](const auto& item) { return std::ranges::count(bookmarks, item.first) == 0; });
}

void BookmarkCard::draw_title() {
    const float close = ImGui::GetFrameHeight();
    const float add = px(104);
    const float right = ImGui::GetCursorPosX() + share_of_row(1);
    ImGui::AlignTextToFramePadding();
    heading("Bookmarks");
    ImGui::SameLine(right - add - ImGui::GetStyle().ItemSpacing.x - close);
    if (choice("Add this view", false, add)) requests_.add();
    tooltip("Keep the place, the formula and the Look (B)");
    ImGui::SameLine();
    if (icon_button(Icon::cross, "Close (Esc)", close, true, false)) requests_.close();
}

void BookmarkCard::draw_picture(const std::shared_ptr<const Bookmark>& bookmark) {
    if (ImGui::InvisibleButton("go", {px(picture_width), px(picture_height)})) requests_.go(*bookmark);
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    CachedThumbnail& thumbnail = thumbnails_.try_emplace(bookmark, context_, *io_queue_, bookmark->scene).first->second;
    if (ImTextureID texture = thumbnail.texture()) {
        canvas.AddImageRounded(texture, low, high, {0, 0}, {1, 1}, rgba(255, 255, 255), px(5));
    } else {
        canvas.AddRectFilled(low, high, ink::control, px(5));
    }
    if (ImGui::IsItemHovered() ||
        context_.workspace.around_frame(bookmark->scene.view) == context_.workspace.scene().view) {
        canvas.AddRect(low, high, ink::accent, px(5), ImDrawFlags_None, px(2));
    }
    tooltip("Fly to " + bookmark->name + ". Click again to arrive at once.");
}

void BookmarkCard::draw_name(const Bookmark& bookmark) {
    std::string typed = bookmark.name;  // ImGui holds the text of the active field itself
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
    if (input_text("##name", typed, ImGuiInputTextFlags_AutoSelectAll, share_of_row(1))) draft_ = typed;
    ImGui::PopStyleColor();
    if (ImGui::IsItemActivated()) draft_ = bookmark.name;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ink::track, px(5));
    }
    const bool blank = draft_.find_first_not_of(' ') == std::string::npos;
    if (ImGui::IsItemDeactivatedAfterEdit() && !blank && draft_ != bookmark.name) requests_.rename(bookmark, draft_);
    tooltip("Click to rename");
}

void BookmarkCard::draw_row(const std::shared_ptr<const Bookmark>& bookmark) {
    ImGui::PushID(static_cast<int>(std::hash<std::string>()(bookmark->file)));
    draw_picture(bookmark);
    ImGui::SameLine(0, px(4));
    ImGui::BeginGroup();
    draw_name(*bookmark);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float button = ImGui::GetFrameHeight();
    text_at({corner.x + padding.x, corner.y + padding.y},
            bookmark->stored ? "Zoom " + zoom_text(bookmark->scene.view.zoom) : "Not saved",
            bookmark->stored ? ink::quiet : ink::failure);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + share_of_row(1) - button);
    if (icon_button(Icon::cross, "Delete", button, true, false)) requests_.remove(*bookmark);
    ImGui::EndGroup();
    ImGui::PopID();
}

void BookmarkCard::draw(const FreeArea& area, const BookmarkList& bookmarks, bool can_restore) {
    const float tallest = std::max(px(44), area.bottom - area.top - 2 * px(window_margin));
    ImGui::SetNextWindowPos({area.right, area.top + px(window_margin)});
    ImGui::SetNextWindowSizeConstraints({px(bookmarks_width), 0}, {px(bookmarks_width), tallest});
    if (ImGui::Begin("bookmarks", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        draw_title();
        if (can_restore && choice("Restore the deleted bookmark", true, share_of_row(1))) requests_.restore();
        if (bookmarks.empty()) paragraph("Press B to keep a place. It will be here at every start.", ink::quiet);
        for (const auto& bookmark : bookmarks) draw_row(bookmark);
    }
    ImGui::End();
}

}  // namespace hadal
