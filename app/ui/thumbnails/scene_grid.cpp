#include "app/ui/thumbnails/scene_grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/ui/color_widgets.hpp"
#include "app/ui/text_input.hpp"
#include "app/ui/widgets.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

constexpr float least_card_width = 190;
constexpr int renders_at_once = 2;  // one iterates while the other waits for its reference orbit

// Over the picture just drawn.
void draw_fault(const std::string& fault) {
    const ImVec2 low{ImGui::GetItemRectMin().x + px(8), ImGui::GetItemRectMin().y + px(6)};
    const ImVec2 high{ImGui::GetItemRectMax().x - px(8), ImGui::GetItemRectMax().y - px(4)};
    ImGui::PushClipRect(low, high, true);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, low, ink::failure, fault.c_str(), nullptr, high.x - low.x);
    ImGui::PopClipRect();
}

}  // namespace

void SceneGrid::add(SceneCard card) {
    cells_.emplace_back(*engine_, std::move(card));
    list_if_wanted(cells_.size() - 1);
}

void SceneGrid::clear() {
    cells_.clear();
    listed_.clear();
    in_sight_.clear();
    filter_.clear();
    relisted_ = true;
}

void SceneGrid::list_if_wanted(size_t number) {
    if (lower_case(cells_[number].card.title).find(lower_case(filter_)) != std::string::npos) listed_.push_back(number);
}

void SceneGrid::cancel() {
    for (const size_t number : std::exchange(in_sight_, {})) cells_[number].thumbnail.pause();
}

void SceneGrid::draw_filter() {
    row_label("Find");
    if (!input_text("##filter", filter_, 0)) return;
    listed_.clear();
    for (size_t number = 0; number < cells_.size(); ++number) list_if_wanted(number);
    relisted_ = true;
}

// Those that are busy go first, so that one that has finished makes room for the next at once.
void SceneGrid::render_pictures(Size size) {
    int busy = 0;
    for (const bool begun : {true, false}) {
        for (const size_t number : in_sight_) {
            Cell& cell = cells_[number];
            if (!cell.card.scene || cell.thumbnail.busy() != begun || (!begun && busy >= renders_at_once)) continue;
            cell.texture = cell.thumbnail.texture(*cell.card.scene, size);
            busy += cell.thumbnail.busy() ? 1 : 0;
        }
    }
}

std::optional<SceneGrid::Click> SceneGrid::draw_cell(size_t number, ImVec2 size) {
    const Cell& cell = cells_[number];
    const SceneCard& card = cell.card;
    std::optional<Click> click;
    ImGui::PushID(static_cast<int>(number));
    ImGui::BeginGroup();
    if (picture_button("picture", cell.texture, size, false)) click = {number};
    const std::string& fault = card.fault.empty() ? cell.thumbnail.error() : card.fault;
    draw_fault(fault);
    tooltip(fault.empty() ? card.hint : fault);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float line = ImGui::GetTextLineHeight();
    const float width = size.x - (card.removal.empty() ? 0 : ImGui::GetFrameHeight());
    ImGui::PushClipRect(corner, {corner.x + width, corner.y + 2 * line}, true);
    text_at(corner, card.title, ink::text);
    text_at({corner.x + width - text_width(card.mark), corner.y}, card.mark, ink::accent);
    text_at({corner.x, corner.y + line}, card.detail, ink::quiet);
    ImGui::PopClipRect();
    ImGui::Dummy({width, 2 * line});
    if (!card.removal.empty()) {
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::cross, card.removal.c_str(), size.x - width, true, false)) click = {number, true};
    }
    ImGui::EndGroup();
    ImGui::PopID();
    return click;
}

std::optional<SceneGrid::Click> SceneGrid::draw_cells() {
    if (std::exchange(relisted_, false)) ImGui::SetScrollY(0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(12), px(6)});
    ImGui::Dummy({0, 0});  // room for the ring round a card
    ImGui::Indent(px(3));
    const auto columns = static_cast<size_t>(std::max(1.0F, share_of_row(1) / px(least_card_width + 12)));
    const float width = std::max(px(16), share_of_row(static_cast<int>(columns)) - px(2));
    const ImVec2 size{width, std::round(width * 9 / 16)};
    const ImVec2 row_size{width, size.y + px(6) + 2 * ImGui::GetTextLineHeight()};

    const std::vector<size_t> were_in_sight = std::exchange(in_sight_, {});
    std::optional<Click> click;
    for (size_t first = 0; first < listed_.size(); first += columns) {
        if (!ImGui::IsRectVisible(row_size)) {
            ImGui::Dummy(row_size);
            continue;
        }
        for (size_t i = first; i < std::min(first + columns, listed_.size()); ++i) {
            if (i != first) ImGui::SameLine();
            in_sight_.push_back(listed_[i]);
            if (const auto here = draw_cell(listed_[i], size)) click = here;
        }
    }
    if (listed_.empty()) text("No name has these letters", ink::quiet);
    ImGui::PopStyleVar();

    for (const size_t number : were_in_sight) {
        if (std::ranges::count(in_sight_, number) == 0) cells_[number].thumbnail.pause();
    }
    render_pictures({static_cast<int>(size.x), static_cast<int>(size.y)});
    return click;
}

std::optional<SceneGrid::Click> SceneGrid::draw() {
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysVerticalScrollbar;
    const auto click = ImGui::BeginChild("cards", {0, 0}, false, flags) ? draw_cells() : std::nullopt;
    ImGui::EndChild();
    return click;
}

}  // namespace hadal
